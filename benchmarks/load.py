"""Whole matches over real sockets at a fixed rate, on each database. Name the parts to run; by default, all of them."""

from __future__ import annotations

import argparse
import asyncio
import gc
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from statistics import median
from time import process_time, time
from typing import NamedTuple

import uvloop
from sqlalchemy import select

from benchmarks.clients import Http, Refused
from benchmarks.crowd import Actor, Echo, Table, a_few_at_once, drive
from benchmarks.growth import growth
from benchmarks.serving import Databases, Family, coinche, databases_of, serving
from coinche import Rules
from coinche.arena.duplicate import deals, play_out
from coinche.bots import create
from coinche.records.record import DealRecord, Record
from coinche.server.runtime.limits import Limits
from coinche.solver import warmup
from coinche.store.database import is_postgres, open_database
from coinche.store.schema.tables import logs
from coinche.workers.open_files import allow_many_files

_EVERY = 2.0
"""Seconds between a table's actions, so 500 tables make 250 a second."""
_TARGET = 300
"""Points. A match is then about two deals, so some end within a run."""
_A_MATCH = 76
"""Actions, roughly."""
_BROKEN = 1.0
"""Seconds of p99 at which the climb ends."""


class Figures(NamedTuple):
    p99: float
    cost: float
    """The server's processor seconds for each action."""


async def _measure(
    title: str, actors: Sequence[Actor], seconds: float, server: Family, database: Family | None
) -> Figures:
    families = {"server": server} | ({"database": database} if database else {})
    # The generator's own pauses would count against the server.
    gc.collect()
    gc.disable()
    before, ours = {name: family.seconds() for name, family in families.items()}, process_time()
    delays = await drive(actors, _EVERY, seconds)
    ours = (process_time() - ours) / len(delays)
    costs = {name: (family.seconds() - before[name]) / len(delays) for name, family in families.items()}
    gc.enable()
    p99 = delays[int(0.99 * len(delays))]
    times = f"median {1000 * median(delays):.1f} ms, p99 {1000 * p99:.1f} ms, worst {1000 * delays[-1]:.0f} ms"
    used = (f"{name} {1000 * costs[name]:.2f} ms, {family.megabytes():.0f} MB" for name, family in families.items())
    print(f"{title}, {len(actors) / _EVERY:.0f} a second: {times}")
    print(f"  processor for each, and memory: {'; '.join(used)}; generator {1000 * ours:.2f} ms", flush=True)
    return Figures(p99, costs["server"])


async def _seat(http: Http, tables: list[Table], wanted: int, points: int = _TARGET) -> None:
    """Each new table plays on to a different point of its match, so that deals and matches end at a steady rate."""

    async def begin(seed: int) -> None:
        await (table := Table(http, seed, points)).open()
        for _ in range(seed % _A_MATCH):
            await table.act()
        tables.append(table)

    await a_few_at_once([partial(begin, seed) for seed in range(len(tables), wanted)])


@asynccontextmanager
async def _busy(http: Http) -> AsyncIterator[None]:
    """Twenty tables of four experts, and two people who ask for one review after another."""
    done = {"reviews": 0, "actions": 0}

    async def watch() -> None:
        body = {"bots": dict.fromkeys("SENW", "expert"), "rules": {"target": 100_000}}
        socket = await http.socket(f"/api/tables/{(await http.request('POST', '/api/tables', body))['id']}/live")
        socket.send({"token": None})
        while await socket.receive():
            done["actions"] += 1

    club = create("club")
    played = iter([play_out(deal, club, club) for deal in deals(Rules(), range(100))])

    async def review() -> None:
        for deal in played:
            record = Record(deal.rules, {}, (DealRecord.of(deal),))
            source = (await http.request("POST", "/page/records", record.to_json()))["source"]
            for _ in range(600):
                if (await http.request("POST", f"/page/reviews/{source}/deals/1/verdicts"))["state"] == "done":
                    done["reviews"] += 1
                    break
                await asyncio.sleep(0.5)

    tasks = [asyncio.create_task(each) for each in (*(watch() for _ in range(20)), review(), review())]
    await asyncio.sleep(10)
    done.update(reviews=0, actions=0)
    yield
    for task in tasks:
        if not task.cancel():
            task.result()
    print("  meanwhile the experts acted {actions} times, and {reviews} reviews were finished".format(**done))


async def target(databases: Databases, seconds: float) -> None:
    with serving(["benchmarks.serving"]) as server:
        echoes = [Echo(Http(server.port)) for _ in range(500)]
        await a_few_at_once([echo.open for echo in echoes])
        bare = await _measure("bare echo on 2,000 sockets", echoes, 10, server.family, None)
        await a_few_at_once([echo.close for echo in echoes])
    with serving(coinche(databases.create())) as server:
        http, tables = Http(server.port), list[Table]()
        await _seat(http, tables, 500)
        early = sum(table.matches for table in tables)
        ours = await _measure("500 tables", tables, seconds, server.family, databases.server)
        print(f"  {sum(table.matches for table in tables) - early} matches ended, and new tables took their places")
        print(f"  as a ratio to the echo: p99 {ours.p99 / bare.p99:.1f}, processor {ours.cost / bare.cost:.1f}")
        async with _busy(http):
            await _measure("500 tables beside experts and reviews", tables, seconds, server.family, databases.server)


async def climb(databases: Databases, seconds: float) -> None:
    with serving(coinche(databases.create()), lifted=("LIVE_TABLES", "SOCKETS")) as server:
        http, tables = Http(server.port), list[Table]()
        for wanted in range(750, 2001, 250):
            try:
                await _seat(http, tables, wanted)
            except Refused as refusal:
                return print(f"at {len(tables)} tables a new one is refused: {refusal}")
            figures = await _measure(f"{wanted} tables", tables, seconds / 3, server.family, databases.server)
            if figures.p99 > _BROKEN:
                break
    return None


async def full(databases: Databases, seconds: float) -> None:
    """As many tables as a node takes by default, while newcomers keep asking for more."""
    answers = Counter[str]()

    async def knock() -> None:
        while True:
            try:
                await http.request("POST", "/api/tables")
                answers["200"] += 1
            except Refused as refusal:
                answers[str(refusal)[:3]] += 1
            await asyncio.sleep(0.05)

    with serving(coinche(databases.create())) as server:
        http, tables, most = Http(server.port), list[Table](), Limits().live_tables
        await _seat(http, tables, most, points=100_000)
        knocking = asyncio.create_task(knock())
        await _measure(f"{most} tables", tables, seconds / 3, server.family, databases.server)
        knocking.cancel()
    print(f"  requests for a new table, by status: {dict(answers)}")


async def failover(databases: Databases, _: float) -> None:
    """A node dies with 500 tables of bots. The other has never heard of them."""
    if not is_postgres(url := databases.create()):
        return print("there is only one node")
    engine = open_database(url)

    def deadlines() -> set[tuple[str, float]]:
        with engine.connect() as connection:
            return {(table_id, due) for table_id, due in connection.execute(select(logs.c.id, logs.c.deadline)) if due}

    with serving(coinche(url)) as dying, serving(coinche(url)):
        body = {"bots": dict.fromkeys("SENW", "beginner"), "pace": "slow", "rules": {"target": 100_000}}
        http = Http(dying.port)
        for _number in range(500):
            await http.request("GET", f"/api/tables/{(await http.request('POST', '/api/tables', body))['id']}")
        await asyncio.sleep(10)
        dying.family.process.kill()
        killed = time()
        await asyncio.sleep(0.1)
        waiting, late = deadlines(), list[float]()
        while waiting and time() < killed + 30:
            await asyncio.sleep(0.1)
            moved = waiting - deadlines()
            waiting -= moved
            late += [time() - due for _, due in moved]
    print(f"{len(late)} tables went on, and {len(waiting)} did not")
    print(f"  the next move was {median(late):.1f} s late as a median, and at most {max(late):.1f} s")
    return engine.dispose()


def main() -> None:
    parts, kinds = {part.__name__: part for part in (target, climb, full, growth, failover)}, ("sqlite", "postgresql")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--database", choices=kinds)
    parser.add_argument("--seconds", type=int, default=60, help="of each run")
    args = parser.parse_args()
    if not set(args.parts) <= set(parts) or not 6 <= args.seconds <= 3600:
        parser.error(f"the parts are {', '.join(parts)}, and --seconds is from 6 to 3600")
    allow_many_files()
    warmup.kernel()
    for name in args.parts or parts:
        for kind in [args.database] if args.database else kinds:
            print(f"== {name}, on {kind}", flush=True)
            with databases_of(kind) as databases:
                uvloop.run(parts[name](databases, args.seconds))


if __name__ == "__main__":
    main()
