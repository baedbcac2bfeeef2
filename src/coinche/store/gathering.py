"""When the next commit is made. A commit costs as much as several appends, so a busy server makes few and full ones."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Collection

_LONGEST = 0.04
"""Seconds after one commit by which the next begins, however few appends it has."""
_FULL = 20
_SHARE = 8
"""A commit waits for one in so many of the logs that are written to in a second. So a few logs never wait."""


class Gathering:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.enough = 1
        """How many appends a commit waits for."""
        self._clock, self._over = clock, asyncio.Event()
        self._committed_at = self._counting_since = clock()
        self._logs: set[str] = set()

    async def wait(self, waiting: int) -> None:
        pause = self._committed_at + _LONGEST - self._clock()
        if waiting < self.enough and pause > 0:
            self._over.clear()
            timer = asyncio.get_running_loop().call_later(pause, self._over.set)
            await self._over.wait()
            timer.cancel()

    def note_append(self, waiting: int) -> None:
        if waiting >= self.enough:
            self._over.set()

    def note_commit(self, logs: Collection[str]) -> None:
        self._committed_at = self._clock()
        self._logs.update(logs)
        if (seconds := self._committed_at - self._counting_since) >= 1:
            self.enough = max(1, min(_FULL, int(len(self._logs) / seconds / _SHARE)))
            self._logs, self._counting_since = set(), self._committed_at
