"""Where bots and the coach think: in bounded pools, and never on the event loop."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from coinche.bots import Decision, levels
from coinche.game.view import View
from coinche.live.choices import choice_of
from coinche.live.driver import Choice
from coinche.live.errors import Overloaded
from coinche.workers.cores import usable_cores
from coinche.workers.solver_pool import LOWEST_PRIORITY, SolverPool
from coinche.workers.worker import WorkerFailure

T = TypeVar("T")

_MOST_WORKERS = 4
"""The size limit of each process pool. A worker takes about 150 MB."""
_TABLE_PATIENCE, _REVIEW_PATIENCE = 60, 600
"""The seconds after which a job is taken to have hung. A review gets little of a busy machine, so it gets longer."""
_HINT_QUEUE = 4
"""A hint is refused once the tables' pool has this many jobs for each worker."""
_RECORD_QUEUE = 32
_WARMING_PAUSE, _FAILURE_PAUSE = 0.1, 2.0
_log = logging.getLogger(__name__)


class Thinkers:
    def __init__(self) -> None:
        self._cores = usable_cores()
        size = min(self._cores, _MOST_WORKERS)
        # By their niceness, the system runs the server first, then the tables' experts and hints, then the reviews
        # that someone is waiting for, and last those that nobody asked for.
        self.table_pool = SolverPool(size, niceness=10, patience=_TABLE_PATIENCE)
        self.review_pool = SolverPool(size, niceness=15, patience=_REVIEW_PATIENCE)
        self.background_pool = SolverPool(1, niceness=LOWEST_PRIORITY, patience=_REVIEW_PATIENCE)
        # The quick bots have a thread, so that they never queue behind an expert.
        self._bot_thread, self._record_thread = ThreadPoolExecutor(1, "bots"), ThreadPoolExecutor(1, "records")
        self._record_jobs = 0
        # Seeded bots queue here and not in the pool, where a crowd of them would weaken every other table's experts.
        self._seeded_turns = asyncio.Semaphore(size)

    @property
    def has_spare_core(self) -> bool:
        """Whether background work may go on: the other pools are idle, or leave a core to it and one to the server."""
        return self.table_pool.busy + self.review_pool.busy <= max(0, self._cores - 2)

    def expect(self, level_names: Iterable[str]) -> None:
        """Start loading the solver if any of these levels needs it, so that it is ready by the bot's first turn."""
        if any(levels.BY_NAME[name].cost for name in level_names):
            self.table_pool.warm()

    async def think(self, level: str, view: View, seed: int | None = None) -> Choice:
        """With a `seed`, the choice depends on that and the view alone. Without one, it comes soon."""

        def decide() -> Awaitable[Decision | None]:
            kind = levels.BY_NAME[level]
            return self._decide(kind, view) if seed is None else self._decide_seeded(kind, view, seed)

        return await choice_of(level, view, decide)

    async def run_hint(self, work: Callable[[], T]) -> T:
        """Work out a hint in the tables' pool, since a player is waiting for it."""
        if self.table_pool.busy >= _HINT_QUEUE * self.table_pool.size:
            raise Overloaded("coach_busy")
        try:
            return await self.table_pool.run(work)
        except WorkerFailure as failure:
            _log.error("The coach failed: %s", failure)
            raise Overloaded("coach_failed") from failure

    async def run_record_job(self, work: Callable[[], T]) -> T:
        """Read or replay a record in a thread that takes one such job at a time."""
        if self._record_jobs >= _RECORD_QUEUE:
            raise Overloaded("records_busy")
        self._record_jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._record_thread, work)
        finally:
            self._record_jobs -= 1

    def close(self) -> None:
        for pool in (self.table_pool, self.review_pool, self.background_pool):
            pool.close()
        for thread in (self._bot_thread, self._record_thread):
            thread.shutdown(cancel_futures=True)

    async def _decide(self, level: levels.Level, view: View) -> Decision | None:
        # The seed is drawn apart from the dealing, so that it tells nothing of the cards.
        seed = secrets.randbits(32)
        if level.cost is None:
            return await self._decide_seeded(level, view, seed)
        # A table must not wait behind a queue, so the longer the queue, the fewer samples each bot takes.
        samples = level.cost.samples // (1 + self.table_pool.busy // self.table_pool.size)
        if self.table_pool.warm() and samples >= level.cost.fewest_samples:
            try:
                return await self.table_pool.run(partial(level.bot(seed, samples).decide, view))
            except WorkerFailure as failure:
                _log.error("A bot failed, and the %s bot stands in: %s", level.cost.stand_in, failure)
        return await self._decide(levels.BY_NAME[level.cost.stand_in], view)

    async def _decide_seeded(self, level: levels.Level, view: View, seed: int) -> Decision | None:
        """At full strength. It waits for the solver, for its turn, and for a worker that has failed to be replaced."""
        if level.cost is None:
            return await asyncio.get_running_loop().run_in_executor(self._bot_thread, level.bot(seed).decide, view)
        while not self.table_pool.warm():  # noqa: ASYNC110  (the pool loads in a thread, and has no event to wait for)
            await asyncio.sleep(_WARMING_PAUSE)
        while True:
            try:
                async with self._seeded_turns:
                    return await self.table_pool.run(partial(level.bot(seed, level.cost.samples).decide, view))
            except WorkerFailure as failure:
                _log.error("A bot failed, and will think again: %s", failure)
                await asyncio.sleep(_FAILURE_PAUSE)
