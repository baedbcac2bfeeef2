"""One process of a pool. Pebble starts it, and carries jobs to it and their results or errors back."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, MutableSequence
from concurrent.futures import BrokenExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

T = TypeVar("T")

_VARIABLES = {
    "PYTHONHASHSEED": "0",  # A set of cards must have the same order in every worker.
    "PYTHONSAFEPATH": "coinche",  # No file in the current folder may shadow a module. Any value turns this on.
    # Python's resource tracker frees Pebble's locks if a signal ends us, and need not say so.
    "PYTHONWARNINGS": "ignore::UserWarning:multiprocessing.resource_tracker",
}
_starting = threading.Lock()
_progress: MutableSequence[int] = [0, 0, 0]
"""How many reports were made, then the last one. A worker's is in shared memory, so it can be read after a crash."""


class WorkerFailure(Exception):
    """A job got no result. `progress` is what its worker last gave to `report_progress`."""

    def __init__(self, cause: str, progress: tuple[int, ...] = (0, 0)) -> None:
        super().__init__(cause)
        self.progress = progress


def report_progress(first: int, second: int) -> None:
    """Called by a job to say where it has got to. Its time limit then starts again."""
    _progress[:] = [_progress[0] + 1, first, second]


class Worker:
    """A process that runs one job at a time. With `ends_children`, whatever it starts ends with it.

    Each has a Pebble pool to itself, because such a pool cannot grow, and breaks as a whole if an idle process dies.
    """

    def __init__(self, ends_children: bool) -> None:
        self._ends_children, context = ends_children, _SingleProcessContext()
        self._progress = context.RawArray("q", len(_progress))
        self._pebble = ProcessPool(1, initializer=_set_up, initargs=(self._progress, ends_children), context=context)
        with _starting, _inherited_settings():
            self._pebble.schedule(int)  # Pebble starts the process at its first job.
        self._process = context.processes[0]

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def run(self, work: Callable[[], T], patience: float) -> T:
        """Give what `work` returns or raises there. The worker is killed if it is silent for `patience` seconds."""
        if self._pebble.active:
            job, silence, reports = self._pebble.schedule(work), 0, self._progress[0]
            # Pebble's own time limit never starts if the process is frozen before it takes the job.
            # Counting the waits, and not reading a clock, leaves out any time that we were suspended too.
            while self.alive and not wait([job], timeout=1).done:
                silence, reports = silence + 1 if reports == self._progress[0] else 0, self._progress[0]
                if silence >= patience:
                    self.kill()
                    raise WorkerFailure(f"gave no answer in {patience:g} seconds", tuple(self._progress[1:]))
            if job.done() and not isinstance(job.exception(), ProcessExpired | BrokenExecutor):
                return job.result()
        self.kill()
        code = self._process.exitcode or 0
        how = f"exit code {code}" if code >= 0 else f"signal {-code}"
        raise WorkerFailure(f"its process ended ({how})", tuple(self._progress[1:]))

    def kill(self) -> None:
        """End the process at once. Any thread may call this."""
        self._process.kill()
        if self._ends_children and self._process.pid:
            self._ends_children = False  # Later, the same number may belong to another group.
            _kill_group(self._process.pid)
        self._process.join()

    def close(self) -> None:
        """End the process and Pebble's threads, which can take a fifth of a second."""
        self.kill()
        self._pebble.stop()  # type: ignore[no-untyped-call]
        self._pebble.join()


class _SingleProcessContext(SpawnContext):
    """Gives Pebble one process and no more, and lets us keep hold of it."""

    def __init__(self) -> None:
        self.processes: list[SpawnProcess] = []

    def Process(self, **options: Any) -> SpawnProcess:  # type: ignore[override]
        if self.processes:
            raise ChildProcessError("Our pool replaces a dead worker, so Pebble must not")
        self.processes.append(SpawnProcess(**options))
        return self.processes[0]


@contextmanager
def _inherited_settings() -> Iterator[None]:
    """Set what a new process must inherit, because it needs them before any code of ours runs in it."""
    with ExitStack() as stack:
        for name in _VARIABLES.keys() - os.environ.keys():
            os.environ[name] = _VARIABLES[name]
            stack.callback(os.environ.pop, name)
        if sys.platform != "win32":
            # Ctrl+C is blocked until Pebble ignores it. Starting the tracker would unblock it, so that comes first.
            resource_tracker.ensure_running()
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _set_up(progress: MutableSequence[int], ends_children: bool) -> None:
    global _progress
    _progress = progress
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Pebble's handler cannot run while compiled code does.
    if os.environ["PYTHONSAFEPATH"] == _VARIABLES["PYTHONSAFEPATH"]:
        del os.environ["PYTHONSAFEPATH"]  # A script that a bot starts may import the files beside it.
    if ends_children and sys.platform != "win32":
        os.setsid()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot end its workers, so each watches for that."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    _kill_group(os.getpid())
    os._exit(1)


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
