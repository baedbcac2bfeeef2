"""Processes that think, at a low priority. In threads, the same work would take the GIL from every table."""

from __future__ import annotations

import asyncio
import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeVar

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Future[Any]]
_FIRST_RETRY, _LONGEST_RETRY = 1, 60
_LOADING_NICENESS = 5
"""Every lane waits for whichever compiles the solver, so none may starve meanwhile."""
_log = logging.getLogger(__name__)


class LaneFailure(Exception):
    """The work raised an error, or its process died."""


class Lanes:
    """One process once warmed, and up to `most` as work queues. Each loads the solver before it takes any."""

    def __init__(self, most: int, niceness: int) -> None:
        self._most, self._niceness = most, niceness
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self._lanes = 0
        self._closed = False
        self.ready = False
        """Whether a process has ever finished loading."""
        self.busy = 0
        """The jobs under way or waiting."""

    def warm(self, lanes: int = 1) -> bool:
        """Have so many processes on their way. Gives `ready`."""
        with self._lock:
            while self._lanes < min(lanes, self._most):
                self._lanes += 1
                threading.Thread(target=self._serve, name="lane", daemon=True).start()
        return self.ready

    async def run(self, work: Callable[[], T]) -> T:
        """`work` and its result are pickled."""
        self.busy += 1
        try:
            self.warm(self.busy)
            done: Future[T] = Future()
            self._jobs.put((work, done))
            return await asyncio.wrap_future(done)
        finally:
            self.busy -= 1

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._processes:
                self._jobs.put(None)
                process.kill()

    def _serve(self) -> None:
        """A process that dies fails one job, and is replaced."""
        wait = _FIRST_RETRY
        while not self._closed:
            loaded = False
            with suppress(OSError), self._spawned() as process:
                assert process.stdin and process.stdout
                if loaded := bool(process.stdout.read(1)):
                    self.ready, wait = True, _FIRST_RETRY
                while loaded and (job := self._jobs.get()) and _relay(job, process.stdin, process.stdout):
                    pass
            if not (loaded or self._closed):
                _log.error("A process for the expert and the coach could not start. Trying again in %d s", wait)
                self._fail_waiting()
                time.sleep(wait)
                wait = min(2 * wait, _LONGEST_RETRY)

    def _fail_waiting(self) -> None:
        with suppress(queue.Empty):
            while job := self._jobs.get_nowait():
                if job[1].set_running_or_notify_cancel():
                    job[1].set_exception(LaneFailure("no process could start"))

    @contextmanager
    def _spawned(self) -> Iterator[subprocess.Popen[bytes]]:
        # It must import what we import, and nothing that happens to lie in the current folder.
        command = [sys.executable, "-P", "-m", __name__, str(self._niceness)]
        variables = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        # In a group of its own, Ctrl+C does not reach it. It ends when its input does.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
        with self._lock:
            if self._closed:
                raise ChildProcessError
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables, **apart)
            self._processes.append(process)
        with process:
            try:
                yield process
            finally:
                process.kill()
                with self._lock:
                    self._processes.remove(process)


def _relay(job: _Job, inward: IO[bytes], outward: IO[bytes]) -> bool:
    """False if the process can take no more."""
    work, done = job
    if not done.set_running_or_notify_cancel():
        return True
    try:
        inward.write(pickle.dumps(work))
        inward.flush()
        worked, result = pickle.load(outward)
    except Exception as error:
        done.set_exception(LaneFailure(f"its process ended ({type(error).__name__})"))
        return False
    if worked:
        done.set_result(result)
    else:
        done.set_exception(LaneFailure(result))
    return True


def _give_way(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)


def _work(niceness: int) -> None:
    _give_way(loading := min(niceness, _LOADING_NICENESS))
    # Whatever prints must not get into the answers.
    answers, sys.stdout = os.dup(sys.stdout.fileno()), sys.stderr

    from coinche.solver import warmup

    warmup.prepare()
    _give_way(niceness - loading)
    with suppress(EOFError, OSError), os.fdopen(answers, "wb") as outward:
        answer = b"!"
        while True:
            outward.write(answer)
            outward.flush()
            work = pickle.load(sys.stdin.buffer)
            try:
                answer = pickle.dumps((True, work()))
            except Exception as error:
                # Its message is left out, as it could quote a hand.
                place = "".join(traceback.format_tb(error.__traceback__))
                answer = pickle.dumps((False, f"{type(error).__name__}\n{place}"))


if __name__ == "__main__":
    _work(int(sys.argv[1]))
