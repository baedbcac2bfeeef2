"""Who stands where. It is worked out afresh from the results, so a correction needs nothing more."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from coinche.concours.duplicate import shown
from coinche.concours.plan import Ranking
from coinche.concours.state import Concours, Round, wins


@dataclass(slots=True)
class Placing:
    team: int
    rank: int = 0
    points: float = 0
    conceded: float = 0
    wins: float = 0.0

    def merit(self, ranking: Ranking) -> tuple[float, ...]:
        """The lower, the better."""
        first, second = (self.points, self.wins) if ranking == "points" else (self.wins, self.points)
        return (-first, -second, self.conceded)


def standings(concours: Concours) -> list[Placing]:
    """The best first. A knock-out adds no points: it ranks teams by how far they went, and then as before it."""
    reached, outside = _stages_reached(concours), (math.inf, 0)

    def merit(placing: Placing) -> tuple[float, ...]:
        return (*reached.get(placing.team, outside), *placing.merit(concours.plan.ranking))

    placings = sorted(_totals(concours), key=merit)
    ranks: dict[tuple[float, ...], int] = {}
    for place, placing in enumerate(placings, 1):
        placing.rank = ranks.setdefault(merit(placing), place)
    return placings


def knocked_out(played: Round) -> set[int]:
    sides = (each for table, result in played.played() for each in zip(table.sides, wins(result), strict=True))
    return {team for side, won in sides if not won for team in side}


def _totals(concours: Concours) -> list[Placing]:
    """A team that withdrew before it was ever drawn has none."""
    drawn = {team for each in concours.rounds for team in each.draw.teams}
    placings = {team: Placing(team) for team in sorted(drawn.union(concours.present))}
    cap = concours.plan.cap or math.inf

    def add(teams: Iterable[int], points: float, conceded: float, won: float) -> None:
        for team in teams:
            placing = placings[team]
            placing.points += max(-cap, min(points, cap))
            placing.conceded += max(-cap, min(conceded, cap))
            placing.wins += won

    for each in concours.qualifying:
        add(each.draw.byes, concours.plan.bye_points(concours.rules), 0, 1)
        for table, result in each.played():
            scores, won = concours.scores(result), wins(result)
            add(table.sides[0], scores[0], scores[1], won[0])
            add(table.sides[1], scores[1], scores[0], won[1])
    if concours.plan.duplicate:
        # Sums of hundredths are inexact, and equal teams must stay equal.
        for placing in placings.values():
            placing.points, placing.conceded = shown(placing.points), shown(placing.conceded)
    return [*placings.values()]


def _stages_reached(concours: Concours) -> dict[int, tuple[float, int]]:
    """For each team in a knock-out: 0 for the finals or 1 for the consolante, and minus the rounds it survived."""
    reached: dict[int, tuple[float, int]] = {}
    for survived, each in enumerate(concours.knockouts):
        out = knocked_out(each)
        for bracket, teams in enumerate(each.draw.groups):
            reached |= {team: (bracket, -survived - (team not in out)) for team in teams}
    return reached
