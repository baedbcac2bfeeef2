"""What is stored of a score sheet: what was entered, never what it scored.

These are in people's databases. Add kinds, and fields with defaults; rename and remove nothing.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, TypeAdapter

from coinche.game.entries import score
from coinche.game.rules import Rules
from coinche.game.scoring import Result
from coinche.game.seats import Seat, Team
from coinche.sheets.errors import BadEntry
from coinche.tables.stored import StoredRules
from coinche.tables.views.deals import describe_result
from coinche.tables.views.fields import ResultShape

Points = dict[Team, StrictInt]
Names = dict[Literal["S", "E", "N", "W", "NS", "EW"], str]

MOST_PENALTY_POINTS = 5000
REASON_CHARACTERS = 80


@dataclass(frozen=True, slots=True)
class Penalty:
    """What a misdeal or a renonce gives the other side."""

    at_fault: Team
    points: StrictInt
    as_deal: StrictBool
    """Whether it takes the place of a deal, which the other side has then won."""
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """The arguments of `score`, or else a penalty. With neither takers nor a penalty, the deal was passed out."""

    takers: Team | None = None
    bid: str = ""
    points: Points = field(default_factory=dict)
    coinched: bool = False
    surcoinched: bool = False
    swept: Team | Literal[False] | None = None
    alone: bool | None = None
    belotes: Points = field(default_factory=dict)
    announcements: Points = field(default_factory=dict)
    penalty: Penalty | None = None

    @property
    def passed_out(self) -> bool:
        return self.takers is None and self.penalty is None

    def check(self, rules: Rules) -> None:
        if self.penalty is None:
            self.result(rules)
        elif self != Entry(penalty=self.penalty):
            raise BadEntry("penalty_with_deal")
        elif not 0 <= self.penalty.points <= MOST_PENALTY_POINTS:
            raise BadEntry("penalty_out_of_range", limit=MOST_PENALTY_POINTS)

    def result(self, rules: Rules) -> Result:
        """The result of the cards. A penalty has none."""
        if self.takers is None:
            if self != Entry():
                raise BadEntry("takers_missing")
            return Result()
        # A sheet's game may have been changed since this was entered.
        if rules.turns_a_card and re.match("[0-9]|capot|generale", self.bid):
            raise BadEntry("coinche_entry")
        if not rules.turns_a_card and self.bid.startswith("take"):
            raise BadEntry("belote_entry")
        return score(
            rules,
            self.takers,
            self.bid,
            _spelt(self.points),
            coinched=self.coinched,
            surcoinched=self.surcoinched,
            swept=self.swept,
            alone=self.alone,
            belotes=_spelt(self.belotes),
            announcements=_spelt(self.announcements),
        )

    def working(self, rules: Rules, number: int = 1) -> ResultShape:
        return describe_result(self.result(rules), number)


def _spelt(points: Points) -> dict[str, int]:
    return {str(team): count for team, count in points.items()}


@dataclass(frozen=True, slots=True)
class Meeting:
    """The game of a concours that a sheet is for. These teams' links write on it, and nothing else does."""

    concours: str
    round: int
    sides: tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Opened:
    at: float
    rules: StoredRules
    token: str
    """A digest of the writers' secret."""
    rules_name: str = ""
    previous: str | None = None
    """The sheet whose rematch this one is."""
    meeting: Meeting | None = None
    kind: Literal["opened"] = "opened"


@dataclass(frozen=True, slots=True)
class Headed:
    at: float
    names: Names
    first_dealer: Seat
    clockwise: bool = False
    kind: Literal["headed"] = "headed"


@dataclass(frozen=True, slots=True)
class Written:
    """A line is added at the foot, or corrected if it is there already. With no entry, it is removed."""

    at: float
    line: str
    entry: Entry | None
    writer: str
    """A browser's random name for itself."""
    kind: Literal["written"] = "written"


@dataclass(frozen=True, slots=True)
class Ruled:
    """The rules are changed, for the lines already written too."""

    at: float
    rules: StoredRules
    rules_name: str
    kind: Literal["ruled"] = "ruled"


@dataclass(frozen=True, slots=True)
class Rematched:
    at: float
    sheet: str
    kind: Literal["rematched"] = "rematched"


@dataclass(frozen=True, slots=True)
class Relinked:
    """The writers' link is withdrawn, and this one takes its place."""

    at: float
    token: str
    kind: Literal["relinked"] = "relinked"


Event = Opened | Headed | Written | Ruled | Rematched | Relinked


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    entry: Entry
    added: int
    """The version of the sheet that added the line."""
    changed: int
    """The version that last changed it."""
    writer: str
    at: float


@dataclass(frozen=True, slots=True)
class Sheet:
    """A sheet after its events so far. This is also what a snapshot holds."""

    opened: Opened
    version: int = 1
    names: Names = field(default_factory=dict)
    first_dealer: Seat = Seat.S
    lines: tuple[Line, ...] = ()
    ruled: Ruled | None = None
    rematch: str | None = None
    clockwise: bool = False
    relinked: Relinked | None = None

    @property
    def link(self) -> Opened | Relinked:
        """The event that made the writers' link."""
        return self.relinked or self.opened

    @property
    def rules(self) -> Rules:
        return (self.ruled or self.opened).rules

    @property
    def rules_name(self) -> str:
        return (self.ruled or self.opened).rules_name

    def after(self, event: Event) -> Sheet:
        version = self.version + 1
        if isinstance(event, Headed):
            return replace(
                self, version=version, names=event.names, first_dealer=event.first_dealer, clockwise=event.clockwise
            )
        if isinstance(event, Ruled):
            return replace(self, version=version, ruled=event)
        if isinstance(event, Rematched):
            return replace(self, version=version, rematch=event.sheet)
        if isinstance(event, Relinked):
            return replace(self, version=version, relinked=event)
        assert isinstance(event, Written)
        lines = {line.id: line for line in self.lines}
        if event.entry is None:
            del lines[event.line]
        else:
            added = lines[event.line].added if event.line in lines else version
            lines[event.line] = Line(event.line, event.entry, added, version, event.writer, event.at)
        return replace(self, version=version, lines=tuple(lines.values()))


EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])
SNAPSHOT = TypeAdapter(Sheet)
