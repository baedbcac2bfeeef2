"""A deal laid out for a review or a puzzle: the table as it stood after each action."""

from __future__ import annotations

from typing_extensions import TypedDict

from coinche.game.agreements import USUAL, Agreements
from coinche.game.deal import Deal
from coinche.game.options import Value
from coinche.game.seats import SEATS, TEAMS, Seat, Team
from coinche.tables.views.deals import (
    describe_agreements,
    describe_belotes,
    describe_combination,
    describe_contract,
    describe_moves,
    describe_trick,
    ranking_of,
)
from coinche.tables.views.fields import (
    BeloteShape,
    CallShape,
    CombinationShape,
    ContractShape,
    TrickShape,
    UnusualCards,
)
from coinche.tables.views.sorting import as_held

FACE_DOWN = "?"


class Position(TypedDict):
    hands: dict[Seat, list[str]]
    contract: ContractShape | None
    trick: TrickShape | None
    points: dict[Team, int] | None


class LaidOutDeal(TypedDict):
    rules: dict[str, Value]
    agreements: UnusualCards
    dealer: Seat
    turned: str | None
    calls: int
    """How many of the actions are calls."""
    actions: list[CallShape]
    belotes: list[BeloteShape]
    declarations: list[CombinationShape]
    positions: list[Position]
    """Item n is the table after n actions, so there is one more than there are actions."""


def lay_out(deal: Deal, agreements: Agreements = USUAL, seen_from: Seat | None = None) -> LaidOutDeal:
    """With `seen_from`, it holds only what that seat may know."""
    seen = deal.public_view()
    stage = deal.rewound()
    positions = [_position(stage, seen_from)]
    for move in deal.actions:
        before, stage = stage, stage.act(*move)
        # Most of a long auction is passes, which change nothing that a position shows.
        unchanged = stage.play is None and stage.contract == before.contract
        positions.append(positions[-1] if unchanged else _position(stage, seen_from))
    return {
        "rules": deal.rules.options(),
        "agreements": describe_agreements(agreements),
        "dealer": deal.dealer,
        "turned": deal.turned,
        "calls": len(deal.calls),
        "actions": describe_moves(deal.actions),
        "belotes": describe_belotes(seen),
        "declarations": [describe_combination(*heard) for heard in seen.declarations],
        "positions": positions,
    }


def _hand(deal: Deal, seat: Seat, seen_from: Seat | None) -> list[str]:
    hand = deal.hand_of(seat)
    if seen_from in (None, seat):
        return as_held(hand, ranking_of(deal))
    # Everyone saw who got the turned card.
    known: list[str] = [card for card in hand if card is deal.turned]
    return known + [FACE_DOWN] * (len(hand) - len(known))


def _position(deal: Deal, seen_from: Seat | None) -> Position:
    play = deal.play
    # A finished trick lies there until the next is led.
    trick = play and (play.trick if play.trick.cards or not play.tricks else play.tricks[-1])
    return {
        "hands": {seat: _hand(deal, seat, seen_from) for seat in SEATS},
        "contract": describe_contract(deal.contract),
        "trick": describe_trick(trick) if trick else None,
        "points": {team: play.tally(team).trick_points for team in TEAMS} if play else None,
    }
