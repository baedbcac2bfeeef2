"""Whether costs grow with a match's length or the database's size. The two sides of each ratio take turns."""

from __future__ import annotations

import os
from collections.abc import Sequence
from statistics import fmean, median, quantiles
from time import perf_counter

from sqlalchemy import Engine, insert, select

from benchmarks.crowd import Table
from benchmarks.serving import Databases, coinche, serving
from coinche.store.database import lift_time_limits, open_database, writing
from coinche.store.schema import tables as schema

_DEALS = 60
_STARTS = 7
_FEW, _MANY = 10, 100_000


async def growth(databases: Databases, _: float) -> None:
    await _with_the_match(databases.create())
    await _with_the_database(databases.create(), databases.create())


async def _with_the_match(url: str) -> None:
    with serving(coinche(url)) as server:
        old = await _endless(server.port)
        while old.deal < 100:
            await _play_deal(old)
        pairs = [await _play_both(await _endless(server.port, turn), old, turn) for turn in range(_DEALS)]
    _report(f"an action in deals 100 to {99 + _DEALS}, to one in a first deal", pairs)


async def _with_the_database(*urls: str) -> None:
    for url in urls:
        with serving(coinche(url)) as server:
            for _ in range(_FEW):
                await _play_deal(await _endless(server.port))
    _multiply(urls[1], _MANY - _FEW)
    _report(f"start-up with {_MANY:,} stored tables, to {_FEW}", [[*map(_start_up, urls)] for _ in range(_STARTS)])
    with serving(coinche(urls[0])) as small, serving(coinche(urls[1])) as large:
        tables = await _endless(small.port), await _endless(large.port)
        _report("an action, likewise", [await _play_both(*tables, turn) for turn in range(_DEALS)])


async def _endless(port: int, seed: int = 0) -> Table:
    await (table := Table(port, seed)).open({"target": 100_000})
    return table


async def _play_both(one: Table, other: Table, turn: int) -> list[float]:
    """They take turns to go first, lest the order count as growth."""
    times = {table: await _play_deal(table) for table in ((other, one) if turn % 2 else (one, other))}
    return [times[one], times[other]]


async def _play_deal(table: Table) -> float:
    """The mean time of an action in it."""
    deal, times = table.deal, []
    while table.deal == deal:
        start = perf_counter()
        times.append(await table.act() - start)
    return fmean(times)


def _start_up(url: str) -> float:
    with serving(coinche(url)) as server:
        return server.started_in


def _report(title: str, pairs: Sequence[Sequence[float]]) -> None:
    low, middle, high = quantiles(later / first for first, later in pairs)
    usual = 1000 * median(first for first, _ in pairs)
    print(f"{title}: {middle:.2f} (quartiles {low:.2f} and {high:.2f}), of {usual:.1f} ms", flush=True)


def _multiply(url: str, tables: int) -> None:
    """Store so many more tables, each with the first table's rows as far as its 40th event."""
    engine = open_database(url)
    with writing(engine) as connection:
        if engine.name == "postgresql":
            lift_time_limits(connection)
        head = connection.execute(select(schema.logs)).mappings().first()
        assert head is not None
        copies = [{**head, "id": f"{number:024x}", "deadline": None} for number in range(tables)]
        connection.execute(insert(schema.logs), copies)
        for rows, last in ((schema.events, 40), (schema.snapshots, head["version"])):
            columns = [schema.logs.c.id if column.name == "log_id" else column for column in rows.c]
            copied = select(*columns).join_from(schema.logs, rows, rows.c.log_id == head["id"])
            wanted = copied.where(schema.logs.c.id.like("000000000%"), rows.c.version <= last)
            connection.execute(insert(rows).from_select(list(rows.c), wanted))
    bring_to_rest(engine)


def bring_to_rest(engine: Engine) -> None:
    """A database that grew over years is not still writing out all that was put in it."""
    if engine.name == "postgresql":
        with engine.connect() as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")
            connection.exec_driver_sql("CHECKPOINT")
    engine.dispose()
    os.sync()
