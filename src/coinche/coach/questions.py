"""From a typed hand and auction to the view of the seat that asks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

from coinche.game.actions import parse_action
from coinche.game.cards import PACK, Card
from coinche.game.deal import Deal
from coinche.game.dealing import EARLY_CARDS
from coinche.game.refusals import Refusal
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.game.view import View
from coinche.records.calls import bid_meant
from coinche.records.questions import LetterC, read_question

MAX_CALLS = 100


class BadQuestion(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "wrong_count": "Under these rules a hand has {wanted} cards in the auction, and this one has {count}",
        "too_many_calls": "An auction to ask about has at most {limit} calls",
        "auction_ended": "This auction is over, so there is nothing left to bid",
        "not_askers_turn": "After these calls it is not your turn: give every call, passes too, up to your own",
    }


def hand_size(rules: Rules) -> int:
    """How many cards a player holds during the auction."""
    return EARLY_CARDS if rules.two_stage else 8


def ask(hand: str, auction: str, rules: Rules, letter_c: LetterC = "usual") -> View:
    """The view of someone who holds this typed hand and is next to speak. Calls without seats make them South."""
    cards, calls, asker = read_question(hand, auction, wanted := hand_size(rules), letter_c)
    if len(cards) != wanted:
        raise BadQuestion("wrong_count", wanted=wanted, count=len(cards))
    if len(calls) > MAX_CALLS:
        raise BadQuestion("too_many_calls", limit=MAX_CALLS)
    # The first seat that is named tells who spoke first.
    first = next((seat.round[-place % 4] for place, (seat, _) in enumerate(calls) if seat), None)
    turn = _after(cards, calls, rules, first or Seat.S, Seat.S).turn
    assert turn is not None
    if asker and turn is not asker:
        raise BadQuestion("not_askers_turn")
    if first is None:
        first, turn = Seat.S.round[-Seat.S.round.index(turn)], Seat.S
    return _after(cards, calls, rules, first, turn).view(turn)


def _after(
    cards: Sequence[Card], calls: Sequence[tuple[Seat | None, str]], rules: Rules, first: Seat, seat: Seat
) -> Deal:
    """A deal after these calls in which `seat` holds the cards. The other hands are arbitrary and never shown."""
    pack = [*cards, *(card for card in PACK if card not in cards)]
    deal = Deal.new(rules, first.previous, {holder: pack[8 * n : 8 * n + 8] for n, holder in enumerate(seat.round)})
    for caller, call in calls:
        assert deal.turn is not None
        deal = deal.act(caller or deal.turn, parse_action(bid_meant(call, rules), rules.max_bid))
        if deal.play or deal.turn is None:
            raise BadQuestion("auction_ended")
    return deal
