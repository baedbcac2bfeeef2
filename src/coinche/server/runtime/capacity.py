"""Whether this node has room for another table. If not, it refuses, to keep the tables in play going.

Only a new table is ever refused. Someone who reconnects, takes a free seat or asks for a rematch is no newcomer.
"""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from statistics import median

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from coinche.live.hub import Hub
from coinche.protocol.errors import Busy
from coinche.server.errors import refuse
from coinche.server.runtime.limits import Limits

_EVERY = 0.1
_LOOKS = 7
"""Most of the latest so many must find the node late. One pause, as of a sleeping laptop, is no overload."""
_FEW, _LENIENCE = 20, 5
"""A node with few tables is late for some other cause, such as a busy laptop, and may be so many times as late."""
_OPENING = 3.0
"""Seconds in which a new table comes to life, and for which its room is kept."""
_A_RUSH = 20
"""Single tables have their room kept only beyond so many, since a table may be opened for later."""
_NEW_TABLE_PATHS = ("/api/tables", "/page/tables")


class Capacity:
    def __init__(self, hub: Hub, limits: Limits, clock: Callable[[], float] = time.monotonic) -> None:
        self._hub, self._limits, self._clock = hub, limits, clock
        self._lags = deque([0.0] * _LOOKS, _LOOKS)
        self._full_until = 0.0
        self._opened, self._kept = deque[float](), deque[float]()

    @property
    def lag(self) -> float:
        """Seconds by which an action has steadily been held up, waiting for the event loop and then for its commit."""
        return median(self._lags.copy())

    def require_room(self) -> None:
        # Counting the tables takes longer than the rest of a refusal, so a crowd shares one count.
        if self._clock() < self._full_until:
            raise Busy("no_room_for_tables")
        if self._is_late(_LENIENCE if len(self._hub) < _FEW else 1) or not self._has_room(1):
            self._full_until = self._clock() + _EVERY
            raise Busy("no_room_for_tables")

    def note_new_table(self) -> None:
        self._opened.append(self._clock())

    def keep_room(self, tables: int) -> None:
        """For tables that must all start together. More than the limit need a node with no others."""
        # With few tables to protect, the lag may come from the round's own waiting pages, which its start would end.
        late = self._is_late() and self._hub.live >= _FEW
        if late or not self._has_room(min(tables, self._limits.live_tables)):
            raise Busy("no_room_for_tables")
        self._kept += [self._clock()] * tables

    def note_lateness(self, seconds: float) -> None:
        self._lags.append(max(0, seconds) + self._hub.store.backlog)

    def _is_late(self, lenience: int = 1) -> bool:
        return 1000 * self.lag > lenience * self._limits.lag_milliseconds

    def _has_room(self, tables: int) -> bool:
        others = self._limits.live_tables - self._still_kept() - tables
        return not tables or len(self._hub) <= others or self._hub.live <= others

    def _still_kept(self) -> int:
        for times in (self._opened, self._kept):
            while times and times[0] <= self._clock() - _OPENING:
                times.popleft()
        return len(self._kept) + max(0, len(self._opened) - _A_RUSH)

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        watcher = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watcher.cancel()

    async def _watch(self) -> None:
        while True:
            due = self._clock() + _EVERY
            await asyncio.sleep(_EVERY)
            self.note_lateness(self._clock() - due)


class RefusingEarly:
    """A full node refuses the commonest requests for a table unread. Their routes would too, but at more cost."""

    def __init__(self, app: ASGIApp, capacity: Capacity) -> None:
        self._app, self._capacity = app, capacity

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and scope["path"] in _NEW_TABLE_PATHS:
            try:
                self._capacity.require_room()
            except Busy as refusal:
                return await refuse(refusal, Headers(scope=scope))(scope, receive, send)
        return await self._app(scope, receive, send)
