"""One timed run of the load benchmark, and what goes on beside it."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from random import Random
from statistics import median
from time import perf_counter, process_time
from typing import Any, NamedTuple

from benchmarks.clients import Traffic
from benchmarks.crowd import Actor, drive
from benchmarks.serving import Family

EVERY = 2.0
"""Seconds between a table's actions, so 2,000 tables make 1,000 a second."""


class Figures(NamedTuple):
    p99: float
    cost: float
    """The processor seconds of the server's own process, for each action."""
    bytes: float


def spread(delays: Sequence[float]) -> str:
    middle, high, worst = median(delays), p99_of(delays), max(delays)
    return f"median {1000 * middle:.1f} ms, p99 {1000 * high:.1f} ms, worst {1000 * worst:.0f} ms"


def p99_of(delays: Sequence[float]) -> float:
    return sorted(delays)[int(0.99 * len(delays))]


@contextmanager
def without_pauses() -> Iterator[None]:
    """The generator's own collections of garbage would count against the server."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def measure(
    title: str, actors: Sequence[Actor], seconds: float, server: Family, database: Family | None, every: float = EVERY
) -> Figures:
    clocks: dict[str, Callable[[], float]] = {"server": server.own_seconds}
    clocks |= {"its thinking": lambda: server.seconds() - server.own_seconds()}
    clocks |= {"database": database.seconds} if database else {}
    clocks |= {"generator": process_time}
    with without_pauses():
        before, sent = {name: clock() for name, clock in clocks.items()}, Traffic.bytes
        delays = await drive(actors, every, seconds)
        costs = {name: (clock() - before[name]) / len(delays) for name, clock in clocks.items()}
    figures = Figures(p99_of(delays), costs["server"], (Traffic.bytes - sent) / len(delays))
    used = ", ".join(f"{name} {1000 * max(0, cost):.2f} ms" for name, cost in costs.items())
    memory = " + ".join(f"{family.megabytes():.0f}" for family in (server, database) if family)
    print(f"{title}, {len(actors) / every:.0f} a second: {spread(delays)}")
    print(f"  an action: {used}; {figures.bytes:,.0f} bytes. Memory: {memory} MB", flush=True)
    return figures


@asynccontextmanager
async def meanwhile(work: Iterable[Coroutine[Any, Any, object]]) -> AsyncIterator[None]:
    """Each runs until the block ends. If one fails, so does the block."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in work]
        yield
        for task in tasks:
            task.cancel()


async def on_a_timer(seconds: float, seed: int, ask: Callable[[], Awaitable[object]]) -> None:
    """As a page's timer, which began at any moment. It stops once `ask` gives True."""
    due = perf_counter() + seconds * Random(seed).random()
    while True:
        await asyncio.sleep(due - perf_counter())
        if await ask() is True:
            return
        due = max(due + seconds, perf_counter())
