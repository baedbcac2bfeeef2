"""Writing many appends in one commit.

Each statement costs a wait for the GIL, which is longest when the server is busiest. On SQLite so does each row that
is sent or fetched. So a statement has all its rows as one JSON value, and PostgreSQL gets the commit as one statement.
"""

from __future__ import annotations

import secrets
import sqlite3
from collections.abc import Sequence
from typing import cast

import msgspec
from sqlalchemy import Connection, Engine, Table

from coinche.store import statements
from coinche.store.appends import Append
from coinche.store.database import writing
from coinche.store.schema.players import played, sittings
from coinche.store.schema.ratings import rating_changes
from coinche.store.schema.tables import aliases, archive, events, logs, matches, snapshots

_Rows = list[dict[str, object]]


def commit(engine: Engine, appends: Sequence[Append]) -> set[str]:
    with engine.connect() as connection:
        if engine.name == "postgresql":
            return write_appends(connection, appends)
        with (sqlite := _driver(connection)):
            sqlite.execute("BEGIN IMMEDIATE")
            return write_appends(connection, appends)


def write_appends(connection: Connection, appends: Sequence[Append]) -> set[str]:
    """Write the appends, which must be for different logs, and return the ids of the logs that took theirs.

    An append is left out if its log has moved on, or its key or alias is in use. Those are checked beforehand and not
    left to a constraint, since a broken constraint would fail every append in the commit.
    """
    appends = _without_taken_aliases(connection, appends)
    if connection.dialect.name == "postgresql":
        rows = {"heads": _heads(appends)} | {table.name: each for table, each in _contents(appends).items()}
        return set(connection.scalars(statements.POSTGRES_COMMIT, {name: _json(each) for name, each in rows.items()}))
    return _write_to_sqlite(_driver(connection), appends)


def _write_to_sqlite(sqlite: sqlite3.Connection, appends: Sequence[Append]) -> set[str]:
    """The transaction holds the write lock, so nothing can change between the check and the writing."""
    ((verdicts,),) = sqlite.execute(statements.SQLITE_JUDGE, [_json(_heads(appends))])
    only_version: dict[str, bool] = msgspec.json.decode(verdicts)
    taken = [append for append in appends if append.log_id in only_version]
    if versions := {append.log_id: append.version for append in taken if only_version[append.log_id]}:
        sqlite.execute(statements.SQLITE_ADVANCE, [_json(versions)])
    rewritten = _heads([append for append in taken if append.log_id not in versions])
    for table, rows in {logs: rewritten, **_contents(taken)}.items():
        if rows:
            sqlite.execute(statements.SQLITE_ADD[table], [_json(rows)])
    return set(only_version)


def _driver(connection: Connection) -> sqlite3.Connection:
    """Going through SQLAlchemy would add half to the cost of a small commit."""
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _heads(appends: Sequence[Append]) -> _Rows:
    return [
        {
            "id": append.log_id,
            "version": append.version,
            "deadline": append.deadline,
            "listing": append.listing,
            "listed_at": append.at if append.listing else None,
            "seen": append.after,
            "key": append.key,
        }
        for append in appends
    ]


def _contents(appends: Sequence[Append]) -> dict[Table, _Rows]:
    rows: dict[Table, _Rows] = {table: [] for table in statements.CONTENTS}
    for append in appends:
        log = {"log_id": append.log_id}
        for n, body in enumerate(append.events, 1):
            rows[events].append(
                {**log, "version": append.after + n, "body": body, "key": append.key if n == 1 else None}
            )
        if append.snapshot:
            rows[snapshots].append({**log, "version": append.version, "body": append.snapshot})
        if append.archived:
            rows[archive] += [{**log, **item._asdict()} for item in append.archived]
        if append.ended:
            rows[matches].append({**log, **append.ended._asdict()})
            match = {**log, "number": append.ended.number, "ended_at": append.ended.ended_at}
            rows[played] += [{**match, **each._asdict()} for each in append.played]
        if append.decided:
            rows[rating_changes] += [{**log, "due_at": append.at, **each._asdict()} for each in append.decided]
        if append.sat:
            rows[sittings] += [{**log, "player_id": player, "sat_at": append.at} for player in append.sat]
        if append.alias:
            rows[aliases].append({**log, **append.alias._asdict()})
    return rows


def _without_taken_aliases(connection: Connection, appends: Sequence[Append]) -> list[Append]:
    if not (names := [append.alias.name for append in appends if append.alias]):
        return [*appends]
    connection.execute(statements.CLEAR_ALIASES, {"now": max(append.at for append in appends if append.alias)})
    kept, claimed = [], set(connection.scalars(statements.FIND_ALIASES, {"names": names}))
    for append in appends:
        if append.alias:
            if append.alias.name in claimed:
                continue
            claimed.add(append.alias.name)
        kept.append(append)
    return kept


def _json(rows: object) -> str:
    return msgspec.json.encode(rows).decode()


def try_writing(engine: Engine) -> None:
    """Raise unless a commit can succeed now. It adds a log and deletes it again, so nothing is left."""
    probe = f"probe:{secrets.token_hex(8)}"
    with writing(engine) as connection:
        connection.execute(logs.insert(), {"id": probe, "version": 0})
        connection.execute(logs.delete().where(logs.c.id == probe))
