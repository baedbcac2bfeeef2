"""Playing a duel's deals in worker processes, and naming the bot that crashes, hangs or prints. Private."""

from __future__ import annotations

import os
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import wait
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from typing import IO, NamedTuple

from coinche.arena.duel import Duel, play_deals
from coinche.arena.entrants import BotFailure
from coinche.arena.standings import Outcome
from coinche.game.refusals import excerpt
from coinche.workers.open_files import allow_many_files
from coinche.workers.pool import Pool
from coinche.workers.worker import WorkerFailure, report_progress

MAX_WORKERS = 256
PATIENCE = 120.0
"""The seconds that one call to a bot may take, a first compile included."""
_DEALS_AHEAD = 50
"""How many deals are queued for each worker, so that one slow deal leaves no worker idle."""

# These two are set in a worker only.
_output: IO[bytes]
_failure: BotFailure | None = None


class Printed(NamedTuple):
    """A bot wrote to standard output. That is dropped, and play goes on."""

    complaint: BotFailure


def play_in_pool(
    duel: Duel, deals: int, workers: int, stopped: Callable[[], bool] = lambda: False, patience: float = PATIENCE
) -> Generator[Outcome | Printed, None, None]:
    """Yield the outcomes of deals 1 to `deals`, until `stopped`. Closing the generator ends the workers."""
    with closing(new_pool(min(workers, deals), patience)) as pool:
        yield from play_on(pool, duel, range(1, deals + 1), stopped)


def new_pool(workers: int, patience: float = PATIENCE) -> Pool:
    allow_many_files()
    pool = Pool(workers, _catch_output, patience, ends_children=True)
    pool.warm(workers)
    return pool


def play_on(
    pool: Pool, duel: Duel, numbers: range, stopped: Callable[[], bool] = lambda: False
) -> Iterator[Outcome | Printed]:
    """Outcomes and failures come in the order of the deals, so they never depend on which worker was quicker."""
    jobs = (pool.submit(partial(_play, duel, number)) for number in numbers)
    pending = deque(islice(jobs, _DEALS_AHEAD * pool.size))
    while pending and not stopped():
        if wait([pending[0]], timeout=0.05).done:
            try:
                yield from pending.popleft().result()
            except WorkerFailure as failure:
                side, number = failure.progress
                raise BotFailure(duel.bots[side], number or None, str(failure)) from None
            pending.extend(islice(jobs, 1))


def _catch_output() -> None:
    """Send the descriptor of standard output to a file, which catches what compiled code prints too."""
    global _output
    _output = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
    os.dup2(_output.fileno(), 1)


def _play(duel: Duel, number: int) -> list[Outcome | Printed]:
    global _failure
    printed: dict[int, Printed] = {}
    running: tuple[int, int | None] = (0, None)

    def watch(side: int, number: int | None) -> None:
        nonlocal running
        if (line := _take_output()) is not None:
            cause = f"printed “{line}”. Its standard output is dropped: print to sys.stderr"
            printed.setdefault(running[0], Printed(BotFailure(duel.bots[running[0]], running[1], cause)))
        running = side, number
        report_progress(side, number or 0)

    # After a failure no bot runs again, so what the failing one last wrote to standard error stays last.
    if _failure:
        raise _failure
    try:
        outcomes = play_deals(duel, [number], watch)
    except BotFailure as failure:
        _failure = failure
        raise
    watch(*running)
    return [*printed.values(), *outcomes]


def _take_output() -> str | None:
    """The first line of what was printed since the last call, if anything was."""
    with suppress(AttributeError, ValueError):  # The bot has closed or replaced `sys.stdout`.
        sys.stdout.flush()
    if not os.fstat(_output.fileno()).st_size:
        return None
    _output.seek(0)
    text = _output.read(200).decode(errors="replace")
    _output.truncate(0)
    return excerpt(text.strip().partition("\n")[0].strip())
