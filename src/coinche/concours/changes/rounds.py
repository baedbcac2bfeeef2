"""Draws, and the round's clock."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from coinche.concours import stages
from coinche.concours.changes.change import Change
from coinche.concours.draw import field
from coinche.concours.errors import OutOfTurn, Unfit
from coinche.concours.plan import Time
from coinche.concours.state import Concours, Draw, Number, Round


@dataclass(frozen=True, slots=True)
class Drawn(Change):
    """The draw itself is stored, and not its seed, so that a later release reads the same tables."""

    draw: Draw
    kind: Literal["drawn"] = "drawn"

    def check(self, concours: Concours) -> None:
        knockout, plan = stages.due_stage(concours) == "knockout", concours.plan
        if self.draw.knockout != knockout or bool(self.draw.groups) != (knockout or plan.in_groups):
            raise OutOfTurn("format_fixed")
        _check_draw(concours, self.draw)

    def apply(self, concours: Concours) -> Concours:
        entries_open = concours.entries_open and bool(concours.rounds)
        rounds = (*concours.rounds, _unplayed(concours, self.draw))
        return replace(concours, rounds=rounds, entries_open=entries_open, draw_at=None)


@dataclass(frozen=True, slots=True)
class Altered(Change):
    round: Number
    draw: Draw
    kind: Literal["altered"] = "altered"

    def check(self, concours: Concours) -> None:
        old = _require_unplayed(concours, self.round).draw
        if (self.draw.groups, self.draw.knockout) != (old.groups, old.knockout):
            raise OutOfTurn("format_fixed")
        _check_draw(concours, self.draw)

    def apply(self, concours: Concours) -> Concours:
        ends_at = concours.round(self.round).ends_at
        return concours.with_round(self.round, replace(_unplayed(concours, self.draw), ends_at=ends_at))


@dataclass(frozen=True, slots=True)
class TakenBack(Change):
    round: Number
    kind: Literal["taken_back"] = "taken_back"

    def check(self, concours: Concours) -> None:
        _require_unplayed(concours, self.round)

    def apply(self, concours: Concours) -> Concours:
        return replace(concours, rounds=concours.rounds[:-1], draw_at=None)


@dataclass(frozen=True, slots=True)
class Clocked(Change):
    """With real cards, the clock only tells the room. Online, each table ends with the deal in hand."""

    round: Number
    ends_at: Time | None
    kind: Literal["clocked"] = "clocked"

    def check(self, concours: Concours) -> None:
        require_last(concours, self.round)

    def apply(self, concours: Concours) -> Concours:
        return concours.with_round(self.round, replace(concours.round(self.round), ends_at=self.ends_at))


def require_last(concours: Concours, number: int) -> Round:
    found = concours.round(number)
    if number < len(concours.rounds):
        raise OutOfTurn("round_passed")
    return found


def _require_unplayed(concours: Concours, number: int) -> Round:
    """A forfeit is not play: it is often the reason to draw again."""
    found = require_last(concours, number)
    if found.reports or any(isinstance(result, tuple) for result in found.results):
        raise OutOfTurn("round_begun")
    return found


def _unplayed(concours: Concours, draw: Draw) -> Round:
    return Round(draw, concours.version, (None,) * len(draw.tables))


def _check_draw(concours: Concours, draw: Draw) -> None:
    """Each team of the round is in it once, at a whole table of its own group."""
    due, grouped = field(concours, draw.groups, draw.knockout), [team for group in draw.groups for team in group]
    for teams in (draw.teams, grouped):
        for team, times in Counter(teams).items():
            concours.team(team)
            if times > 1:
                raise Unfit("drawn_twice", team=team)
    if strangers := set(draw.teams) - due:
        raise Unfit("not_in_round", team=min(strangers))
    group_of = {team: place for place, group in enumerate(draw.groups) for team in group}
    for table in draw.tables:
        if {2 * len(side) for side in table.sides} != {concours.plan.per_table}:
            raise Unfit("wrong_sides")
        if group_of.get(table.teams[0]) != group_of.get(table.teams[1]):
            raise Unfit("other_group", team=table.teams[0], other=table.teams[1])
    idle_table = not draw.groups and len(draw.byes) >= concours.plan.per_table
    if idle_table or not draw.tables or len(draw.teams) < len(due):
        raise Unfit("left_out")
