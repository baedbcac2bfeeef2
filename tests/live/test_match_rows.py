"""A match's end is a row: written with its last event, and filled in by a migration for older databases."""

import asyncio
import json
import random

from coinche.game.seats import SEATS
from coinche.live import history
from coinche.store.commits import commit
from coinche.store.database import open_database
from coinche.store.schema import metadata
from coinche.store.store import Store
from coinche.tables.commands import playing, seating
from tests.tables.bench import ABSENCE, HOST, Bench

ROWS = "SELECT * FROM matches ORDER BY log_id, number"
TABLES_AT_0002 = {"logs", "events", "snapshots", "archive", "aliases", "nodes", "visitors"}


def rows_of(bench):
    return [append.ended for append in bench.appends if append.ended]


def rematch(bench):
    match = bench.table.match
    for seat in bench.table.people:
        bench.do(seat, playing.ask_rematch, match, None)
    return bench


def test_the_row_goes_with_the_last_card_and_only_then():
    bench = Bench("SN", rules={"target": 500}).finish_match()
    table, last = bench.table, bench.appends[-1]
    assert rows_of(bench) == [last.ended] and json.loads(last.events[0])["type"] == "acted"
    assert last.ended[:3] == (1, bench.now, "match") and json.loads(last.ended.rules) == table.rules.options()
    assert last.ended[-4:] == (table.deal_number, *table.standing[:3])
    assert json.loads(last.ended.seats) == {
        "S": {"person": table.people["S"].id, "name": "Player S"},
        "E": {"bot": "beginner"},
        "N": {"person": table.people["N"].id, "name": "Player N"},
        "W": {"bot": "beginner"},
    }
    bench.do("S", playing.say, "Again?", None)
    assert [row.number for row in rows_of(rematch(bench).finish_match())] == [1, 2]


def restless_table(number):
    """Two matches and the start of a third, while people and bots come, go and change places."""
    rng = random.Random(number)
    bench = Bench("SE", rules={"target": 250, "shuffle": "optional"}, start="host", id=f"{number:024}")
    bench.do(HOST, seating.swap, *rng.sample(SEATS, 2))
    bench.do(HOST, seating.start, ABSENCE)
    while bench.table.match < 3 or bench.table.deal_number < 2:
        seat, change = rng.choice(SEATS), rng.randrange(60)
        if change == 0:
            bench.do(HOST, playing.configure, {}, rng.choice(["beginner", "club", None]))
        elif change == 1 and seat in bench.table.people and len(bench.table.people) > 1:
            bench.do(seat, seating.free, seat)
        elif change == 2:
            bench.do(HOST, seating.free, seat)
            bench.join(seat, key=f"a new key {bench.table.version}")
        elif bench.table.phase == "over":
            rematch(bench)
        else:
            bench.now += 1
            bench.step()
    return bench


def store_as_before_the_rows(database, benches):
    """Returns the rows that were written as the matches ended."""
    engine = open_database(database.url)
    for bench in benches:
        for append in bench.appends:
            assert commit(engine, [append])
    engine.dispose()
    written = database.query(ROWS)
    for table in reversed(metadata.sorted_tables):
        if table.name not in TABLES_AT_0002:
            database.query(f"DROP TABLE {table.name}")
    database.query("UPDATE alembic_version SET version_num = '0002'")
    return written


def test_the_migration_writes_the_rows_that_play_would_have(database):
    written = store_as_before_the_rows(database, [restless_table(number) for number in range(3)])
    open_database(database.url).dispose()
    assert database.query(ROWS) == written and len(written) >= 6


def test_a_damaged_table_does_not_stop_the_migration(database):
    benches = [Bench(rules={"target": 1}, id=digit * 24).finish_match() for digit in "12"]
    _, sound = store_as_before_the_rows(database, benches)
    database.query(f"UPDATE events SET body = 'torn' WHERE version = 3 AND log_id = '{'1' * 24}'")
    open_database(database.url).dispose()
    assert database.query(ROWS) == [sound]


def test_a_tables_latest_matches_come_from_its_rows(tmp_path):
    async def listed(bench, table):
        store = Store(f"sqlite:///{tmp_path}/a.db")
        await asyncio.gather(*map(store.append, bench.appends))
        lines = [await history.latest_matches(store, table, limit) for limit in (9, 2)]
        await store.close()
        return lines

    bench, expected = Bench(rules={"target": 1}), []
    for number in (1, 2, 3):
        table = rematch(bench).finish_match().table if number > 1 else bench.finish_match().table
        standing = table.standing
        expected.insert(0, {"match": number, "deals": 1, "totals": standing.totals, "winner": standing.winner})
    assert asyncio.run(listed(bench, table)) == [expected, expected[:2]]


def test_the_migration_takes_finished_matches_off_the_public_list(database):
    benches = [Bench(rules={"target": 1}, id=digit * 24, listed=True).finish_match() for digit in "12"]
    store_as_before_the_rows(database, [benches[0], rematch(benches[1])])
    database.query("UPDATE logs SET listing = '{}', listed_at = 1")
    open_database(database.url).dispose()
    assert [id for (id,) in database.query("SELECT id FROM logs WHERE listed_at > 0")] == ["2" * 24]
