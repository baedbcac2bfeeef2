"""Opening a database, SQLite or PostgreSQL: its settings, and its migrations."""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

_LOCK_WAIT = 2.0
"""Seconds to wait for another program's lock before telling the player."""
_OLDEST_SQLITE = (3, 37)
_MIGRATION_LOCK = int.from_bytes(b"coinche")
# A server or a network that has gone silent must give an error, not hang a table.
_POSTGRES_DEFAULTS = {
    "application_name": "coinche",
    "client_encoding": "utf8",
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "10000",
}
# A node that freezes in mid-commit must not keep its tables locked.
_POSTGRES_SETTINGS = f"SET lock_timeout = {_LOCK_WAIT * 1000:.0f}; SET idle_in_transaction_session_timeout = 4000"


class BadDatabase(Exception):
    """The database cannot be opened. The message says why."""


def open_database(url: str) -> Engine:
    """An engine on an up-to-date database. An SQLite file is created if need be."""
    with explaining(url):
        engine = _postgres(url) if is_postgres(url) else _sqlite(sqlite_path(url))
        try:
            _migrate(engine)
        except BaseException:
            engine.dispose()
            raise
    return engine


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """A transaction. On SQLite it takes the write lock at once, so that it cannot fail halfway for want of it."""
    with engine.connect() as connection:
        # Connections are in autocommit, which saves each read two round trips, so a write must begin explicitly.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if engine.name == "sqlite" else "BEGIN")
        yield connection
        connection.commit()


@contextmanager
def explaining(url: str, attempt: str = "open") -> Iterator[None]:
    """Turn a failure into a `BadDatabase` that names the database, without its password."""
    try:
        yield
    except (DBAPIError, OSError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", None) or error
        name = _postgres_url(url).set(query={}).render_as_string() if is_postgres(url) else sqlite_path(url)
        raise BadDatabase(f"Cannot {attempt} the database {name}: {str(cause).splitlines()[0]}") from error


def is_postgres(url: str) -> bool:
    return url.startswith(("postgresql://", "postgres://", "postgresql+psycopg://"))


def sqlite_path(url: str) -> Path:
    """The path is taken as typed and not decoded as a URL, since a folder's name may hold ? or %."""
    scheme, found, rest = url.partition("://")
    if not found or not re.fullmatch(r"[\w+]{1,30}", scheme):
        raise BadDatabase("The database must be a URL, as in sqlite:///coinche.db")
    if scheme != "sqlite":
        raise BadDatabase(f"A {scheme} database is not supported: use sqlite:///FILE or postgresql://USER@HOST/NAME")
    if not rest.startswith("/") or rest in ("/", "/:memory:"):
        raise BadDatabase("The database needs a file, after three slashes: sqlite:///coinche.db")
    # No shell expands a ~ in the middle of a URL.
    return Path(rest[1:]).expanduser() if rest.startswith("/~/") else Path(rest[1:])


def _require_recent_sqlite() -> None:
    """An SQLite that is too old would open the file, and then fail every commit."""
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("SELECT json('1')")
        lacking = "" if sqlite3.sqlite_version_info >= _OLDEST_SQLITE else sqlite3.sqlite_version
    except sqlite3.OperationalError:
        lacking = f"{sqlite3.sqlite_version}, without JSON"
    if lacking:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise BadDatabase(f"This Python has SQLite {lacking}. Use one with {needed} or newer and JSON, or PostgreSQL")


def _sqlite(path: Path) -> Engine:
    _require_recent_sqlite()
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        # Only its owner may read it, since it holds the hands and the dealing secrets of live tables.
        path.touch(mode=0o600)
    # A connection loses its cache whenever another writes, so the one that was used last is used again.
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _LOCK_WAIT},
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "do_connect")
    def require_writable(*_: object) -> None:
        # SQLite would open it for reading only, and that connection would fail every commit for as long as it lives.
        for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
            if file.exists() and not os.access(file, os.W_OK):
                raise sqlite3.OperationalError(f"{file.name} is read-only")

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA foreign_keys = ON")
        # Each table in play keeps two pages of indexes busy. A negative size is in KiB.
        connection.execute("PRAGMA cache_size = -24000")
        # Without this, an erased name would linger in the free space that old snapshots leave.
        connection.execute("PRAGMA secure_delete = ON")

    return engine


def _postgres_url(url: str) -> URL:
    try:
        parsed = make_url(url).set(drivername="postgresql")
    except (ArgumentError, ValueError):
        parsed = None
    # What follows a bare @ would be taken for the host, and quoted in an error.
    if parsed is None or "@" in (parsed.host or ""):
        raise BadDatabase("Write postgresql://USER:PASSWORD@HOST:PORT/NAME, with any @ in the password as %40")
    return parsed


def _postgres(url: str) -> Engine:
    if not find_spec("psycopg"):
        raise BadDatabase("PostgreSQL needs Coinche's extra `postgres`, as in: pip install '.[postgres]'")
    parsed = _postgres_url(url)
    full = parsed.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **parsed.query})
    engine = create_engine(full, isolation_level="AUTOCOMMIT", hide_parameters=True)
    event.listen(engine, "connect", lambda connection, _: connection.execute(_POSTGRES_SETTINGS))
    return engine


def _require_unicode(connection: Connection) -> None:
    """SQL_ASCII is allowed too, since it keeps any bytes as they are."""
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise BadDatabase(
            f"The database's encoding is {encoding}, which cannot hold every name. Make one with "
            "`createdb --encoding UTF8 --template template0 NEW`, and copy any games with `pg_dump OLD | psql NEW`"
        )


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "coinche.store:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with writing(engine) as connection:
        if engine.name == "postgresql":
            _require_unicode(connection)
            # Nodes that start together take turns, however long the first one needs.
            lift_time_limits(connection)
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        found = MigrationContext.configure(connection).get_current_revision()
        if found is not None and found not in known:
            raise BadDatabase(f"The database is from a newer release (schema {found}): upgrade coinche to open it")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def lift_time_limits(connection: Connection) -> None:
    """Lift PostgreSQL's time limits for this transaction."""
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
