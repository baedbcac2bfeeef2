"""What a table remembers of its match for the ratings: who began it, who has gone, and who had help.

`events/conduct.py` keeps it up to date, and `outcomes.py` judges it.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from coinche.game.seats import Seat, Team

Advantage = Literal["helped", "changed", "stood_in"]
"""A hint or a take-back; a host's change of bots or of people; a bot that made many of someone's moves."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A person who had a seat when the match began."""

    person: str
    player: str | None
    status: Literal["playing", "excused", "left", "removed"] = "playing"
    """They are excused if they were away when it began, or if everyone broke off together."""
    gone_since: float | None = None
    """Since when they have been away, out of their seat or replaced by a stand-in."""
    missed: int = 0
    """How many of their moves were made for them."""
    missed_since_gone: int = 0

    @property
    def long_gone(self) -> bool:
        """For a whole hand of cards, or as many moves."""
        return self.missed_since_gone >= 8

    @property
    def stays_excused(self) -> bool:
        """The others have played a whole deal without them, so the match is no longer theirs."""
        return self.status == "excused" and self.long_gone


@dataclass(frozen=True, slots=True)
class Stakes:
    entrants: Mapping[Seat, Entrant]
    bots: Mapping[Seat, str]
    """The levels at which they began."""
    void: Advantage | None = None
    """What made the match a friendly one for everybody."""
    advantages: Mapping[Team, Advantage] = field(default_factory=dict)
    """What came too late to void the match. That side can still lose it, but its win would not count."""
    settled: bool = False
    """Whether the outcomes have been stored. A match that was deserted may be played on, but is not judged again."""

    @property
    def in_company(self) -> bool:
        return sum(entrant.status != "excused" for entrant in self.entrants.values()) > 1
