"""Simulated players for the load benchmark: real sockets on loopback, and actions at a fixed rate."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from time import perf_counter
from typing import Any, Protocol

from benchmarks.clients import Http, Refused
from benchmarks.pages import Page, PollingPage

_A_DEAL, _DEALS = 44, 12
"""The actions of a deal, roughly, and the deals of a usual match."""
_GIVE_UP = 10.0
"""Seconds after a run's end. What is unanswered then counts as infinitely slow."""


class Actor(Protocol):
    async def act(self) -> float:
        """Do one thing, and say when all who should hear of it had."""


class Table:
    """Four people. When their match ends, half such parties play a rematch, and the others open a new table."""

    def __init__(self, port: int, seed: int, kind: type[Page] = Page) -> None:
        self.pages = [kind(port, f"Player {seat}") for seat in "SENW"]
        self.matches, self._draw, self._usual = 0, Random(seed), kind.USUAL_MATCH

    @property
    def deal(self) -> int:
        return int(self.pages[0].view["deal"])

    @property
    def cards(self) -> int:
        """How many are still to be played in this deal."""
        return sum(len(page.view["hand"]) for page in self.pages)

    async def open(self, rules: object) -> None:
        """With the fewest requests, to be ready for a run."""
        table = None
        while not table:
            try:
                table = await self.pages[0].open_table(rules)
            except Refused as refusal:
                # Seating a crowd this quickly can overload the server for a moment.
                if not str(refusal).startswith("503"):
                    raise
                await asyncio.sleep(0.3)
        await asyncio.gather(*(page.sit(table, seat) for page, seat in zip(self.pages, "SENW", strict=True)))
        await self._hear_of(max(page.view["version"] for page in self.pages))
        for page in self.pages:
            page.http.close()

    async def gather(self, table: str) -> None:
        """As people do it: each follows the table's link."""
        for page, seat in zip(self.pages, "SENW", strict=True):
            await page.follow_link(table, seat)
        await self._hear_of(self.pages[-1].view["version"])

    async def act(self) -> float:
        pages = self.pages
        actor = next(page for page in pages if page.view["legal"] and page.view["turn"] in (None, page.view["seat"]))
        in_deal = actor.view["turn"]
        await self._hear_of(await actor.act(self._choose(actor.view)))
        heard = perf_counter()
        if in_deal and not actor.view["turn"]:
            await asyncio.gather(*(page.read_scoreboard() for page in pages))
        if actor.view["winner"]:
            self.matches += 1
            await asyncio.gather(*(page.read_rating() for page in pages))
            await self._play_again()
        return heard

    async def _play_again(self) -> None:
        table = None
        if self._draw.random() < 0.5:
            # If the server is full, they stay at the table that they have.
            with suppress(Refused):
                table = await self.pages[0].open_table(self._usual)
        if table:
            return await self.gather(table)
        return await self._hear_of(max(await asyncio.gather(*(page.ask_rematch() for page in self.pages))))

    async def _hear_of(self, version: int) -> None:
        for page in self.pages:
            await page.hear_of(version)

    def _choose(self, view: Any) -> str:
        if view["phase"] != "auction":
            return str(self._draw.choice(view["legal"]))
        # No deal is passed out, so a match has a known number of them.
        passes = 0.75 if view["contract"] else 0.4 if len(view["calls"]) < 3 else 0
        return "pass" if self._draw.random() < passes else str(view["legal"][:5][-1])


async def seat(port: int, wanted: int, actions: int, kind: type[Page] = Page) -> list[Table]:
    """Tables at all points of a match, so that deals and matches end at their real rate during the next `actions`.

    Only those whose match will end by then play all its earlier deals. The others stay in their first.
    """

    async def begin(table: Table, left: int) -> None:
        ends = left < actions
        # The old release does no more at the end of a long match than of a short one.
        await table.open({"target": 1} if ends and kind is PollingPage else kind.USUAL_MATCH)
        while ends and kind is Page and table.deal < _DEALS - left // _A_DEAL:
            await table.act()
        for _ in range(0 if ends else _A_DEAL - 1 - left % _A_DEAL):
            await table.act()
        while ends and table.cards > 1 + left % _A_DEAL:
            await table.act()

    tables, step = [Table(port, seed, kind) for seed in range(wanted)], 205
    # The step is prime to a match's length, so any number of tables are spread evenly over it.
    jobs = {table: n * step % (_A_DEAL * _DEALS) for n, table in enumerate(tables)}
    await a_few_at_once([partial(begin, table, left) for table, left in sorted(jobs.items(), key=lambda job: job[1])])
    return tables


class Echo:
    """The same four sockets on a bare server: an action is one message of a view's size, there and back."""

    def __init__(self, http: Http) -> None:
        self._http, self._answers = http, asyncio.Queue[object]()

    async def open(self) -> None:
        self._sockets = [await self._http.socket("/", self._answers.put_nowait) for _ in range(4)]

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def act(self) -> float:
        self._sockets[0].send("x" * 2500)
        await self._answers.get()
        return perf_counter()


async def a_few_at_once(jobs: Sequence[Callable[[], Awaitable[object]]]) -> None:
    waiting = iter(jobs)

    async def work() -> None:
        for job in waiting:
            await job()

    await asyncio.gather(*(work() for _ in range(64)))


async def drive(actors: Sequence[Actor], every: float, seconds: float) -> list[float]:
    """Each acts once in `every` seconds. A delay runs from when the action was due, so a slow server hides none."""
    start, rounds = perf_counter() + 0.2, int(seconds / every)
    delays, draw = list[float](), Random(0)

    async def keep_time(actor: Actor, offset: float) -> None:
        for number in range(rounds):
            # By chance, so that actions come in bunches as real ones do.
            due = start + offset + every * (number + draw.random() / 2)
            await asyncio.sleep(due - perf_counter())
            # A timer may also ring a little early.
            sent = min(due, perf_counter())
            delays.append(await actor.act() - sent)

    offsets = draw.sample(range(len(actors)), len(actors))
    tasks = [asyncio.create_task(keep_time(a, every * n / len(actors))) for a, n in zip(actors, offsets, strict=True)]
    done, late = await asyncio.wait(tasks, timeout=seconds + every + _GIVE_UP)
    for task in late:
        task.cancel()
    if errors := [error for task in done if (error := task.exception())]:
        print(f"  {len(errors)} tables stopped, the first with: {errors[0]!r}")
    return sorted(delays) + [float("inf")] * (rounds * len(actors) - len(delays))
