"""Bots and the coach think in bounded pools, never on the event loop. A live table comes first."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from coinche.bots import Decision, create
from coinche.bots.expert import SAMPLES, Expert
from coinche.game.view import View
from coinche.tables.errors import Overloaded
from coinche.tables.state import BotReason
from coinche.workers.cores import usable_cores
from coinche.workers.pool import LaneFailure, Lanes

T = TypeVar("T")

_MOST_LANES = 4
"""Of each kind. A process takes about 150 MB."""
_FEWEST_SAMPLES = 8
_HINT_QUEUE = 4
"""A hint is refused once each lane has so much live work before it."""
_ASIDE_QUEUE = 32
_log = logging.getLogger(__name__)


class Thinkers:
    def __init__(self) -> None:
        self.lanes = min(usable_cores(), _MOST_LANES)
        # The system then puts the server before the experts, and the experts before the reviews.
        self.live, self.reviews = Lanes(self.lanes, niceness=10), Lanes(self.lanes, niceness=15)
        # The quick bots never queue behind an expert.
        self._quick, self._aside = ThreadPoolExecutor(1, "bots"), ThreadPoolExecutor(1, "records")
        self._set_aside = 0

    async def think(self, level: str, view: View) -> tuple[str, BotReason | None]:
        try:
            decision = await self._decide(level, view)
            assert decision is not None and decision.action in view.legal
        except Exception:
            _log.exception("The %s bot failed; it plays its first legal action so that the table goes on", level)
            return str(view.legal[0]), None
        return str(decision.action), BotReason(decision.reason.code, decision.reason.params)

    async def at_once(self, work: Callable[[], T]) -> T:
        """Work that a live table is waiting for."""
        if self.live.busy >= _HINT_QUEUE * self.lanes:
            raise Overloaded("coach_busy")
        try:
            return await self.live.run(work)
        except LaneFailure as failure:
            _log.error("The coach failed: %s", failure)
            raise Overloaded("coach_failed") from failure

    async def aside(self, work: Callable[[], T]) -> T:
        """Reading and replaying records, one at a time."""
        if self._set_aside >= _ASIDE_QUEUE:
            raise Overloaded("records_busy")
        self._set_aside += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._aside, work)
        finally:
            self._set_aside -= 1

    def close(self) -> None:
        self.live.close()
        self.reviews.close()
        for pool in (self._quick, self._aside):
            pool.shutdown(cancel_futures=True)

    async def _decide(self, level: str, view: View) -> Decision | None:
        # The seed has nothing to do with the deal's secret.
        seed = secrets.randbits(32)
        if level == "expert":
            # Nobody waits for an expert: with a queue it takes fewer samples, and at worst the club player stands in.
            samples = SAMPLES // (1 + self.live.busy // self.lanes)
            if self.live.warm() and samples >= _FEWEST_SAMPLES:
                try:
                    return await self.live.run(partial(Expert(seed, samples).decide, view))
                except LaneFailure as failure:
                    _log.error("The expert failed, and the club player stands in: %s", failure)
            level = "club"
        return await asyncio.get_running_loop().run_in_executor(self._quick, create(level, seed).decide, view)
