"""A concours at one version. In a mêlée, each "team" is one person."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from coinche.access.tokens import digest
from coinche.concours import duplicate
from coinche.concours.errors import Missing
from coinche.concours.plan import Plan
from coinche.game.rules import Rules

Number = Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
Teams = tuple[Number, ...]
Sides = tuple[Teams, Teams]
"""North–South, then East–West. A side is one team, or two people in a mêlée."""
Score = Annotated[int, Field(strict=True, ge=-1_000_000, le=1_000_000)]
"""It is negative only in duplicate."""
Scores = tuple[Score, Score]
Forfeit = Literal["NS", "EW", "both"]
"""Who did not play."""
Result = Scores | Forfeit
Outcome = tuple[float, float] | Forfeit
"""A result as it counts. In duplicate, its points are worked out from every table's."""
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
    bot: str | None = None
    """The level of a team of bots."""
    alone: bool = False
    """Whether it is one person, who has yet to be given a partner. A bot partners them meanwhile."""
    joined: int | None = None
    """The team that this person was given to as a partner. Their own entry then counts as withdrawn."""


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
class Live:
    """What the tables of an online round are opened from, so that every node opens the same."""

    tables: tuple[str, ...]
    rules: Rules
    secret: str | None
    """What a duplicate round is dealt from."""


@dataclass(frozen=True, slots=True)
class Round:
    draw: Draw
    drawn: int
    """The version that drew or altered it. A page quotes this, so that no result lands on another draw's table."""
    results: tuple[Result | None, ...]
    reports: Mapping[tuple[int, int], Report] = field(default_factory=dict)
    """What each side has sent, by the table's place and the side's, both from 0."""
    ends_at: float | None = None
    live: Live | None = None
    begun: bool = False
    """Whether its live tables are open."""
    margins: duplicate.Margins = field(default_factory=dict)
    """In duplicate, those of each table that was played to its end, by its place from 0."""

    @property
    def secret(self) -> str | None:
        return self.live.secret if self.live else None

    @property
    def sealed(self) -> bool:
        """Whether it is a duplicate round that is not over. Nothing may be shown of any of its tables."""
        return self.secret is not None and not all(self.results)

    def outcomes(self) -> list[Outcome | None]:
        """Each table's result as it is counted and shown."""
        outcomes: list[Outcome | None] = [None if self.sealed else result for result in self.results]
        for place, points in duplicate.points({} if self.sealed else self.margins).items():
            outcomes[place] = duplicate.shown(points), duplicate.shown(-points)
        return outcomes

    def played(self) -> Iterator[tuple[Table, Outcome]]:
        return ((table, result) for table, result in zip(self.draw.tables, self.outcomes(), strict=True) if result)

    def still_out(self) -> list[Table]:
        return [table for table, result in zip(self.draw.tables, self.results, strict=True) if not result]

    def place_of(self, team: int | None) -> int | None:
        return next((place for place, table in enumerate(self.draw.tables) if team in table.teams), None)

    def with_result(self, place: int, result: Result | None) -> Round:
        reports = {at: report for at, report in self.reports.items() if at[0] != place}
        margins = {at: each for at, each in self.margins.items() if at != place}
        results = (*self.results[:place], result, *self.results[place + 1 :])
        return replace(self, results=results, reports=reports, margins=margins)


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
    id: str = ""
    """It is not in the log, since an imported copy has another."""
    in_play: Live | None = None
    """The tables that are still to be cleared away. Their round may have been taken back."""
    draw_at: float | None = None
    """When the next round is to be drawn by itself."""
    previous: str | None = None
    """The id of the weekly concours that opened this one."""
    repeated: bool = False
    """Whether it has opened next week's."""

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

    def scores(self, result: Outcome) -> tuple[float, float]:
        if not isinstance(result, str):
            return result
        bye = self.plan.bye_points(self.rules)
        return (bye * (result == "EW"), bye * (result == "NS"))

    def table_ids(self, played: Round) -> tuple[str, ...]:
        """No request's key gives one of these, so nobody can open such a table first."""
        return tuple(digest("concours", self.id, f"{played.drawn} {n}")[:24] for n in range(len(played.results)))

    def with_team(self, team: Team) -> Concours:
        return replace(self, teams=(*self.teams[: team.id - 1], team, *self.teams[team.id :]))

    def with_round(self, number: int, changed: Round) -> Concours:
        return replace(self, rounds=(*self.rounds[: number - 1], changed, *self.rounds[number:]))

    def with_link(self, token: str, link: Link) -> Concours:
        return replace(self, links={**self.links, token: link})


def wins(result: Outcome) -> tuple[float, float]:
    """Each side's share of the win."""
    if isinstance(result, str):
        return (float(result == "EW"), float(result == "NS"))
    first, second = result
    return (0.5, 0.5) if first == second else (float(first > second), float(first < second))
