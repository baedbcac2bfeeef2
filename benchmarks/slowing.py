"""A slower processor for a whole browser. DevTools' own throttling leaves workers at full speed."""

from __future__ import annotations

import multiprocessing
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.synchronize import Event

RUN_SECONDS = 0.01
"""Each stop costs the processes some time to wake. With runs of 2 ms, that made a factor of 4 up to 5."""


def _stutter(group: int, factor: float, begun: Event, ended: Event) -> None:
    parent = os.getppid()
    begun.set()
    running = stopped = 0.0
    with suppress(ProcessLookupError):
        while not ended.is_set() and os.getppid() == parent:
            start = time.perf_counter()
            time.sleep(RUN_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            stop = time.perf_counter()
            # A sleep may overrun, so the stop makes up for what really happened.
            running += stop - start
            time.sleep(max(0, (factor - 1) * running - stopped))
            os.killpg(group, signal.SIGCONT)
            stopped += time.perf_counter() - stop


@contextmanager
def slowed(leader: int, factor: float) -> Iterator[None]:
    """Lets the group of processes that this one leads run only for 10 ms at a time, and for 1/factor of the time."""
    if os.getpgid(leader) != leader:
        raise ValueError("The browser must lead a group of processes of its own")
    context = multiprocessing.get_context("spawn")
    begun, ended = context.Event(), context.Event()
    process = context.Process(target=_stutter, args=(leader, factor, begun, ended))
    process.start()
    begun.wait()
    try:
        yield
    finally:
        ended.set()
        process.join()
        with suppress(ProcessLookupError):
            os.killpg(leader, signal.SIGCONT)
