"""Teams that enter, withdraw and come back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, count
from typing import Literal

from pydantic import StrictBool

from coinche.bots import LEVELS
from coinche.concours import stages
from coinche.concours.changes.change import Change, Digest, Name, require_role
from coinche.concours.changes.organising import Linked, require_new
from coinche.concours.errors import NotAllowed, OutOfTurn, Unfit
from coinche.concours.plan import MOST_TEAMS
from coinche.concours.state import FORFEITS, Concours, Link, Number, Team
from coinche.records.text import fold

_folded = lru_cache(4 * MOST_TEAMS)(fold)


def told_apart(concours: Concours, name: str, team: int | None = None) -> str:
    """The name, with a number after it if another team's differs only by case, accents or spacing."""
    return all_told_apart(concours, [name], team)[0]


def all_told_apart(concours: Concours, names: Iterable[str], team: int | None = None) -> tuple[str, ...]:
    """Each is told apart from those before it too."""
    taken = {_folded(other.name) for other in concours.teams if other.id != team}
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    apart = []
    for name in names:
        numbered = (f"{name} ({number})" for number in numbers[_folded(name)])
        apart.append(next(each for each in chain([name], numbered) if _folded(each) not in taken))
        taken.add(_folded(apart[-1]))
    return tuple(apart)


def require_room(concours: Concours, entries: int) -> None:
    if len(concours.teams) + entries > concours.plan.most_teams:
        raise OutOfTurn("too_many_teams", limit=concours.plan.most_teams)
    # A concours that stopped for lack of teams can go on with new ones.
    if len(concours.present) >= concours.plan.per_table and stages.is_over(concours):
        raise OutOfTurn("concours_over")
    if concours.knockouts and not stages.consolante_goes_on(concours):
        raise OutOfTurn("finals_begun")


@dataclass(frozen=True, slots=True)
class EntriesSet(Change):
    """Whether teams may enter by themselves. The first draw closes entries."""

    open: StrictBool
    kind: Literal["entries_set"] = "entries_set"

    def apply(self, concours: Concours) -> Concours:
        return replace(concours, entries_open=self.open)


@dataclass(frozen=True, slots=True)
class Entered(Change):
    """A late entry plays from the next draw, and has nothing for the rounds that it missed."""

    name: Name
    token: Digest
    kind: Literal["entered"] = "entered"
    bot: str | None = None
    alone: StrictBool = False

    def permit(self, concours: Concours, by: Link | None) -> None:
        if not (concours.entries_open or (by and by.role == "organiser")):
            raise NotAllowed("entries_closed")
        if self.bot:
            require_role(by, "organiser")

    def check(self, concours: Concours) -> None:
        require_new(concours, self.token)
        if (self.bot or self.alone) and not concours.plan.online:
            raise Unfit("real_cards_only")
        if self.bot not in (None, *LEVELS):
            raise Unfit("no_such_level")
        require_room(concours, 1)

    def apply(self, concours: Concours) -> Concours:
        team = Team(len(concours.teams) + 1, self.name, bot=self.bot, alone=self.alone and not concours.plan.melee)
        return Linked(self.token, "team", team=team.id).apply(concours.with_team(team))


@dataclass(frozen=True, slots=True)
class Listed(Change):
    """The teams of a list. They have no link until the organiser makes them one."""

    names: tuple[Name, ...]
    kind: Literal["listed"] = "listed"

    def check(self, concours: Concours) -> None:
        require_room(concours, len(self.names))

    def apply(self, concours: Concours) -> Concours:
        teams = (Team(number, name) for number, name in enumerate(self.names, len(concours.teams) + 1))
        return replace(concours, teams=(*concours.teams, *teams))


@dataclass(frozen=True, slots=True)
class Renamed(Change):
    team: Number
    name: Name
    kind: Literal["renamed"] = "renamed"

    def check(self, concours: Concours) -> None:
        concours.team(self.team)

    def apply(self, concours: Concours) -> Concours:
        return concours.with_team(replace(concours.team(self.team), name=self.name))


@dataclass(frozen=True, slots=True)
class KeptAt(Change):
    """From the next draw on."""

    team: Number
    table: Number | None
    kind: Literal["kept_at"] = "kept_at"

    def check(self, concours: Concours) -> None:
        concours.team(self.team)
        for other in concours.teams:
            if self.table and other.kept_at == self.table and other.id != self.team:
                raise OutOfTurn("table_kept", table=self.table, team=other.id)

    def apply(self, concours: Concours) -> Concours:
        return concours.with_team(replace(concours.team(self.team), kept_at=self.table))


@dataclass(frozen=True, slots=True)
class Withdrew(Change):
    """A team leaves with its points, or comes back.

    It forfeits a game for which no result has been sent. In a mêlée the game stays open, for the partner's sake.
    """

    team: Number
    withdrawn: StrictBool = True
    kind: Literal["withdrew"] = "withdrew"

    def check(self, concours: Concours) -> None:
        if concours.team(self.team).joined:
            raise Unfit("not_in_round", team=self.team)

    def apply(self, concours: Concours) -> Concours:
        concours = concours.with_team(replace(concours.team(self.team), withdrawn=self.withdrawn))
        if not self.withdrawn or not concours.rounds or concours.plan.melee:
            return concours
        last = concours.rounds[-1]
        place = last.place_of(self.team)
        if place is None or last.results[place] or any(at == place for at, _ in last.reports):
            return concours
        side = last.draw.tables[place].teams.index(self.team)
        return concours.with_round(len(concours.rounds), last.with_result(place, FORFEITS[side]))
