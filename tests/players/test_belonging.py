"""Every table that tells of a player is found by a download, an erasure and pruning, whichever feature added it."""

import json

import pytest
from sqlalchemy import Boolean, Text, insert, select

from coinche.store.copies import back_up, copy_to_postgres
from coinche.store.database import open_database, writing
from coinche.store.queries import download, erasure
from coinche.store.queries.belonging import LOG_COLUMNS, OWNER_COLUMNS, PLAYER_COLUMNS
from coinche.store.schema import metadata
from coinche.store.schema.players import played, players, sittings
from coinche.store.schema.tables import logs
from tests.databases import SqliteDatabase

COLUMNS = [column for table in metadata.sorted_tables for column in table.c]


def names(columns):
    return {str(column) for column in columns}


@pytest.mark.parametrize(("word", "owner", "found"), [("player", players, PLAYER_COLUMNS), ("log", logs, LOG_COLUMNS)])
def test_a_column_that_holds_such_an_id_is_named_so_as_to_be_found(word, owner, found):
    holding = [column for column in COLUMNS if word in column.name.split("_") or column.references(owner.c.id)]
    assert names(holding) == names(found) != set()


def test_they_are_found_by_an_index_since_commits_wait_meanwhile():
    indexes = [index for table in metadata.sorted_tables for index in (table.primary_key, *table.indexes)]
    leading = [next(iter(index.columns)) for index in indexes]
    # Aliases expire, so that table stays small.
    assert names([*PLAYER_COLUMNS, *LOG_COLUMNS]) - names(leading) <= {"aliases.log_id"}


def row_for(table, owner, other):
    def value(column):
        if column.name.endswith("player_id"):
            return owner if column.name == "player_id" else other
        if column.name in ("token", "code", "key"):
            return f"secret of {owner}"
        return owner if isinstance(column.type, Text) else False if isinstance(column.type, Boolean) else len(owner)

    return {column.name: value(column) for column in table.c}


def fill(database):
    """Three players with a row in every table. Ann's rows mention Boris, his mention her, and Camille's only him."""
    engine, pairs = open_database(database.url), (("ann", "boris"), ("boris", "ann"), ("camille", "boris"))
    with writing(engine) as connection:
        for table in metadata.sorted_tables:
            connection.execute(insert(table), [row_for(table, *pair) for pair in pairs])
        connection.execute(insert(played), [row_for(played, "ann", "") | {"number": n} for n in range(10, 1210)])
    return engine


@pytest.fixture
def filled(database):
    with writing(engine := fill(database)) as connection:
        yield connection
    engine.dispose()


def test_a_backup_and_a_move_carry_every_table(tmp_path, on_postgres):
    original, copy = SqliteDatabase(tmp_path / "a.db"), SqliteDatabase(tmp_path / "b.db")
    fill(original).dispose()
    back_up(original.url, copy.path)
    copy_to_postgres(copy.url, on_postgres.url)
    for table in metadata.tables:
        assert {*on_postgres.query(f"SELECT * FROM {table}")} == {*original.query(f"SELECT * FROM {table}")} != set()


def test_a_download_has_all_their_rows_and_an_erasure_leaves_none(filled):
    def downloaded(name, player):
        rows, after = [], ()
        while after is not None:
            page, after = download.own_rows(filled, name, player, after)
            rows += page
        return rows

    anns, camilles = ({name: downloaded(name, player) for name in download.TABLES} for player in ("ann", "camille"))
    counts = {table.name: 1 for table in (players, *(column.table for column in OWNER_COLUMNS))} | {"played": 1201}
    assert {name: len(rows) for name, rows in anns.items()} == counts
    assert "secret of" not in json.dumps(anns) and anns["blocks"][0].pop("blocked_name") == "boris"
    assert "boris" not in json.dumps(anns)

    erasure.begin(filled, "ann", "digest", 0)
    assert erasure.tables_of(filled, "ann") == ["ann"]
    assert sum(1 for _ in iter(lambda: erasure.delete_rows(filled, "ann"), False)) >= 5
    erasure.forget_sitting(filled, "ann", "ann")
    erasure.finish(filled, "ann", expired=0)
    for column in (players.c.id, *PLAYER_COLUMNS):
        assert filled.scalar(select(column).where(column == "ann")) is None, column
    assert {name: downloaded(name, "camille") for name in download.TABLES} == camilles
    assert filled.scalars(select(sittings.c.player_id).order_by("player_id")).all() == ["boris", "camille"]
