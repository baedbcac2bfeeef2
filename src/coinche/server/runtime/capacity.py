"""Whether this node has room for another table. If not, it refuses, to keep the tables in play going."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from coinche.live.hub import Hub
from coinche.server.errors import Busy
from coinche.server.runtime.limits import Limits

_EVERY = 0.5
_IN_A_ROW = 6
"""How many timers in a row must be late. One pause, for a slow disk or a sleeping laptop, is no overload."""


class Capacity:
    def __init__(self, hub: Hub, limits: Limits) -> None:
        self._hub, self._limits = hub, limits
        self._lags = deque([0.0] * _IN_A_ROW, _IN_A_ROW)

    @property
    def lag(self) -> float:
        """Seconds by which the event loop has steadily been late."""
        return min(self._lags.copy())

    def require_room(self) -> None:
        most = self._limits.live_tables
        if (len(self._hub) >= most and self._hub.live >= most) or 1000 * self.lag > self._limits.lag_milliseconds:
            raise Busy("no_room_for_tables")

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        watcher = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watcher.cancel()

    async def _watch(self) -> None:
        while True:
            due = time.monotonic() + _EVERY
            await asyncio.sleep(_EVERY)
            self._lags.append(max(0, time.monotonic() - due))
