"""Draws, off the event loop."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from coinche.concours.changes.rounds import Drawn
from coinche.concours.draw import draw_round
from coinche.concours.matching import SMALL_FIELD, cheapest
from coinche.concours.state import Concours
from coinche.live.errors import Overloaded
from coinche.workers.pool import Pool
from coinche.workers.worker import WorkerFailure

_PATIENCE = 60


class DrawFailed(Overloaded):
    MESSAGES: ClassVar[Mapping[str, str]] = {"draw_failed": "The draw could not be made just now: try again"}


class Drawer:
    """rustworkx holds the GIL for a whole matching. A small field's is brief, but a large one's needs a process."""

    def __init__(self) -> None:
        # A new process matches one pair, so that it has imported rustworkx before its first draw.
        self._pool = Pool(1, partial(cheapest, 2, [(0, 1, 0)]), _PATIENCE)
        # Several threads at once would each take their share of the GIL from the event loop.
        self._thread = asyncio.Semaphore()

    def expect(self, concours: Concours) -> None:
        """Start the process if this concours will need it, so that its first draw does not wait."""
        if len(concours.teams) > SMALL_FIELD:
            self._pool.warm()

    async def draw(self, concours: Concours) -> Drawn:
        work = partial(draw_round, concours, secrets.randbits(128))
        if len(concours.teams) <= SMALL_FIELD:
            async with self._thread:
                return Drawn(await asyncio.to_thread(work))
        self.expect(concours)
        try:
            return Drawn(await asyncio.wrap_future(self._pool.submit(work)))
        except WorkerFailure:
            raise DrawFailed("draw_failed") from None

    async def aclose(self) -> None:
        self._pool.close()
