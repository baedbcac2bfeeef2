"""A finished deal laid out for a review: the table as it stood after each action."""

from __future__ import annotations

from typing import Any

from coinche.game.deal import Deal
from coinche.game.seats import SEATS, TEAMS
from coinche.tables.views.deals import describe_contract, describe_trick, ranking_of
from coinche.tables.views.sorting import as_held


def lay_out(deal: Deal) -> dict[str, Any]:
    """`positions` has one more than `actions`: the first is the deal before anyone spoke."""
    stages = [Deal.new(deal.rules, deal.dealer, deal.hands)]
    for move in deal.actions:
        stages.append(stages[-1].act(*move))
    return {
        "dealer": deal.dealer,
        "calls": len(deal.calls),
        "actions": [move._asdict() for move in deal.actions],
        "belotes": [said._asdict() for said in deal.public_view().belotes],
        "declarations": [said._asdict() for said in deal.public_view().declarations],
        "positions": [_position(stage) for stage in stages],
    }


def _position(deal: Deal) -> dict[str, Any]:
    play = deal.play
    # A finished trick lies there until the next is led.
    trick = play and (play.trick if play.trick.cards or not play.tricks else play.tricks[-1])
    return {
        "hands": {seat: as_held(deal.view(seat).hand, ranking_of(deal)) for seat in SEATS},
        "contract": describe_contract(deal.contract),
        "trick": describe_trick(trick) if trick else None,
        "points": {team: play.tally(team).trick_points for team in TEAMS} if play else None,
    }
