"""Copies of an SQLite database: to a file, and to PostgreSQL."""

from __future__ import annotations

import os
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from sqlalchemy import insert, select

from coinche.store.claim import Claim
from coinche.store.database import (
    BadDatabase,
    explaining,
    is_postgres,
    lift_time_limits,
    open_database,
    sqlite_path,
    writing,
)
from coinche.store.schema import metadata
from coinche.store.schema.tables import events, logs, snapshots

_ROWS_AT_ONCE = 2000


def back_up(url: str, target: Path) -> None:
    """Copy the database as it stands at one moment, while servers go on writing. The file appears only when whole."""
    if is_postgres(url):
        raise BadDatabase("Only SQLite is backed up this way. For PostgreSQL, use pg_dump")
    if os.path.lexists(target):
        raise BadDatabase(f"{target} exists already, and a backup replaces nothing")
    if not target.parent.is_dir():
        raise BadDatabase(f"There is no folder {target.parent}")
    source = existing_file(url)
    with explaining(url, "back up"), tempfile.TemporaryDirectory(dir=target.parent) as folder:
        (partial := Path(folder, "copy")).touch(mode=0o600)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            # This folds the write-ahead log in, so that the backup is a single file.
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.rename(target)


def copy_to_postgres(url: str, target_url: str) -> int:
    """Copy everything into an empty database, in one transaction. Returns the number of events."""
    if is_postgres(url) or not is_postgres(target_url):
        raise BadDatabase("A move goes from sqlite:///FILE to postgresql://USER@HOST/NAME")
    existing_file(url)
    # A server that is still running would go on accepting actions that the copy lacks.
    _claim, copied = Claim(url), 0
    with ExitStack() as stack:
        target, source = (open_database(each) for each in (target_url, url))
        stack.callback(source.dispose)
        stack.callback(target.dispose)
        with explaining(url, "read"):
            reader = stack.enter_context(writing(source))
        with explaining(target_url, "move everything to"), writing(target) as writer:
            lift_time_limits(writer)
            writer.exec_driver_sql("LOCK TABLE logs")
            if writer.scalar(select(logs.c.id).limit(1)):
                raise BadDatabase("The PostgreSQL database holds tables already: move into an empty one")
            for table in metadata.sorted_tables:
                for rows in reader.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                    writer.execute(insert(table), [dict(row) for row in rows])
                    copied += len(rows) * (table is events)
    return copied


def existing_file(url: str) -> Path:
    if not (path := sqlite_path(url)).is_file():
        raise BadDatabase(f"There is no database {path}")
    with explaining(url), closing(sqlite3.connect(path)) as connection:
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not names >= {"alembic_version", logs.name, snapshots.name}:
        raise BadDatabase(f"{path} is not a Coinche database")
    return path
