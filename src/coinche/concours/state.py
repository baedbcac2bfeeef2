"""A concours at one version. In a mêlée, each "team" is one person."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from coinche.concours.errors import Missing
from coinche.concours.plan import Plan, Points
from coinche.game.rules import Rules

Number = Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
Teams = tuple[Number, ...]
Sides = tuple[Teams, Teams]
"""North–South, then East–West. A side is one team, or two people in a mêlée."""
Scores = tuple[Points, Points]
Forfeit = Literal["NS", "EW", "both"]
"""Who did not play."""
Result = Scores | Forfeit
Report = Scores | Literal["disputed"]
Role = Literal["organiser", "steward", "team"]
FORFEITS: tuple[Forfeit, Forfeit] = ("NS", "EW")


@dataclass(frozen=True, slots=True)
class Team:
    id: int
    """Its number, in order of entry."""
    name: str
    withdrawn: bool = False
    kept_at: int | None = None
    """The table at which it always sits."""


@dataclass(frozen=True, slots=True)
class Link:
    """A right to write."""

    id: int
    role: Role
    name: str = ""
    team: int | None = None
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    number: Number
    """What is written on it in the hall. That is its place in the draw, unless a team is kept at a higher one."""
    sides: Sides

    @property
    def teams(self) -> Teams:
        return self.sides[0] + self.sides[1]


@dataclass(frozen=True, slots=True)
class Draw:
    tables: tuple[Table, ...]
    byes: Teams = ()
    groups: tuple[Teams, ...] = ()
    """The pools. In a knock-out, those still in the finals and then in the consolante, the best seed first."""
    knockout: StrictBool = False

    @property
    def teams(self) -> Teams:
        return (*(team for table in self.tables for team in table.teams), *self.byes)


@dataclass(frozen=True, slots=True)
class Round:
    draw: Draw
    drawn: int
    """The version that drew or altered it. A page quotes this, so that no result lands on another draw's table."""
    results: tuple[Result | None, ...]
    reports: Mapping[tuple[int, int], Report] = field(default_factory=dict)
    """What each side has sent, by the table's place and the side's, both from 0."""
    ends_at: float | None = None

    def played(self) -> Iterator[tuple[Table, Result]]:
        return ((table, result) for table, result in zip(self.draw.tables, self.results, strict=True) if result)

    def still_out(self) -> list[Table]:
        return [table for table, result in zip(self.draw.tables, self.results, strict=True) if not result]

    def place_of(self, team: int | None) -> int | None:
        return next((place for place, table in enumerate(self.draw.tables) if team in table.teams), None)

    def with_result(self, place: int, result: Result | None) -> Round:
        reports = {at: report for at, report in self.reports.items() if at[0] != place}
        return replace(self, results=(*self.results[:place], result, *self.results[place + 1 :]), reports=reports)


@dataclass(frozen=True, slots=True)
class Concours:
    version: int = 0
    name: str = ""
    rules: Rules = field(default_factory=Rules)
    plan: Plan = Plan()
    entries_open: bool = True
    teams: tuple[Team, ...] = ()
    rounds: tuple[Round, ...] = ()
    links: Mapping[str, Link] = field(default_factory=dict)
    """By the digest of their tokens."""

    @property
    def present(self) -> list[int]:
        return [team.id for team in self.teams if not team.withdrawn]

    @property
    def qualifying(self) -> list[Round]:
        return [each for each in self.rounds if not each.draw.knockout]

    @property
    def knockouts(self) -> list[Round]:
        return [each for each in self.rounds if each.draw.knockout]

    def team(self, number: int) -> Team:
        if not 1 <= number <= len(self.teams):
            raise Missing("no_such_team", team=number)
        return self.teams[number - 1]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise Missing("no_such_round", round=number)
        return self.rounds[number - 1]

    def result(self, number: int, table: int) -> Result | None:
        results = self.round(number).results
        if not 1 <= table <= len(results):
            raise Missing("no_table_in_round", round=number, table=table)
        return results[table - 1]

    def scores(self, result: Result) -> Scores:
        if not isinstance(result, str):
            return result
        bye = self.plan.bye_points(self.rules)
        return (bye * (result == "EW"), bye * (result == "NS"))

    def with_team(self, team: Team) -> Concours:
        return replace(self, teams=(*self.teams[: team.id - 1], team, *self.teams[team.id :]))

    def with_round(self, number: int, changed: Round) -> Concours:
        return replace(self, rounds=(*self.rounds[: number - 1], changed, *self.rounds[number:]))

    def with_link(self, token: str, link: Link) -> Concours:
        return replace(self, links={**self.links, token: link})


def wins(result: Result) -> tuple[float, float]:
    """Each side's share of the win."""
    if isinstance(result, str):
        return (float(result == "EW"), float(result == "NS"))
    first, second = result
    return (0.5, 0.5) if first == second else (float(first > second), float(first < second))
