"""Results, as the organiser enters them and as teams send them. A table is given by its place in the draw, from 1."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from coinche.concours.changes.change import Change, require_role
from coinche.concours.changes.rounds import require_last
from coinche.concours.errors import NotAllowed, Outdated, Unfit
from coinche.concours.state import Concours, Link, Number, Report, Result, Role, Round


@dataclass(frozen=True, slots=True)
class Scored(Change):
    """A result is entered, corrected or rubbed out. Rounds that are already drawn stand."""

    ROLES: ClassVar[tuple[Role, ...]] = ("organiser", "steward")

    round: Number
    table: Number
    result: Result | None
    was: Result | None = None
    kind: Literal["scored"] = "scored"

    def check(self, concours: Concours) -> None:
        # Two stewards may well enter the same slip. In duplicate, a refusal would give away a hidden result.
        known = concours.result(self.round, self.table)
        if known not in (self.was, self.result) and not concours.round(self.round).secret:
            raise Outdated("result_changed")
        if self.result is None:
            require_real_cards(concours)
            require_last(concours, self.round)
        _require_possible(concours.round(self.round), self.result)

    def apply(self, concours: Concours) -> Concours:
        return concours.with_round(self.round, concours.round(self.round).with_result(self.table - 1, self.result))


@dataclass(frozen=True, slots=True)
class Reported(Change):
    """A team sends its table's totals. The other side confirms by sending the same, and anything else is a dispute."""

    round: Number
    table: Number
    team: Number
    report: Report
    kind: Literal["reported"] = "reported"

    def permit(self, concours: Concours, by: Link | None) -> None:
        if require_role(by, "team").team != self.team:
            raise NotAllowed("own_table_only")

    def check(self, concours: Concours) -> None:
        require_real_cards(concours)
        result = concours.result(self.round, self.table)
        if concours.round(self.round).place_of(self.team) != self.table - 1:
            raise NotAllowed("own_table_only")
        if result not in (None, self.report):
            raise Outdated("result_changed")
        _require_possible(concours.round(self.round), self.report)

    def apply(self, concours: Concours) -> Concours:
        played, place = concours.round(self.round), self.table - 1
        side = int(self.team in played.draw.tables[place].sides[1])
        if played.results[place]:
            return concours
        if isinstance(self.report, tuple) and played.reports.get((place, 1 - side)) == self.report:
            return concours.with_round(self.round, played.with_result(place, self.report))
        return concours.with_round(self.round, replace(played, reports={**played.reports, (place, side): self.report}))


def require_real_cards(concours: Concours) -> None:
    if concours.plan.online:
        raise Unfit("played_online")


def _require_possible(played: Round, result: Result | Report | None) -> None:
    if not isinstance(result, tuple):
        return
    if min(result) < 0 and not played.secret:
        raise Unfit("negative_score")
    if played.draw.knockout and result[0] == result[1]:
        raise Unfit("knockout_tie")
