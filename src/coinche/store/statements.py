"""The SQL of a commit. `heads` has a row for each append, and each other parameter holds the rows of one table."""

from __future__ import annotations

from collections.abc import Mapping

from sqlalchemy import Table, bindparam, delete, select, text

from coinche.store.schema.players import played, sittings
from coinche.store.schema.ratings import rating_changes
from coinche.store.schema.tables import aliases, archive, events, logs, matches, snapshots

CONTENTS = (events, snapshots, archive, matches, played, rating_changes, sittings, aliases)
"""The tables whose rows are committed with a log's events."""
_ON_CONFLICT = {
    logs: "ON CONFLICT (id) DO UPDATE SET version = excluded.version, deadline = excluded.deadline,"
    " listing = excluded.listing, listed_at = excluded.listed_at",
    snapshots: "ON CONFLICT (log_id) DO UPDATE SET version = excluded.version, body = excluded.body",
    sittings: "ON CONFLICT (player_id, log_id) DO UPDATE SET sat_at = excluded.sat_at, hidden_at = NULL",
}

# Rows that another node is already deleting are skipped, so that the two nodes cannot deadlock.
_EXPIRED = select(aliases.c.name).where(aliases.c.expires <= bindparam("now")).with_for_update(skip_locked=True)
CLEAR_ALIASES = delete(aliases).where(aliases.c.name.in_(_EXPIRED))
FIND_ALIASES = select(aliases.c.name).where(aliases.c.name.in_(bindparam("names", expanding=True)))


def _columns(table: Table) -> dict[str, str]:
    return {column.name: str(column.type).replace("DOUBLE", "DOUBLE PRECISION") for column in table.c}


def _sqlite_rows(columns: Mapping[str, str]) -> str:
    values = ", ".join(f"json_extract(value, '$.{name}') AS {name}" for name in columns)
    # Without a WHERE, SQLite would read ON CONFLICT as the start of a join.
    return f"SELECT {values} FROM json_each(?) WHERE true"


def _postgres_rows(parameter: str, columns: Mapping[str, str]) -> str:
    types = ", ".join(f"{name} {kind}" for name, kind in columns.items())
    return f"SELECT * FROM json_to_recordset(CAST(:{parameter} AS json)) AS unpacked({types})"


def _add(table: Table, rows: str) -> str:
    return f"INSERT INTO {table.name} ({', '.join(_columns(table))}) {rows} {_ON_CONFLICT.get(table, '')}"


_HEAD = {**_columns(logs), "seen": "INTEGER", "key": "TEXT"}
_KEY_IS_NEW = "(SELECT 1 FROM events WHERE events.log_id = heads.id AND events.key = heads.key) IS NULL"

SQLITE_JUDGE = f"""
    SELECT json_group_object(heads.id, (logs.id, logs.deadline, logs.listing, logs.listed_at)
        IS (heads.id, heads.deadline, heads.listing, heads.listed_at))
    FROM ({_sqlite_rows(_HEAD)}) AS heads LEFT JOIN logs ON logs.id = heads.id
    WHERE coalesce(logs.version, 0) = heads.seen AND {_KEY_IS_NEW}"""
"""The logs that can take their appends, each with whether its version is all that changes in its row."""
SQLITE_ADVANCE = (
    "INSERT INTO logs (id, version) SELECT key, value FROM json_each(?) WHERE true"
    " ON CONFLICT (id) DO UPDATE SET version = excluded.version"
)
"""For those. To set the other columns, even to what they hold, would rewrite two indexes."""
SQLITE_ADD = {table: _add(table, _sqlite_rows(_columns(table))) for table in (logs, *CONTENTS)}

_LOG = ", ".join(_columns(logs))
_OPEN = f"INSERT INTO logs ({_LOG}) SELECT {_LOG} FROM heads WHERE seen = 0 ORDER BY id ON CONFLICT DO NOTHING"
_ADVANCE = f"""
    UPDATE logs
    SET version = heads.version, deadline = heads.deadline, listing = heads.listing, listed_at = heads.listed_at
    FROM heads WHERE logs.id = heads.id AND logs.version = heads.seen AND {_KEY_IS_NEW}"""
# Every node locks its new logs and then its old ones, each in order of id, so that two commits cannot deadlock.
# ARRAY makes PostgreSQL take all the locks before it updates any row, and find the rows by their index.
_LOCKED = "SELECT id FROM logs WHERE id = ANY(ARRAY(SELECT id FROM heads)) ORDER BY id FOR NO KEY UPDATE"
_STEPS = {
    "heads": _postgres_rows("heads", _HEAD),
    "opened": f"{_OPEN} RETURNING id",
    "advanced": f"{_ADVANCE} AND logs.id = ANY(ARRAY({_LOCKED})) RETURNING logs.id",
    "written": "SELECT id FROM opened UNION ALL SELECT id FROM advanced",
    **{
        f"add_{table.name}": _add(
            table, f"{_postgres_rows(table.name, _columns(table))} WHERE log_id IN (SELECT id FROM written)"
        )
        for table in CONTENTS
    },
}
POSTGRES_COMMIT = text(
    f"WITH {', '.join(f'{name} AS ({step})' for name, step in _STEPS.items())} SELECT id FROM written"
)
