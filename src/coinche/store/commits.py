"""Writing many appends in one commit.

Each statement costs a round trip and then a wait for the GIL, which is longest when the server is busiest.
So a statement takes all its rows as one JSON value, and PostgreSQL gets the whole commit as one statement.
"""

from __future__ import annotations

import secrets
from collections.abc import Sequence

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
    with engine.connect() if engine.name == "postgresql" else writing(engine) as connection:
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
    heads, written = {"heads": _json(_heads(appends))}, set[str]()
    for statement in {statements.SQLITE_ADVANCE if append.after else statements.SQLITE_OPEN for append in appends}:
        written.update(connection.scalars(statement, heads))
    for table, each in _contents([append for append in appends if append.log_id in written]).items():
        if each:
            connection.execute(statements.SQLITE_ADD[table], {table.name: _json(each)})
    return written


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
        rows[archive] += [{**log, **item._asdict()} for item in append.archived]
        if append.ended:
            rows[matches].append({**log, **append.ended._asdict()})
            match = {**log, "number": append.ended.number, "ended_at": append.ended.ended_at}
            rows[played] += [{**match, **each._asdict()} for each in append.played]
        rows[rating_changes] += [{**log, "due_at": append.at, **each._asdict()} for each in append.decided]
        rows[sittings] += [{**log, "player_id": player, "sat_at": append.at} for player in append.sat]
        if append.alias:
            rows[aliases].append({**log, **append.alias._asdict()})
    return rows


def _without_taken_aliases(connection: Connection, appends: Sequence[Append]) -> list[Append]:
    kept, claimed = [], set()
    for append in appends:
        if append.alias:
            name = append.alias.name
            connection.execute(statements.CLEAR_ALIASES, {"now": append.at})
            if name in claimed or connection.scalar(statements.FIND_ALIAS, {"name": name}):
                continue
            claimed.add(name)
        kept.append(append)
    return kept


def _json(rows: _Rows) -> str:
    return msgspec.json.encode(rows).decode()


def try_writing(engine: Engine) -> None:
    """Raise unless a commit can succeed now. It adds a log and deletes it again, so nothing is left."""
    probe = f"probe:{secrets.token_hex(8)}"
    with writing(engine) as connection:
        connection.execute(logs.insert(), {"id": probe, "version": 0})
        connection.execute(logs.delete().where(logs.c.id == probe))
