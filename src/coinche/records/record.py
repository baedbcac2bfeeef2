"""A match as a file keeps it: the rules, and each deal's hands and actions. All else comes from replay."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coinche.game.actions import Move, parse_action
from coinche.game.agreements import USUAL, Agreements
from coinche.game.cards import Card, Suit
from coinche.game.deal import Deal
from coinche.game.dealing import Hands
from coinche.game.match import Match
from coinche.game.proof import Proof
from coinche.game.refusals import IllegalAction
from coinche.game.rules import Rules
from coinche.game.seats import SEATS, Seat
from coinche.game.standing import Standing
from coinche.records.agreements import read_agreements, write_agreements
from coinche.records.dealt import TypedCards
from coinche.records.document import as_object, as_text, as_words, by_seat, described, fields, load
from coinche.records.errors import BadShape, FailedCheck, UnreadableRecord, at
from coinche.records.rules_file import rules_from
from coinche.records.spelling import (
    BARE_TAKE,
    Letters,
    Typed,
    is_french,
    read_seat,
    scan_action,
    split_moves,
)
from coinche.records.text import fold, is_blank
from coinche.records.warnings import RecordWarning, near_misses

FORMAT = 1
MAX_DEALS = 10_000
MAX_ACTIONS = 4000
"""The most actions in one deal. The longest auction that any rules allow has about 3,200 calls."""
MAX_RECORD_ACTIONS = 500_000
MAX_NAME_CHARS = 200


@dataclass(frozen=True, slots=True)
class DealRecord:
    dealer: Seat
    hands: Hands
    actions: tuple[Move, ...]
    proof: Proof | None = None
    stock: tuple[Card, ...] = ()
    agreements: Agreements = USUAL

    @classmethod
    def of(cls, deal: Deal, proof: Proof | None = None, agreements: Agreements = USUAL) -> DealRecord:
        return cls(deal.dealer, deal.hands, deal.actions, proof, deal.stock, agreements)

    def to_json(self) -> dict[str, Any]:
        written: dict[str, Any] = {
            "dealer": str(self.dealer),
            "hands": {str(seat): " ".join(self.hands[seat]) for seat in SEATS},
            **({"stock": " ".join(self.stock)} if self.stock else {}),
            "actions": " ".join(f"{seat}:{action}" for seat, action in self.actions),
        }
        if self.agreements != USUAL:
            written["agreements"] = write_agreements(self.agreements)
        if self.proof:
            written["proof"] = {
                "commitment": self.proof.commitment,
                "secret": self.proof.secret,
                "entropy": _in_seat_order(self.proof.entropy),
                "shuffled": self.proof.shuffled,
            }
        return written


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    players: Mapping[Seat, str]
    deals: tuple[DealRecord, ...]
    warnings: tuple[RecordWarning, ...] = field(default=(), compare=False)
    """What was ignored in its file, but was probably meant to count."""

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "rules": self.rules.options(),
            "players": _in_seat_order(self.players),
            "deals": [deal.to_json() for deal in self.deals],
        }

    def replay(self, before_play: Callable[[Deal | None, DealRecord], None] | None = None) -> Match:
        """The match that was played. `FailedCheck` names the deal, the action and the rule that it breaks.

        `before_play` is a further check of each deal, which is also given the deal before it.
        """
        deals: list[Deal] = []
        standing = Standing()
        for number, recorded in enumerate(self.deals, 1):
            with at(f"Deal {number}", deal=number):
                # A match copies all its deals at each step, which is slow for a long record, so it gets only the last.
                so_far = Match(self.rules, tuple(deals[-1:]), standing)
                deal = so_far.next_deal(hands=recorded.hands, stock=recorded.stock, dealer=recorded.dealer).deal
                if before_play:
                    before_play(deals[-1] if deals else None, recorded)
            for place, (seat, action) in enumerate(recorded.actions, 1):
                try:
                    deal = deal.act(seat, action)
                except IllegalAction:
                    with at(f"Deal {number}", deal=number), _at_action(place, seat, action):
                        raise
            if deal.turn and number < len(self.deals):
                with at(f"Deal {number}", deal=number):
                    raise FailedCheck(BadShape("deal_cut_short", seat=deal.turn))
            deals.append(deal)
            if deal.result:
                standing = standing.after(self.rules, deal.result)
        return Match(self.rules, tuple(deals), standing)


def _at_action(place: int, seat: Seat, action: str) -> AbstractContextManager[None]:
    return at(f"action {place} ({seat}:{action})", action=place, move=f"{seat}:{action}")


def _in_seat_order(values: Mapping[Seat, str]) -> dict[str, str]:
    return {str(seat): values[seat] for seat in SEATS if seat in values}


def read_record(data: bytes) -> Record:
    """The record in a file. Only `Record.replay` checks its play against its rules.

    Raises `UnreadableRecord`, or `FailedCheck` for an action that no rules allow.
    """
    document = load(data)
    with at("Not a record"):
        version = fields(document, required=("format",))["format"]
    if fold(str(version)[:10]) not in (str(FORMAT), str(float(FORMAT))):
        with at("Format", field="format"):
            raise BadShape("other_format", format=FORMAT, detail=described(version))
    with at("Not a record"):
        top = fields(document, required=("deals",), optional=("rules", "players"))
    with at("Rules", field="rules"):
        rules = rules_from(top.get("rules", {}))
    with at("Players", field="players"):
        players = by_seat(top.get("players", {}), _name)
    deals = _read_deals(top["deals"], rules)
    named = {seat: name for seat, name in players.items() if not is_blank(name)}
    return Record(rules, named, deals, near_misses(as_object(document)))


class _TypedDeal(NamedTuple):
    """A deal as it was typed, before the whole record has shown whether its suit `C` is clubs or cœur."""

    dealer: Seat
    cards: TypedCards
    seats: list[Seat]
    actions: list[Typed]
    proof: Proof | None
    agreements: Agreements


def _read_deals(listed: object, rules: Rules) -> tuple[DealRecord, ...]:
    with at("Deals", field="deals"):
        if not isinstance(listed, list):
            raise BadShape("not_a_list", detail=described(listed))
        if len(listed) > MAX_DEALS:
            raise BadShape("list_too_long", count=len(listed), limit=MAX_DEALS)
    typed, actions = [], 0
    for number, value in enumerate(listed, 1):
        with at(f"Deal {number}", deal=number):
            typed.append(_scan_deal(value, rules))
        if (actions := actions + len(typed[-1].actions)) > MAX_RECORD_ACTIONS:
            raise UnreadableRecord(BadShape("too_many_actions", limit=MAX_RECORD_ACTIONS))
    whole = Letters.of(word for deal in typed for words in (*deal.cards.piles, deal.actions) for word in words)
    deals = []
    for number, deal in enumerate(typed, 1):
        with at(f"Deal {number}", deal=number):
            hands, stock = deal.cards.read(whole, rules)
            moves = _moves(deal, whole, rules, stock)
            deals.append(DealRecord(deal.dealer, hands, moves, deal.proof, stock, deal.agreements))
    return tuple(deals)


def _scan_deal(value: object, rules: Rules) -> _TypedDeal:
    found = fields(value, required=("dealer", "hands"), optional=("stock", "actions", "agreements", "proof"))
    with at("dealer", field="dealer"):
        dealer = read_seat(as_text(found["dealer"]))
    cards = TypedCards.scan(found["hands"], found.get("stock"), rules)
    with at("actions", field="actions"):
        moves = split_moves(as_words(found.get("actions", "")))
        if len(moves) > MAX_ACTIONS:
            raise BadShape("list_too_long", count=len(moves), limit=MAX_ACTIONS)
    seats, actions = [], []
    try:
        for seat, action in moves:
            seats.append(read_seat(seat.upper()))
            actions.append(scan_action(action))
    except ValueError:
        with at(f"action {len(actions) + 1}", action=len(actions) + 1):
            raise
    with at("proof", field="proof"):
        proof = _proof(found["proof"]) if "proof" in found else None
    with at("agreements", field="agreements"):
        agreements = read_agreements(found["agreements"]) if "agreements" in found else USUAL
    return _TypedDeal(dealer, cards, seats, actions, proof, agreements)


def _moves(deal: _TypedDeal, whole: Letters, rules: Rules, stock: tuple[Card, ...]) -> tuple[Move, ...]:
    with at("actions", field="actions"):
        french = is_french(deal.actions, whole)
    moves = []
    for place, (seat, typed) in enumerate(zip(deal.seats, deal.actions, strict=True), 1):
        action = typed.spelt(french)
        if action == BARE_TAKE:
            # Coinche turns no card, and refuses a take in any suit.
            action += stock[0].suit if stock else Suit.HEARTS
        with _at_action(place, seat, action):
            moves.append(Move(seat, parse_action(action, rules.max_bid)))
    return tuple(moves)


def _proof(value: object) -> Proof:
    """A deal's proof. Only its shape is checked, so that a false one still replays: `verify` checks its truth."""
    found = fields(value, required=("commitment", "shuffled"), optional=("secret", "entropy"))
    with at("commitment", field="commitment"):
        commitment = as_text(found["commitment"]).strip().lower()
    with at("secret", field="secret"):
        secret = as_text(found["secret"]).strip().lower() if "secret" in found else None
    with at("entropy", field="entropy"):
        entropy = by_seat(found.get("entropy", {}), as_text)
    with at("shuffled", field="shuffled"):
        shuffled = {"true": True, "false": False}.get(fold(str(found["shuffled"])[:10]))
        if shuffled is None:
            raise BadShape("not_a_truth", detail=described(found["shuffled"]))
    return Proof(commitment, secret, entropy, shuffled)


def _name(value: object) -> str:
    if len(name := as_text(value)) > MAX_NAME_CHARS:
        raise BadShape("player_name_too_long", limit=MAX_NAME_CHARS)
    return name
