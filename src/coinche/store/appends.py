"""One append to a log, with the rows that are committed beside it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple


class Archived(NamedTuple):
    """A finished deal. `part` is the number of its match."""

    part: int
    number: int
    body: str


class Alias(NamedTuple):
    """A name that leads to the log until it expires."""

    name: str
    expires: float


class EndedMatch(NamedTuple):
    """A row of `matches`."""

    number: int
    ended_at: float
    format: str
    rules: str
    """Every option, as JSON."""
    seats: str
    """Who sat in each seat at the end, as JSON: `{"person": id, "name": name}` or `{"bot": level}`.

    A seat that was empty when the match was abandoned is null.
    """
    deals: int
    ns: int
    ew: int
    winner: str | None
    """None if the match was abandoned, and in a format that nobody wins."""


class Played(NamedTuple):
    """A player's seat in the match that has ended."""

    player_id: str
    seat: str
    left_early: bool = False


class Decided(NamedTuple):
    """What a match means for one player's rating: a row of `rating_changes`, still to be counted."""

    number: int
    seat: str
    player_id: str
    outcome: str
    game: str
    length: float
    """1 for a match of the usual length."""
    bots: str
    """The level in each bot's seat, as JSON."""


# It is not frozen, since that makes one several times as slow to build.
@dataclass(slots=True)
class Append:
    """Events, with everything that is stored in the same commit."""

    log_id: str
    after: int
    """The version that the writer last saw, or 0 to open the log. The append fails if the log has moved on."""
    events: tuple[str, ...]
    at: float
    key: str | None = None
    """Stored with the first event, so that a repeated request can find it. A log takes each key once."""
    deadline: float | None = None
    """When the log's table must next be woken."""
    listing: str | None = None
    """Its line in the list of public tables."""
    snapshot: str | None = None
    archived: tuple[Archived, ...] = ()
    ended: EndedMatch | None = None
    played: tuple[Played, ...] = ()
    decided: tuple[Decided, ...] = ()
    sat: tuple[str, ...] = ()
    """The players who have just sat down, or begun a rematch."""
    alias: Alias | None = None

    @property
    def version(self) -> int:
        return self.after + len(self.events)
