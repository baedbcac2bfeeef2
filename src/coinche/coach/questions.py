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
from coinche.records.questions import read_question

MAX_CALLS = 100


class BadQuestion(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "wrong_count": "Under these rules a hand has {wanted} cards in the auction, and this one has {count}",
        "too_many_calls": "An auction to ask about has at most {limit} calls",
        "auction_ended": "This auction is over, so there is nothing left to bid",
    }


def ask(hand: str, auction: str, rules: Rules) -> View:
    """The view of someone who holds this typed hand and is next to speak. Calls without seats make them South."""
    cards, calls = read_question(hand, auction)
    if len(cards) != (wanted := EARLY_CARDS if rules.two_stage else 8):
        raise BadQuestion("wrong_count", wanted=wanted, count=len(cards))
    if len(calls) > MAX_CALLS:
        raise BadQuestion("too_many_calls", limit=MAX_CALLS)
    first = calls[0][0] if calls else None
    turn = _after(cards, calls, rules, first or Seat.S, Seat.S).turn
    assert turn is not None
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
        deal = deal.act(caller or deal.turn, parse_action(call, rules.max_bid))
        if deal.play or deal.turn is None:
            raise BadQuestion("auction_ended")
    return deal
