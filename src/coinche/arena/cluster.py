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
from coinche.arena.processes import Printed, new_pool, play_on
from coinche.arena.standings import Outcome
from coinche.game.refusals import excerpt

_DEALS_A_TASK = 10
_TASKS_AHEAD = 2000
"""This many tasks keep hundreds of workers busy, and a run of any length still fits in memory."""
_CONNECT_SECONDS = 10
_thread = threading.local()
"""For each thread of a Dask worker, its pool of one process and the run that it was started for."""


class NoCluster(Exception):
    """The cluster cannot be used. The message says why."""


def play_on_cluster(
    duel: Duel, deals: int, address: str, stopped: Callable[[], bool]
) -> Generator[Outcome | Printed, None, None]:
    """Yield what `play_in_pool` would. The scheduler gives a dead worker's deals to another, with the same outcomes."""
    try:
        import distributed
    except ModuleNotFoundError:
        raise NoCluster("--scheduler needs Coinche's extra `cluster`, as in: pip install '.[cluster]'") from None
    dask: Any = distributed
    # Dask logs troubles that it recovers from, and would repeat our one line of error at length.
    logging.disable(logging.ERROR)
    if not address.strip():
        raise NoCluster("--scheduler needs an address, as in tcp://127.0.0.1:8786")

    async def check_address() -> None:
        await (await dask.comm.connect(address, timeout=_CONNECT_SECONDS)).close()

    try:
        # The address is tried first, because a Client that fails to connect hangs when it is garbage collected.
        asyncio.run(check_address())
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
            if isinstance(answers, BotFailure):
                # Stopping a Dask worker may kill its bots first, so a bot is blamed only if it fails twice.
                if pending[0][0] == retried:
                    raise answers
                retried = pending[0][0]
                pending[0] = retried, submit(retried)
                continue
            yield from answers
            pending.popleft()
            pending.extend(islice(tasks, 1))


def _play(duel: Duel, run: str, numbers: range) -> list[Outcome | Printed] | BotFailure:
    """A Dask task. It plays in a process apart, or Dask's own threads would draw from the bots' random generators."""
    if getattr(_thread, "run", None) != run:
        if hasattr(_thread, "pool"):
            _thread.pool.close()
        # Python lets no daemon have children, since they could outlive it. Ours end with their parent.
        multiprocessing.current_process().daemon = False
        _thread.run, _thread.pool = run, new_pool(1)
    try:
        return list(play_on(_thread.pool, duel, numbers))
    except BotFailure as failure:
        _thread.run = None
        _thread.pool.close()
        return failure
