"""Gathering appends into commits. A commit costs as much as several appends, so a busy server makes few and full ones.

It works by callbacks. A task would take more turns of the event loop, and on an overloaded server each turn is long.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future

from coinche.store.appends import Append

Commit = Callable[[Sequence[Append]], Future[set[str]]]
"""Starts a commit in another thread. Its result is the ids of the logs that took their appends."""
_Waiting = tuple[Append, asyncio.Future[bool]]

_LONGEST = 0.04
"""Seconds after one commit by which the next begins, however few appends it has."""
_FULL = 20
_SHARE = 8
"""A commit waits for one in so many of the logs that are written to in a second. So a few logs never wait."""


class Gathering:
    def __init__(self, commit: Commit, clock: Callable[[], float] = time.monotonic) -> None:
        self._commit, self._clock = commit, clock
        self._waiting: list[_Waiting] = []
        self._next: asyncio.Handle | None = None
        self._committing = False
        self._busy: asyncio.Future[None] | None = None
        self._enough, self._logs = 1, set[str]()
        self._committed_at = self._counting_since = clock()

    def add(self, append: Append) -> asyncio.Future[bool]:
        """The future tells whether the log took it."""
        loop = asyncio.get_running_loop()
        self._waiting.append((append, written := loop.create_future()))
        self._busy = self._busy or loop.create_future()
        if not self._committing and len(self._waiting) in (1, self._enough):
            self._plan(loop)
        return written

    async def finish(self) -> None:
        if self._busy:
            await asyncio.shield(self._busy)

    def _plan(self, loop: asyncio.AbstractEventLoop) -> None:
        if self._next:
            self._next.cancel()
        pause = self._pause()
        self._next = loop.call_later(pause, self._begin, loop) if pause > 0 else loop.call_soon(self._begin, loop)

    def _pause(self) -> float:
        return 0 if len(self._waiting) >= self._enough else self._committed_at + _LONGEST - self._clock()

    def _begin(self, loop: asyncio.AbstractEventLoop) -> None:
        """It takes the first waiting append of each log. A second one for the same log waits for a later commit."""
        batch: dict[str, _Waiting] = {}
        self._waiting = [each for each in self._waiting if batch.setdefault(each[0].log_id, each) is not each]
        self._next, self._committing = None, True
        self._count(batch)
        committing = self._commit([append for append, _ in batch.values()])
        committing.add_done_callback(lambda done: loop.call_soon_threadsafe(self._end, loop, batch.values(), done))

    def _end(self, loop: asyncio.AbstractEventLoop, batch: Collection[_Waiting], done: Future[set[str]]) -> None:
        for append, written in batch:
            if written.cancelled():
                continue
            if error := done.exception():
                written.set_exception(error)
            else:
                written.set_result(append.log_id in done.result())
        self._committing = False
        if not self._waiting:
            assert self._busy
            self._busy.set_result(None)
            self._busy = None
        elif self._pause() > 0:
            self._plan(loop)
        else:
            self._begin(loop)

    def _count(self, logs: Collection[str]) -> None:
        self._committed_at = self._clock()
        self._logs.update(logs)
        if (seconds := self._committed_at - self._counting_since) >= 1:
            self._enough = max(1, min(_FULL, int(len(self._logs) / seconds / _SHARE)))
            self._logs, self._counting_since = set(), self._committed_at
