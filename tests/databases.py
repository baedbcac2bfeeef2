"""Real databases for the tests, to query and to lock."""

import sqlite3
from contextlib import closing, contextmanager
from functools import cache

import psycopg

from coinche.store.commits import write_appends
from coinche.store.database import open_database

engine_of = cache(open_database)


def write_whole(connection, appends):
    """Call it in a transaction, or a running server could find a bot overdue and load the table half-way."""
    for append in appends:
        assert write_appends(connection, [append])


class SqliteDatabase:
    name = "sqlite"

    def __init__(self, path):
        self.path, self.url = path, f"sqlite:///{path}"

    def query(self, sql):
        with closing(sqlite3.connect(self.path, isolation_level=None, timeout=20)) as connection:
            return connection.execute(sql).fetchall()

    @contextmanager
    def locked(self):
        with closing(sqlite3.connect(self.path, isolation_level=None, timeout=20)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def full_for(self, table):
        """Meanwhile, adding a row to this table fails."""
        self.query(f"CREATE TRIGGER no_space BEFORE INSERT ON {table} BEGIN SELECT RAISE(ABORT, 'No space'); END")
        yield
        self.query("DROP TRIGGER no_space")

    def contents(self):
        return b"".join(path.read_bytes() for path in self.path.parent.glob(f"{self.path.name}*"))


class PostgresDatabase:
    name = "postgresql"

    def __init__(self, url):
        self.url = url

    def query(self, sql):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []

    @contextmanager
    def locked(self):
        with psycopg.connect(self.url) as other:
            other.execute("LOCK TABLE logs IN EXCLUSIVE MODE")
            yield

    @contextmanager
    def full_for(self, table):
        """Meanwhile, adding a row to this table fails with the error that a full disk gives."""
        full = "BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END"
        self.query(f"CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $${full}$$")
        self.query(f"CREATE TRIGGER no_space BEFORE INSERT ON {table} FOR EACH ROW EXECUTE FUNCTION no_space()")
        yield
        self.query("DROP FUNCTION no_space CASCADE")

    def contents(self):
        tables = self.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        return repr([self.query(f"SELECT * FROM {name}") for (name,) in tables]).encode()
