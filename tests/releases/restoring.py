"""Puts a release's database back as that release left it, for today's code to migrate."""

import sqlite3
from contextlib import closing
from graphlib import TopologicalSorter

import psycopg

from tests.databases import SqliteDatabase
from tests.releases.kept import FOLDER


def on_sqlite(release, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((release / "database.sql").read_text("utf-8"))
    return SqliteDatabase(file)


def on_postgresql(source, target):
    """Gives the empty `target` the schema of the revision that `source` is at, and then its rows."""
    ((revision,),) = source.query("SELECT version_num FROM alembic_version")
    parents = {
        table: [parent for (parent,) in source.query(f"""SELECT "table" FROM pragma_foreign_key_list('{table}')""")]
        for (table,) in source.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    }
    with psycopg.connect(target.url) as connection:
        connection.execute((FOLDER / f"postgresql-{revision}.sql").read_text("utf-8"))
        for table in TopologicalSorter(parents).static_order():
            names = source.query(f"SELECT name FROM pragma_table_info('{table}')")
            columns = ", ".join(f'"{name}"' for (name,) in names)
            # The rows go as text, in which PostgreSQL takes SQLite's 0 and 1 for booleans.
            with connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in source.query(f"SELECT * FROM {table}"):
                    copy.write_row(row)
    return target
