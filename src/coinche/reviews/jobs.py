"""The coach's work for the pages. A page asks again until it is answered, so any node can take a job over."""

from __future__ import annotations

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from coinche.coach.edition import edition
from coinche.game.seats import Seat
from coinche.game.view import View
from coinche.live.errors import Overloaded
from coinche.live.thinkers import Thinkers
from coinche.reviews import tasks
from coinche.reviews.cache import Cache
from coinche.reviews.sources import Source
from coinche.reviews.summaries import sum_up
from coinche.tables.stored import WrittenDeal
from coinche.workers.worker import WorkerFailure

T = TypeVar("T")
Admit = Callable[[], None]
"""Called before new work begins. It raises if the caller is past their limit."""
_log = logging.getLogger(__name__)


class Progress(NamedTuple):
    state: Literal["warming", "working", "done"]
    fraction: float = 0
    answer: Any = None
    steps: Sequence[Any] = ()
    """The steps of a review under way, with None for each that is still to come."""

    def without_steps(self) -> dict[str, Any]:
        return {"state": self.state, "fraction": self.fraction, "answer": self.answer}


@dataclass(slots=True)
class _Job:
    task: asyncio.Task[None] | None = None
    fraction: float = 0
    steps: list[Any] = field(default_factory=list)


class Coach:
    def __init__(self, thinkers: Thinkers, answers: Cache, most_jobs: int) -> None:
        self._thinkers, self._answers, self._most_jobs = thinkers, answers, most_jobs
        self._pool = thinkers.review_pool
        self._jobs: dict[str, _Job] = {}
        self._failed: set[str] = set()
        self._edition = ""
        self._borrowing = asyncio.Lock()

    async def aclose(self) -> None:
        if running := [job.task for job in self._jobs.values() if job.task]:
            for task in running:
                task.cancel()
            await asyncio.wait(running)

    async def hint(self, view: View) -> Progress:
        if not self._thinkers.table_pool.warm():
            return Progress("warming")
        return Progress("done", 1, await self._thinkers.run_hint(partial(tasks.hint, view)))

    async def review(self, deal: WrittenDeal, admit: Admit, held: int = 0, first: Seat | None = None) -> Progress:
        """`held` is what earlier litiges left for the deal's winner. The seat `first` is judged before the others."""
        return await self._poll(["review", deal, held], partial(self._review, deal, held, first), admit)

    async def summary(self, match: Source, people: Sequence[Seat], admit: Admit) -> Progress:
        """Sum up a match. Its deals are reviewed one at a time, and only while someone keeps asking."""
        reviews: list[dict[str, Any]] = []
        held = await match.at_stake(self._thinkers)
        for number, deal in enumerate(match.deals, 1):
            state, fraction, review, _ = await self.review(deal, admit, held[number - 1])
            if state != "done":
                return Progress(state, (len(reviews) + fraction) / len(match.deals))
            reviews.append({"number": number, **review})
        return Progress("done", 1, sum_up(reviews, people, match.bots_places))

    async def advice(self, view: View, admit: Admit) -> Progress:
        question = ["advice", view.rules.options(), view.seat, view.hand, view.turned, view.calls]
        return await self._poll(question, lambda _: self._think(partial(tasks.advice, view)), admit)

    async def _poll(self, question: object, work: Callable[[_Job], Awaitable[Any]], admit: Admit) -> Progress:
        self._edition = self._edition or await asyncio.to_thread(edition)
        key = hashlib.sha256(json.dumps([self._edition, question], sort_keys=True).encode()).hexdigest()
        # A job under way is polled several times a second, and the store has nothing to add to it.
        if key not in self._jobs and (answer := await self._answers.get(key)) is not None:
            return Progress("done", 1, answer)
        if key in self._failed:
            self._failed.remove(key)
            raise Overloaded("coach_failed")
        # One worker is enough to begin with. More would take the cores from the one that is borrowed meanwhile.
        if not (self._pool.warm() or self._thinkers.table_pool.ready):
            return Progress("warming")
        if key not in self._jobs:
            if len(self._jobs) >= self._most_jobs:
                raise Overloaded("coach_busy")
            admit()
            job = self._jobs[key] = _Job()
            job.task = asyncio.create_task(self._run(key, partial(work, job)))
        return Progress("working", self._jobs[key].fraction, steps=self._jobs[key].steps)

    async def _think(self, work: Callable[[], T]) -> T:
        """The reviews' workers take seconds to start, so until then an idle one of the tables' is borrowed."""
        tables = self._thinkers.table_pool
        if not self._pool.ready:
            # Work waits its turn for that worker, which is sooner than waiting for one to load.
            async with self._borrowing:
                if not self._pool.ready and tables.ready and not tables.busy:
                    return await tables.run(work)
        return await self._pool.run(work)

    async def _run(self, key: str, work: Callable[[], Awaitable[Any]]) -> None:
        try:
            await self._answers.put(key, json.loads(json.dumps(await work())))
        except* WorkerFailure as failures:
            _log.error("The coach failed: %s", failures.exceptions[0])
            self._failed.add(key)
        finally:
            del self._jobs[key]

    async def _review(self, deal: WrittenDeal, held: int, first: Seat | None, job: _Job) -> Any:
        seats = await self._think(partial(tasks.judged_seats, deal))
        waiting = iter(sorted(seats, key=lambda place: seats[place] is not first))
        job.steps = [None] * (max(seats) + 1)

        # A review queues only one step for each process at a time, so that other reviews and advice get their turn.
        async def work() -> None:
            for place in waiting:
                job.steps[place] = await self._think(partial(tasks.judge_step, deal, place, held))
                job.fraction = sum(map(bool, job.steps)) / (len(seats) + 1)

        async with asyncio.TaskGroup() as group:
            for _ in range(self._pool.size):
                group.create_task(work())
        outline = await self._think(partial(tasks.outline, deal))
        return outline | {"steps": outline["steps"] + job.steps[min(seats) :]}
