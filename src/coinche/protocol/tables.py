"""What our own pages ask of a table, and the list of its matches."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Annotated

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coinche.game.agreements import Agreement, Raises, Signals
from coinche.game.options import Value
from coinche.game.seats import Seat
from coinche.live import history
from coinche.live.room import Command
from coinche.protocol.bodies import Clock, Entropy, Key, Level, NewTable, Seen, Sitting
from coinche.protocol.errors import Invalid
from coinche.protocol.text import clean_name
from coinche.tables.callers import Caller
from coinche.tables.commands import playing
from coinche.tables.state import Pace, Table

DealNumber = Annotated[int, Field(ge=1, le=10**6)]
_MOST_MATCHES = 20


class Changes(BaseModel):
    """Only the fields that are sent change."""

    pace: Pace = "normal"
    clock: Clock | None = None
    hints: bool | None = None
    listed: bool = False
    quiet: bool = False
    level: Level | None = None

    def command(self) -> Command:
        changes = self.model_dump(exclude_unset=True, exclude={"level"})
        return partial(playing.configure, changes=changes, level=self.level)


class CardChanges(BaseModel):
    """Only the fields that are sent change."""

    signals: Signals = "direct"
    raises: Raises = "custom"

    def command(self) -> Command:
        return partial(playing.agree, changes=self.model_dump(exclude_unset=True))


class SittingWithCard(Sitting):
    agreement: Agreement | None = None
    player_key: Key | None = None
    """What to make this browser's player from, if it has none."""


class NamedTable(NewTable):
    rules_name: str | None = None

    def name_of_rules(self, limit: int) -> str | None:
        # Rules may have been kept under a name that is refused here. That must not stop anyone from playing.
        with suppress(Invalid):
            return clean_name(self.rules_name or "", limit)
        return None


class Abandon(BaseModel):
    match: int


class Rematch(BaseModel):
    match: int
    entropy: Entropy | None = None

    def command(self) -> Command:
        return partial(playing.ask_rematch, match=self.match, entropy=self.entropy)


class TakeBack(Seen):
    key: Key


class TableMatches(TypedDict):
    seat: Seat | None
    names: dict[Seat, str | None]
    rules: dict[str, Value]
    rules_name: str | None
    host: bool
    kept_seats: list[Seat]
    format: str
    given: bool
    """Whether the hands were chosen and not shuffled."""
    over: bool
    """Whether the latest match has ended."""
    finished: bool
    """Whether any deal of the latest match has ended."""
    matches: list[history.MatchLine]


async def describe_matches(store: history.Archive, table: Table, caller: Caller) -> TableMatches:
    return {
        "seat": caller.seat,
        "host": caller.host,
        "kept_seats": table.kept_seats,
        "rules_name": table.rules_name,
        "names": {seat: person.name for seat, person in table.people.items()},
        "rules": table.rules.options(),
        "format": table.format.kind,
        "given": table.format.given_deal(1) is not None,
        "over": table.phase == "over",
        "finished": bool(table.previous or (table.current and not table.turn)),
        "matches": await history.latest_matches(store, table, _MOST_MATCHES),
    }
