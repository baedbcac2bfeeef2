"""A finished deal, gone through action by action."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from coinche.bots.conventions import custom
from coinche.bots.expert.outcomes import solve_contract
from coinche.bots.extras import extras
from coinche.coach.prospects import Prospect, layout_of, prospect
from coinche.coach.verdicts import Judgement, judge
from coinche.game.actions import MIN_BID, TAKE, Bid, Move
from coinche.game.agreements import USUAL, Agreements
from coinche.game.cards import TRICK_POINTS, Strain
from coinche.game.contract import Contract
from coinche.game.deal import Deal
from coinche.game.dealing import Hands
from coinche.game.seats import TEAMS, Seat, Team

MAX_CALLS = 60
"""Only this many calls are judged, the last ones, so that a very long auction cannot hold up the coach."""


@dataclass(frozen=True, slots=True)
class Step:
    move: Move
    judgement: Judgement | None
    prospect: Prospect | None
    """The prospect after the move, once there is a contract to play."""

    def to_json(self) -> dict[str, Any]:
        return self.move._asdict() | {
            "judgement": self.judgement and self.judgement.to_json(),
            "prospect": self.prospect and self.prospect.to_json(),
        }


@dataclass(frozen=True, slots=True)
class Review:
    deal: Deal
    steps: tuple[Step, ...]
    strength: dict[Team, int]
    """What each side's cards would count as takers in their best strain, with all hands open."""

    def to_json(self) -> dict[str, Any]:
        deal, result = self.deal, self.deal.result
        assert result is not None
        return {
            "dealer": deal.dealer,
            "hands": {seat: list(hand) for seat, hand in deal.hands.items()},
            "contract": deal.contract and deal.contract._asdict(),
            "made": result.made,
            "scores": result.scores,
            "strength": self.strength,
            "steps": [step.to_json() for step in self.steps],
        } | ({"stock": list(deal.stock), "held": result.held} if deal.stock else {})


def judged_places(deal: Deal) -> range:
    """The places of the actions that a review judges."""
    return range(max(0, len(deal.calls) - MAX_CALLS), len(deal.actions))


def tasks(deal: Deal, seed: int = 0, held: int = 0, agreements: Agreements = USUAL) -> list[Callable[[], Step]]:
    """A task for each judged action of a finished deal. They may run in any order and in any threads.

    `held` is what earlier litiges left for the deal's winner.
    """
    if deal.turn is not None:
        raise ValueError("A deal that is still in play cannot be reviewed")
    return [*_tasks_from(deal, judged_places(deal).start, seed, held, agreements)]


def task(deal: Deal, place: int, seed: int = 0, held: int = 0, agreements: Agreements = USUAL) -> Callable[[], Step]:
    """The task of the action at this place."""
    return next(_tasks_from(deal, place, seed, held, agreements))


def _tasks_from(deal: Deal, first: int, seed: int, held: int, agreements: Agreements) -> Iterator[Callable[[], Step]]:
    before = deal.rewound()
    for place, move in enumerate(deal.actions):
        after = before.act(*move)
        if place >= first:
            yield partial(_step, before, move, after, seed, held, agreements)
        before = after


def assemble(deal: Deal, steps: Iterable[Step]) -> Review:
    """The review of a deal, from the steps that its `tasks` gave, in their order."""
    unjudged = (Step(move, None, None) for move in deal.actions[: judged_places(deal).start])
    return Review(deal, (*unjudged, *steps), {team: _strength(deal, team) for team in TEAMS})


def _step(before: Deal, move: Move, after: Deal, seed: int, held: int, agreements: Agreements) -> Step:
    return Step(move, judge(before, move, seed, held, agreements), prospect(after))


def _strength(deal: Deal, team: Team) -> int:
    seat, layout = Seat(team[0]), layout_of(_hands_to_play(deal, team))
    view, counts = deal.rewound().view(seat), []
    for strain in custom.strains(deal.rules):
        contract = Contract(seat, Bid.of(MIN_BID, strain))
        belotes, announcements = extras(view, contract, layout)
        points = min(int(solve_contract(view, contract, np.array([layout]))[0]), TRICK_POINTS)
        counts.append(points + belotes[0] * deal.rules.belote_counts + announcements[0])
    return max(counts)


def _hands_to_play(deal: Deal, team: Team) -> Hands:
    """Eight cards each. If nobody took in Belote, they are as if this side's first speaker had."""
    if deal.play or not deal.turned:
        return deal.whole_hands
    taker = next(seat for seat in deal.dealer.next.round if seat.team is team)
    taken = deal.public_view().taking()._replace(contract=Contract(taker, Bid.of(TAKE, Strain(deal.turned.suit))))
    late = taken.late_cards(deal.stock, deal.dealer)
    return {seat: early + late[seat] for seat, early in deal.hands.items()}
