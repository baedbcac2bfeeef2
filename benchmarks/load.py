"""Matches over real sockets at a fixed rate, on each database. Name the parts to run; by default, all of them."""

from __future__ import annotations

import argparse
import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from statistics import median
from time import perf_counter, time
from typing import Any

import uvloop
from sqlalchemy import select

from benchmarks.clients import Http, Refused
from benchmarks.crowd import Echo, Table, a_few_at_once, seat
from benchmarks.growth import growth
from benchmarks.measuring import EVERY, Figures, meanwhile, measure, on_a_timer, spread
from benchmarks.pages import Page, PollingPage
from benchmarks.rounds import concours
from benchmarks.serving import EARLIER, Databases, Running, coinche, databases_of, serving, serving_earlier
from coinche import Rules
from coinche.arena.duplicate import deals, play_out
from coinche.bots import create
from coinche.records.record import DealRecord, Record
from coinche.server.runtime.limits import Limits
from coinche.solver import warmup
from coinche.store.database import is_postgres, open_database
from coinche.store.schema.tables import logs
from coinche.workers.open_files import allow_many_files

_RUNS = 3
_SETTLING = 3.0
"""Seconds in which the server gets over the seating, which is far quicker than any real one."""
_RETRY = 5.0
"""Seconds after which someone who was refused a table asks again."""


async def _seated(server: Running, wanted: int, seconds: float, kind: type[Page] = Page) -> list[Table]:
    # The first page starts the process in which experts think.
    await kind(server.port, "").load()
    tables = await seat(server.port, wanted, int(seconds / EVERY), kind)
    await asyncio.sleep(_SETTLING)
    return tables


async def _play(title: str, tables: Sequence[Table], seconds: float, server: Running, databases: Databases) -> Figures:
    pages, early = [page for table in tables for page in table.pages], sum(table.matches for table in tables)
    async with meanwhile(on_a_timer(s, n, page.poll) for n, page in enumerate(pages) if (s := page.POLL_SECONDS)):
        figures = await measure(title, tables, seconds, server.family, databases.server)
    print(f"  {sum(table.matches for table in tables) - early} matches ended", flush=True)
    return figures


async def cost(databases: Databases, seconds: float) -> None:
    """An action at 500 tables, beside the same at an earlier commit and a bare echo."""
    with serving(["benchmarks.serving"]) as server:
        echoes = [Echo(Http(server.port)) for _ in range(500)]
        await a_few_at_once([echo.open for echo in echoes])
        bare = await measure("bare echo on 2,000 sockets", echoes, 10, server.family, None)
        await a_few_at_once([echo.close for echo in echoes])
    with serving_earlier(databases.create()) as server:
        tables = await _seated(server, 500, seconds, PollingPage)
        earlier = await _play(f"500 tables at {EARLIER}", tables, seconds, server, databases)
    with serving(coinche(databases.create())) as server:
        ours = await _play("500 tables", await _seated(server, 500, seconds), seconds, server, databases)
    print(f"as a ratio to {EARLIER}: processor {ours.cost / earlier.cost:.2f}, bytes {ours.bytes / earlier.bytes:.2f}")
    print(f"as a ratio to the echo: processor {ours.cost / bare.cost:.1f}")


async def crowd(databases: Databases, seconds: float) -> None:
    with serving(coinche(databases.create())) as server:
        await _play("2,000 tables", await _seated(server, 2000, seconds), seconds, server, databases)


async def experts(databases: Databases, seconds: float) -> None:
    """500 tables beside twenty of four experts, and two people who ask for one review after another."""
    done, club = Counter[str](), create("club")
    played = (play_out(deal, club, club) for deal in deals(Rules(), range(100_000)))
    records = iter([Record(Rules(), {}, (DealRecord.of(next(played)),)) for _ in range(int(_RUNS * seconds) + 20)])

    def count_move(message: Any) -> None:
        done["actions"] += bool(message and "changed" in message)

    async def review() -> None:
        for record in records:
            source = (await http.request("POST", "/page/records", record.to_json()))["source"]
            while (await http.request("POST", f"/page/reviews/{source}/deals/1/verdicts"))["state"] != "done":  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            done["reviews"] += 1
        raise RuntimeError("the deals to review have run out")

    with serving(coinche(databases.create())) as server:
        http, tables = Http(server.port), await _seated(server, 500, _RUNS * seconds)
        for _ in range(20):
            body = {"bots": dict.fromkeys("SENW", "expert"), "rules": {"target": 100_000}}
            table = (await http.request("POST", "/api/tables", body))["id"]
            (await http.socket(f"/api/tables/{table}/live", count_move)).send({"token": None, "patches": True})
        async with meanwhile([review(), review()]):
            await asyncio.sleep(2 * _SETTLING)
            for _ in range(_RUNS):
                done.clear()
                await _play("500 tables beside experts and reviews", tables, seconds, server, databases)
                print(f"  the experts acted {done['actions']} times, and {done['reviews']} reviews were finished")


async def twice(databases: Databases, seconds: float) -> None:
    """As many tables as a node takes by default, while as many parties again keep asking for one."""
    most = Limits().live_tables
    with serving(coinche(databases.create())) as server:
        await _besiege(server, databases, await _seated(server, most, seconds), most, seconds, EVERY)


async def _besiege(
    server: Running, databases: Databases, tables: list[Table], parties: int, seconds: float, every: float
) -> None:
    """The parties arrive over the first half of the run. Each that is let in plays at the same pace as the others."""
    refusals, admitted = list[float](), list[Table]()

    async def arrive(number: int) -> None:
        table = Table(server.port, number)
        await asyncio.sleep(number / parties * seconds / 2)
        await table.pages[0].load()
        while True:
            start = perf_counter()
            with suppress(Refused):
                opened = await table.pages[0].open_table(Page.USUAL_MATCH)
                break
            refusals.append(perf_counter() - start)
            await asyncio.sleep(_RETRY)
        admitted.append(table)
        await table.gather(opened)
        await on_a_timer(every, number, table.act)

    async with meanwhile(map(arrive, range(parties))):
        await measure(f"{len(tables):,} tables in play", tables, seconds, server.family, databases.server, every)
    print(f"  of {parties:,} more parties, {len(admitted)} were let in")
    print(f"  {len(refusals):,} refusals: {spread(refusals or [0])}")


async def failover(databases: Databases, _: float) -> None:
    """A node dies with 500 tables of bots. The other has never heard of them."""
    if not is_postgres(url := databases.create()):
        return print("there is only one node")
    engine = open_database(url)

    def deadlines() -> set[tuple[str, float]]:
        with engine.connect() as connection:
            return {(table_id, due) for table_id, due in connection.execute(select(logs.c.id, logs.c.deadline)) if due}

    with serving(coinche(url), lifted=("LAG_MILLISECONDS",)) as dying, serving(coinche(url)):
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
    parts = {part.__name__: part for part in (cost, crowd, experts, concours, twice, growth, failover)}
    kinds = ("sqlite", "postgresql")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--database", choices=kinds)
    parser.add_argument("--seconds", type=int, default=30, help="of each run")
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
