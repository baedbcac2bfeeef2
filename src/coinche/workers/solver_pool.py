"""The server's kind of pool. In threads, the same work would take the GIL from every table."""

from __future__ import annotations

import asyncio
import ctypes
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from coinche.solver import warmup
from coinche.workers.pool import Pool
from coinche.workers.worker import WorkerFailure

T = TypeVar("T")

LOWEST_PRIORITY = 19
_LOADING_NICENESS = 5
"""Every worker waits for the one that compiles the solver, so none may be starved while it loads."""
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class SolverPool(Pool):
    """Workers at a low priority that have loaded the solver. More are started as jobs queue."""

    def __init__(self, size: int, niceness: int, patience: float) -> None:
        super().__init__(size, partial(_load_solver, niceness), patience)
        self.busy = 0
        """How many jobs are under way or waiting."""

    async def run(self, work: Callable[[], T]) -> T:
        """Give what `work` returns, or raise `WorkerFailure`."""
        self.busy += 1
        try:
            self.warm(self.busy)
            # Loading has no time limit, so the wait for a worker needs one of its own.
            async with asyncio.timeout(2 * self.patience):
                return await asyncio.wrap_future(self.submit(partial(_hiding_messages, work)))
        except WorkerFailure:
            raise
        except Exception as error:  # The wait was too long, or the job could not be pickled.
            raise WorkerFailure(type(error).__name__) from None
        finally:
            self.busy -= 1


def _load_solver(niceness: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL_PRIORITY_CLASS)  # -1 is ourselves.
        warmup.prepare()
    else:
        os.nice(min(niceness, _LOADING_NICENESS))
        warmup.prepare()
        os.nice(max(0, niceness - _LOADING_NICENESS))
    if sys.platform == "linux" and niceness >= LOWEST_PRIORITY:
        # Niceness alone would still leave it an eighth of a core that an expert is thinking on.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _hiding_messages(work: Callable[[], T]) -> T:
    """Run `work`. Only an error's kind and place leave the worker, since its message could quote a hand."""
    try:
        return work()
    except BaseException as error:
        raise WorkerFailure(f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}") from None
