"""Everyone's scores at one day's deals."""

from __future__ import annotations

import time
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from typing_extensions import TypedDict

from coinche.store.queries import daily
from coinche.store.store import Store

_FEWEST_BARS, _MOST_BARS = 8, 12
_BAR_STEP = 50
_SECONDS_A_SCORE = 0.002
"""Counting takes longer as more have played, so a count is kept longer too. A family's is always fresh."""


class Spread(TypedDict):
    """How many scores fall in each of some equal ranges."""

    lowest: int
    step: int
    counts: list[int]


class Field(NamedTuple):
    counts: Mapping[int, int]
    """How many players made each score."""

    @property
    def size(self) -> int:
        return sum(self.counts.values())

    def including(self, score: int) -> Field:
        """A kept count may be from just before this score was made."""
        return Field({score: 1, **self.counts})

    def rank_of(self, score: int) -> int:
        """Equal scores share a rank."""
        return 1 + sum(players for other, players in self.counts.items() if other > score)

    def spread(self, *marks: int) -> Spread:
        """Its ranges also cover the `marks`, of which there must be one."""
        low, high = min((*self.counts, *marks)), max((*self.counts, *marks))
        step = next(step for step in count(_BAR_STEP, _BAR_STEP) if high // step - low // step < _MOST_BARS)
        needed = high // step - low // step + 1
        spare = max(0, _FEWEST_BARS - needed)
        first, counts = low // step - spare // 2, [0] * (needed + spare)
        for score, players in self.counts.items():
            counts[score // step - first] += players
        return {"lowest": first * step, "step": step, "counts": counts}


class Fields:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[tuple[int, str], tuple[float, Field]] = {}

    async def of(self, day: int, game: str) -> Field:
        now = time.monotonic()
        self._kept = {key: kept for key, kept in self._kept.items() if now < kept[0]}
        if (day, game) not in self._kept:
            field = Field(await self._store.read(daily.scores, day, game))
            self._kept[day, game] = now + _SECONDS_A_SCORE * field.size, field
        return self._kept[day, game][1]
