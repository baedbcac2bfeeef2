"""The arena on a Dask cluster. Private."""

from __future__ import annotations

import asyncio
import logging
import multiprocessing
import threading
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from coinche.arena.duel import Duel
from coinche.arena.entrants import BotFailure
from coinche.arena.processes import PATIENCE, Printed, Worker
from coinche.arena.standings import Outcome
from coinche.game.refusals import excerpt

_DEALS_A_TASK = 10
_TASKS_AHEAD = 2000
"""Enough for hundreds of workers, yet a run of any length fits in memory."""
_CONNECT_SECONDS = 10
_starting = threading.Lock()
_lane = threading.local()
"""The process that one thread of a Dask worker plays in, and the run that it was started for."""


class NoCluster(Exception):
    """The cluster cannot be used. The message says why."""


def play_on_cluster(
    duel: Duel, deals: int, address: str, stopped: Callable[[], bool]
) -> Generator[Outcome | Printed, None, None]:
    """As `play_in_pool`. The scheduler gives a dead worker's deals to another, and they come out the same."""
    try:
        import distributed
    except ModuleNotFoundError:
        raise NoCluster("--scheduler needs Coinche's extra `cluster`, as in: pip install '.[cluster]'") from None
    dask: Any = distributed
    # Its log tells of troubles that it gets over, and repeats our one line of error at length.
    logging.disable(logging.ERROR)
    if not address.strip():
        raise NoCluster("--scheduler needs an address, as in tcp://127.0.0.1:8786")

    async def knock() -> None:
        await (await dask.comm.connect(address, timeout=_CONNECT_SECONDS)).close()

    try:
        # A client that fails to connect hangs as it is collected.
        asyncio.run(knock())
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NoCluster(f"No Dask scheduler answers at “{excerpt(address)}”: {error}") from error
    with client:
        if not client.nthreads():
            with suppress(TimeoutError):
                client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        if not client.nthreads():
            raise NoCluster("The cluster has no worker: start one with `dask worker ADDRESS`")
        parts = (range(n, min(n + _DEALS_A_TASK, deals + 1)) for n in range(1, deals + 1, _DEALS_A_TASK))
        submit = partial(client.submit, _play, duel, client.id, pure=False)
        tasks = ((part, submit(part)) for part in parts)
        pending, retried = deque(islice(tasks, _TASKS_AHEAD)), range(0)
        while pending and not stopped():
            try:
                answers = pending[0][1].result(timeout=0.1)
            except TimeoutError:
                continue
            except Exception as error:
                raise NoCluster(f"The cluster failed: {error}") from error
            if isinstance(failure := answers[-1], BotFailure):
                # Whatever stops a worker may end its child first. A bot that is at fault fails again.
                if pending[0][0] == retried:
                    raise failure
                retried = pending[0][0]
                pending[0] = retried, submit(retried)
                continue
            yield from (answer for answer in answers if not isinstance(answer, BotFailure))
            pending.popleft()
            pending.extend(islice(tasks, 1))


def _play(duel: Duel, run: str, numbers: range) -> list[Outcome | Printed | BotFailure]:
    """In a process apart, as in a local run. Dask's own threads would draw from the bots' random generators."""
    if getattr(_lane, "run", None) != run:
        if hasattr(_lane, "worker"):
            _lane.worker.end()
        with _starting:
            # A daemon may have no children, lest they outlive it. Ours end with their parent.
            multiprocessing.current_process().daemon = False
            _lane.run, _lane.worker = run, Worker(duel, PATIENCE)
    answers: list[Outcome | Printed | BotFailure] = []
    for number in numbers:
        answers += _lane.worker.play(number)
        if isinstance(answers[-1], BotFailure):
            _lane.run = None
            break
    return answers
