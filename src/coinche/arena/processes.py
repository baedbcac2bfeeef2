"""The arena's local pool. Private.

The standard pools cannot say whose code killed a worker, nor stop one in mid-task, and outside bots need both.
"""

from __future__ import annotations

import ctypes
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import NamedTuple

from coinche.arena.duel import Duel, play_deals
from coinche.arena.entrants import BotFailure
from coinche.arena.standings import Outcome
from coinche.game.refusals import excerpt

MAX_WORKERS = 60 if sys.platform == "win32" else 256
"""Windows cannot wait on more pipes."""
PATIENCE = 120.0
"""The seconds that one call to a bot may take, a first compile included."""
_TICK = 0.05
_SPAWN = multiprocessing.get_context("spawn")


class Printed(NamedTuple):
    """A bot wrote to standard output. That is dropped, and play goes on."""

    complaint: BotFailure


class _Mark(ctypes.Structure):
    """Whose code a worker is running. It is in shared memory, so it outlives a crash. Deal 0 is the loading."""

    _fields_ = (("side", ctypes.c_int), ("number", ctypes.c_int), ("calls", ctypes.c_uint))

    def blame(self, duel: Duel, cause: str) -> BotFailure:
        return BotFailure(duel.bots[self.side], self.number or None, cause)


def play_in_pool(
    duel: Duel, deals: int, workers: int, stopped: Callable[[], bool] = lambda: False, patience: float = PATIENCE
) -> Generator[Outcome | Printed, None, None]:
    """The outcomes of deals 1 to `deals`, until `stopped`. Closing the generator ends the workers.

    They come in order, failures too, so what a run gives never depends on which worker was quicker.
    """
    numbers = iter(range(1, deals + 1))
    answers: dict[int, Outcome | BotFailure] = {}
    with ExitStack() as stack:
        pool: list[Worker] = []
        while len(pool) < min(workers, deals) and not stopped():
            pool.append(Worker(duel, patience))
            stack.callback(pool[-1].end)
            pool[-1].assign(next(numbers))
        for due in range(1, deals + 1):
            while due not in answers:
                if stopped():
                    return
                busy = [worker for worker in pool if worker.number]
                ready = wait([worker.pipe for worker in busy], _TICK)
                for worker in busy:
                    answer = worker.receive() if worker.pipe in ready else worker.check()
                    if isinstance(answer, Printed):
                        yield answer
                    elif answer is not None:
                        answers[worker.number] = answer
                        if isinstance(answer, BotFailure):
                            numbers = iter(())
                            worker.end()
                        worker.assign(next(numbers, 0))
            if isinstance(outcome := answers.pop(due), BotFailure):
                raise outcome
            yield outcome


class Worker:
    """The parent's hold on one process, which plays one deal at a time."""

    def __init__(self, duel: Duel, patience: float) -> None:
        self.duel, self.patience = duel, patience
        self.number, self.calls, self.waited, self.looked = 0, 0, 0.0, time.monotonic()
        self.mark = _SPAWN.RawValue(_Mark)
        self.pipe, theirs = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=_work, args=(duel, theirs, self.mark))
        with theirs, _starting():
            self.process.start()

    def assign(self, number: int) -> None:
        """0 leaves it idle."""
        self.number = number
        if number:
            with suppress(OSError):  # It has died, which the next look at it will tell.
                self.pipe.send(number)

    def play(self, number: int) -> Iterator[Outcome | Printed | BotFailure]:
        """For a worker on its own. The last answer is the deal's."""
        self.assign(number)
        answer = None
        while answer is None or isinstance(answer, Printed):
            if (answer := self.receive() if self.pipe.poll(_TICK) else self.check()) is not None:
                yield answer

    def receive(self) -> Outcome | Printed | BotFailure:
        try:
            answer: Outcome | Printed | BotFailure = self.pipe.recv()
        except (EOFError, OSError):
            self.process.join(1)
            return self._death()
        return answer

    def check(self) -> BotFailure | None:
        """Whether it has died or hung."""
        if not self.process.is_alive():
            return None if self.pipe.poll() else self._death()
        now = time.monotonic()
        # A long gap means that we were suspended too, which is no fault of the bot's.
        gap, self.looked = min(now - self.looked, 1.0), now
        self.waited = self.waited + gap if self.calls and self.calls == self.mark.calls else 0.0
        self.calls = self.mark.calls
        if self.waited > self.patience:
            return self.mark.blame(self.duel, f"gave no answer in {self.patience:g} seconds")
        return None

    def end(self) -> None:
        if not self.pipe.closed:
            assert self.process.pid is not None
            self.process.kill()
            _kill_group(self.process.pid)
            self.process.join()
            self.pipe.close()

    def _death(self) -> BotFailure:
        code = self.process.exitcode
        how = "its pipe closed" if code is None else f"exit code {code}" if code >= 0 else f"signal {-code}"
        return self.mark.blame(self.duel, f"its process ended ({how})")


@contextmanager
def _starting() -> Iterator[None]:
    """Set what a worker must inherit, since it would be too late to set it there."""
    with ExitStack() as stack:
        # The order of a set of cards must be the same in every worker.
        if "PYTHONHASHSEED" not in os.environ:
            os.environ["PYTHONHASHSEED"] = "0"
            stack.callback(os.environ.pop, "PYTHONHASHSEED")
        if sys.platform != "win32":
            # Hold Ctrl+C back while it starts. The tracker goes first, because starting it lifts the hold.
            resource_tracker.ensure_running()
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _work(duel: Duel, pipe: Connection, mark: _Mark) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()  # A group of its own, so that whatever a bot starts ends with it.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with tempfile.TemporaryFile("a+b", buffering=0) as output, suppress(EOFError, OSError, KeyboardInterrupt):
        # The descriptor itself, to catch compiled code too.
        os.dup2(output.fileno(), 1)
        told: set[int] = set()

        def report_output() -> None:
            with suppress(AttributeError, ValueError):  # The bot has closed or replaced it.
                sys.stdout.flush()
            if os.fstat(output.fileno()).st_size:
                output.seek(0)
                text = excerpt(output.read(200).decode(errors="replace").strip().partition("\n")[0].strip())
                output.truncate(0)
                if mark.side not in told:
                    told.add(mark.side)
                    cause = f"printed “{text}”. Its standard output is dropped: print to sys.stderr"
                    pipe.send(Printed(mark.blame(duel, cause)))

        def watch(side: int, number: int | None) -> None:
            report_output()
            mark.side, mark.number, mark.calls = side, number or 0, mark.calls + 1

        while True:
            answer: Outcome | BotFailure
            try:
                (answer,) = play_deals(duel, [pipe.recv()], watch)
                report_output()
            except BotFailure as failure:
                answer = failure
            pipe.send(answer)


def _end_with_parent() -> None:
    """For a parent that is killed outright, and so cannot end its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    _kill_group(os.getpid())
    os._exit(1)


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
