"""The part of a view that is the caller's own: their seat, their cards and what they may do."""

from __future__ import annotations

from collections.abc import Collection

from coinche.game.cards import Card
from coinche.game.play import Play
from coinche.game.seats import Seat
from coinche.game.tricks import broken_duty
from coinche.tables.callers import Caller
from coinche.tables.commands.playing import may_abandon_from
from coinche.tables.commands.take_backs import withdrawable
from coinche.tables.state import Table
from coinche.tables.views.deals import describe_combination, ranking_of
from coinche.tables.views.fields import OwnPage, OwnView, RefusalShape
from coinche.tables.views.help import may_be_sure, sure_action
from coinche.tables.views.sorting import as_held


def own_view(table: Table, caller: Caller, absence: float) -> OwnView:
    seat, deal = caller.seat, table.deal
    hand = as_held(deal.hand_of(seat), ranking_of(deal)) if deal and seat and not table.abandoned else []
    return with_choices(table, caller, hand, may_abandon_from(table, caller, absence))


def with_choices(table: Table, caller: Caller, hand: list[str], may_abandon_from: float | None) -> OwnView:
    """The caller's own view, from the two parts of it that most moves leave as they were."""
    seat, deal = caller.seat, table.deal
    legal = table.legal(seat) if seat else ()
    page: OwnPage = {
        "declarable": [],
        "barred": {},
        "sure_action": None,
        "may_take_back": seat is not None and withdrawable(table, seat) is not None,
        "may_abandon_from": may_abandon_from,
    }
    if seat and seat is table.turn and deal and (play := deal.play):
        # While a seat is empty nothing is legal, but the rules still bar the same cards.
        page["barred"] = _barred(play, seat, legal or play.legal(seat))
        if "declare" in legal:
            page["declarable"] = [describe_combination(*held) for held in play.combinations_of(seat)]
        if legal and may_be_sure(play.hands[seat], play.trick, play.tricks, play.ranking):
            page["sure_action"] = sure_action(deal.view(seat))
    return {"seat": seat, "host": caller.host, "hand": hand, "legal": [*legal], "page": page}


def _barred(play: Play, seat: Seat, legal: Collection[str]) -> dict[str, RefusalShape]:
    """The cards that the seat on turn may not play, each with the refusal that playing it would get."""
    hand, trick = play.hands[seat], play.trick
    allowed: tuple[Card, ...] = tuple([card for card in hand if card in legal])
    if trick.best is None or len(allowed) == len(hand):
        return {}
    ranking, params = play.ranking, {"suit": trick.cards[0].suit, "card": trick.best}
    return {
        str(card): {"reason": broken_duty(card, allowed, trick, ranking), "params": params}
        for card in hand
        if card not in allowed
    }
