"""What custom takes a call to show. It is given the calls and the partner cards, and so can tell nothing of a hand."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from coinche.bots.conventions import custom
from coinche.game.actions import CAPOT, GENERALE, Bid, Call, Move
from coinche.game.agreements import USUAL, Agreements
from coinche.game.auction import Auction
from coinche.game.calling import Calling
from coinche.game.cards import Card, Strain
from coinche.game.refusals import Param
from coinche.game.seats import Seat
from coinche.game.taking import Taking

Code = Literal[
    "opening", "overcall", "new_suit", "jump", "no_trumps", "all_trumps",
    "raise", "raise_again", "raise_to_limit", "raise_beyond", "raise_free", "rebid", "rebid_over",
    "capot", "generale", "coinche", "coinche_sweep", "surcoinche",
    "pass_opening", "pass_no_raise", "pass_free", "pass_content", "pass_over", "pass_coinched", "pass_doubled",
    "take_turned", "take_other", "take_no_trumps", "take_all_trumps", "take_forced",
    "pass_turned", "pass_second_round", "pass_partner_took", "pass_taken",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Holding:
    """Cards that would explain a call: these trumps, with so many aces or jacks of any other suits."""

    trumps: tuple[str, ...]
    aces: int = 0
    jacks: int = 0


@dataclass(frozen=True, slots=True)
class Meaning:
    """The pages word it from its code."""

    code: Code
    params: dict[str, Param]
    holdings: tuple[Holding, ...] = ()
    """Its maker has one of these. After `pass_no_raise`, its maker has none of them."""


def meaning(before: Calling, move: Move, agreements: Agreements = USUAL) -> Meaning:
    """What this call shows, after the calls `before`. It must be legal."""
    if isinstance(before, Taking):
        return _of_take(before, move)
    assert isinstance(before, Auction)
    if isinstance(move.action, Bid):
        return _of_bid(before, move, agreements)
    if before.contract is None:
        return Meaning("pass_opening", {})
    if move.action is Call.PASS:
        return _of_pass(before, move.seat, agreements)
    bid = before.contract.bid
    if move.action is Call.SURCOINCHE:
        return Meaning("surcoinche", {"bid": str(bid)})
    return Meaning("coinche_sweep" if bid.height >= CAPOT else "coinche", {"bid": str(bid)})


def _of_bid(before: Auction, move: Move, agreements: Agreements) -> Meaning:
    *earlier, said = custom.read((*before.calls, move), before.rules)
    strain, height = said.bid.strain, said.bid.height
    if height >= CAPOT:
        return Meaning("generale" if height == GENERALE else "capot", {})
    if said.kind == "raise":
        return _of_raise(before, said, earlier, agreements)
    contested = bool(earlier) and earlier[-1].seat.team is not said.seat.team
    if said.kind == "rebid":
        return Meaning("rebid_over" if contested else "rebid", {"height": height})
    if not said.reads_as:
        return Meaning("no_trumps" if strain is Strain.NO_TRUMPS else "all_trumps", {"height": height})
    shown = _holdings(custom.holdings(said, ()), strain)
    if said.reads_as == custom.JUMP:
        return Meaning("jump", {"height": height}, shown)
    if contested:
        return Meaning("overcall", {"bid": str(earlier[-1].bid), "height": said.reads_as}, shown)
    return Meaning("new_suit" if earlier else "opening", {}, shown)


def _of_raise(
    before: Auction, said: custom.Message, earlier: Sequence[custom.Message], agreements: Agreements
) -> Meaning:
    strain = said.bid.strain
    params: dict[str, Param] = {"added": said.added}
    if agreements.of(said.seat).raises == "free":
        return Meaning("raise_free", params)
    ours = [each for each in earlier if each.seat.team is said.seat.team]
    opening = next(each for each in ours if each.bid.strain is strain)
    shown = _holdings((cards for cards in custom.holdings(said, ()) if _leaves_true(opening, cards)), strain)
    if not shown:
        return Meaning("raise_beyond", params)
    if said.bid.height == custom.ceiling(before.rules, strain):
        return Meaning("raise_to_limit", params, shown)
    again = any(each.seat is said.seat and each.kind == "raise" for each in ours)
    return Meaning("raise_again" if again else "raise", params, shown)


def _of_pass(before: Auction, seat: Seat, agreements: Agreements) -> Meaning:
    contract = before.contract
    assert contract is not None
    ours, strain = contract.takers is seat.team, contract.bid.strain
    params: dict[str, Param] = {"bid": str(contract.bid)}
    if contract.coinched:
        return Meaning("pass_coinched" if ours and not contract.surcoinched else "pass_doubled", params)
    if not ours:
        return Meaning("pass_over", params)
    messages = custom.read(before.calls, before.rules)
    if not messages[-1].asks_raise_of(seat) or contract.bid.height >= custom.ceiling(before.rules, strain):
        return Meaning("pass_content", params)
    if agreements.of(seat).raises == "free":
        return Meaning("pass_free", params)
    # An earlier raise may have told of any of these cards, and none is added twice.
    told = custom.counted(custom.support_values(strain), messages, seat)
    denied = ((card,) for card in custom.support_values(strain) if card not in told)
    shown = _holdings((cards for cards in denied if _leaves_true(messages[-1], cards)), strain)
    return Meaning("pass_no_raise" if shown else "pass_content", params, shown)


def _leaves_true(opening: custom.Message, cards: Collection[Card]) -> bool:
    """Whether the opener can still have what they showed, if partner holds these cards."""
    return not opening.reads_as or bool(custom.holdings(opening, cards))


def _holdings(sets: Iterable[Sequence[Card]], strain: Strain) -> tuple[Holding, ...]:
    """Sets that differ only in the suits of their aces or jacks are told as one."""
    found = []
    for cards in sets:
        trumps = tuple(str(card) for card in cards if card.suit.value == strain.value)
        others = [card.rank for card in cards if card not in trumps]
        found.append(Holding(trumps, others.count("A"), others.count("J")))
    return tuple(dict.fromkeys(found))


def _of_take(before: Taking, move: Move) -> Meaning:
    turned: dict[str, Param] = {"card": str(before.turned)}
    if isinstance(move.action, Bid):
        strain = move.action.strain
        if Call.PASS not in before.legal(move.seat):
            return Meaning("take_forced", {})
        if strain not in custom.SUIT_STRAINS:
            return Meaning("take_no_trumps" if strain is Strain.NO_TRUMPS else "take_all_trumps", {})
        return Meaning("take_other" if before.second_round else "take_turned", {**turned, "suit": str(strain)})
    if before.contract:
        return Meaning("pass_partner_took" if before.contract.takers is move.seat.team else "pass_taken", {})
    return Meaning("pass_second_round", {}) if before.second_round else Meaning("pass_turned", turned)
