"""The process pool that the server's bots and coach, and the arena, all work in."""

from __future__ import annotations

import logging
import math
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from typing import Any, TypeVar
from weakref import WeakSet

from coinche.workers.worker import Worker, WorkerFailure

T = TypeVar("T")

_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 1, 60
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # A command that keeps no log reports the failed job instead.


class Pool:
    """Up to `size` workers that take jobs from one queue. Each runs `load` first, for as long as that takes.

    A worker that dies in a job, or is silent for `patience` seconds, fails that job alone and is replaced.
    """

    def __init__(self, size: int, load: Callable[[], object], patience: float, ends_children: bool = False) -> None:
        self.size, self.patience, self._load, self._ends_children = size, patience, load, ends_children
        self.ready = False
        """Whether a worker has ever finished loading."""
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        self._workers: WeakSet[Worker] = WeakSet()
        self._started, self._lock, self._closed = 0, threading.Lock(), threading.Event()

    def warm(self, count: int = 1) -> bool:
        """Start workers in the background until there are `count`, and return `ready`. One thread may call this."""
        while self._started < min(count, self.size):
            self._started += 1
            threading.Thread(target=self._keep_a_worker, name="worker", daemon=True).start()
        return self.ready

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Queue a job for the workers that `warm` starts. `work` and its result are pickled."""
        answer: Future[T] = Future()
        self._jobs.put((work, answer))
        return answer

    def close(self) -> None:
        """Kill the workers, without waiting for their jobs."""
        self._closed.set()
        with self._lock:
            for worker in self._workers:
                worker.kill()
                self._jobs.put(None)

    def _keep_a_worker(self) -> None:
        delay = _FIRST_RETRY_SECONDS
        while not self._closed.is_set():
            try:
                with self._lock:
                    if self._closed.is_set():
                        return
                    self._workers.add(worker := Worker(self._ends_children))
                with closing(worker):
                    worker.run(self._load, math.inf)
                    self.ready, delay = True, _FIRST_RETRY_SECONDS
                    self._give_jobs(worker)
            except Exception as error:
                if not self._closed.is_set():
                    _log.error("A worker process could not start: %r. Trying again in %d s", error, delay)
                    self._fail_waiting_jobs(WorkerFailure(f"no process could start: {error.__cause__ or error}"))
                    self._closed.wait(delay)
                    delay = min(2 * delay, _LONGEST_RETRY_SECONDS)

    def _give_jobs(self, worker: Worker) -> None:
        while worker.alive and (job := self._jobs.get()):
            work, answer = job
            if not worker.alive:  # It died while idle, which is no fault of this job.
                self._jobs.put(job)
            elif answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(worker.run(work, self.patience))
                except Exception as error:
                    answer.set_exception(error)

    def _fail_waiting_jobs(self, failure: WorkerFailure) -> None:
        with suppress(queue.Empty):
            while job := self._jobs.get_nowait():
                if job[1].set_running_or_notify_cancel():
                    job[1].set_exception(failure)
