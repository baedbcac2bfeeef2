"""Bots and the coach think in bounded pools, never on the event loop. A live table comes first."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from coinche.bots import Decision, levels
from coinche.game.view import View
from coinche.live.errors import Overloaded
from coinche.tables.state import BotReason
from coinche.workers.cores import usable_cores
from coinche.workers.pool import LaneFailure, Lanes

T = TypeVar("T")

_MOST_LANES = 4
"""Of each kind. A process takes about 150 MB."""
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

    def expect(self, level_names: Iterable[str]) -> None:
        """Start loading the solver if any of these levels needs it, so that it is ready by the bot's first turn."""
        if any(levels.BY_NAME[name].cost for name in level_names):
            self.live.warm()

    async def think(self, level: str, view: View) -> tuple[str, BotReason | None]:
        try:
            decision = await self._decide(levels.BY_NAME[level], view)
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

    async def _decide(self, level: levels.Level, view: View) -> Decision | None:
        # The seed is drawn apart from the dealing, so that it tells nothing of the cards.
        seed = secrets.randbits(32)
        if level.cost is None:
            return await asyncio.get_running_loop().run_in_executor(self._quick, level.bot(seed).decide, view)
        # A table must not wait behind a queue, so the longer the queue, the fewer samples each bot takes.
        samples = level.cost.samples // (1 + self.live.busy // self.lanes)
        if self.live.warm() and samples >= level.cost.fewest_samples:
            try:
                return await self.live.run(partial(level.bot(seed, samples).decide, view))
            except LaneFailure as failure:
                _log.error("A bot failed, and the %s bot stands in: %s", level.cost.stand_in, failure)
        return await self._decide(levels.BY_NAME[level.cost.stand_in], view)
