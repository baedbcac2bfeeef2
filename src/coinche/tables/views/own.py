"""The part of a view that is the caller's own: their seat, their cards and what they may do."""

from __future__ import annotations

from coinche.game.cards import Card, Ranking
from coinche.game.tricks import Trick, broken_duty
from coinche.tables.callers import Caller
from coinche.tables.commands.playing import may_abandon_from
from coinche.tables.commands.take_backs import withdrawable
from coinche.tables.state import Table
from coinche.tables.views.deals import describe_combination, ranking_of
from coinche.tables.views.fields import Choices, OwnPage, OwnView, RefusalShape
from coinche.tables.views.help import may_be_sure, sure_action
from coinche.tables.views.sorting import as_held

NO_CHOICES: Choices = {"declarable": [], "barred": {}, "sure_action": None}


def own_view(table: Table, caller: Caller, absence: float) -> OwnView:
    seat, deal = caller.seat, table.deal
    hand = as_held(deal.hand_of(seat), ranking_of(deal)) if deal and seat and not table.abandoned else []
    page: OwnPage = {
        **NO_CHOICES,
        "may_take_back": seat is not None and withdrawable(table, seat) is not None,
        "may_abandon_from": may_abandon_from(table, caller, absence),
    }
    return with_choices(table, {"seat": seat, "host": caller.host, "hand": hand, "legal": [], "page": page})


def with_choices(table: Table, idle: OwnView) -> OwnView:
    """Adds what the caller may do now. The page of `idle` must have `NO_CHOICES`."""
    if (seat := idle["seat"]) is None:
        return idle
    view, deal, legal = idle.copy(), table.deal, table.legal(seat)
    view["legal"] = [*legal]
    if seat is table.turn and deal and (play := deal.play):
        hand, trick, ranking = play.hands[seat], play.trick, play.ranking
        # While a seat is empty nothing is legal, but the rules still bar the same cards.
        allowed = tuple(filter((legal or play.legal(seat)).__contains__, hand))
        page = view["page"] = idle["page"].copy()
        if len(allowed) < len(hand):
            page["barred"] = _barred(hand, allowed, trick, ranking)
        if "declare" in legal:
            page["declarable"] = [describe_combination(*held) for held in play.combinations_of(seat)]
        if legal and may_be_sure(hand, allowed, trick, play.tricks, ranking):
            page["sure_action"] = sure_action(deal.view(seat))
    return view


def _barred(
    hand: tuple[Card, ...], allowed: tuple[Card, ...], trick: Trick, ranking: Ranking
) -> dict[str, RefusalShape]:
    """The cards that the seat on turn may not play, each with the refusal that playing it would get."""
    assert trick.best is not None
    params = {"suit": trick.cards[0].suit, "card": trick.best}
    return {
        str(card): {"reason": broken_duty(card, allowed, trick, ranking), "params": params}
        for card in hand
        if card not in allowed
    }
