"""Finding what nobody will miss, and deleting it. A deletion checks again, since a server may be running."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, select, tuple_

from coinche.store.queries.belonging import LOG_COLUMNS, PLAYER_COLUMNS
from coinche.store.schema.daily import share_tables
from coinche.store.schema.players import device_links, devices, handovers, players, sittings
from coinche.store.schema.quick import queue
from coinche.store.schema.tables import aliases, archive, events, logs, matches, snapshots

# A row in any table that is not named here keeps its log or its player, so a new feature's data is safe by default.
_GO_WITH_A_LOG = {events, snapshots, archive, aliases, matches, sittings, handovers, queue, share_tables}
_GO_WITH_A_PLAYER = {devices, device_links, queue}


class Idle(NamedTuple):
    id: str
    version: int
    last_event: str


def _idle_and_unclaimed() -> list[ColumnElement[bool]]:
    """Nothing is due at the log, no match was won there, and no history, rating or result refers to it."""
    won = exists().where(matches.c.log_id == logs.c.id, matches.c.winner.is_not(None))
    claims = (exists().where(column == logs.c.id) for column in LOG_COLUMNS if column.table not in _GO_WITH_A_LOG)
    return [logs.c.deadline.is_(None), ~won, *(~claim for claim in claims)]


def idle_logs(connection: Connection, after: str, limit: int) -> list[Idle]:
    """The next logs, by id, that nothing claims."""
    last = (events.c.log_id == logs.c.id) & (events.c.version == logs.c.version)
    wanted = select(logs.c.id, logs.c.version, events.c.body).join_from(logs, events, last)
    rows = connection.execute(wanted.where(logs.c.id > after, *_idle_and_unclaimed()).order_by(logs.c.id).limit(limit))
    return [Idle(*row) for row in rows]


def delete_logs(connection: Connection, found: Sequence[Idle]) -> list[str]:
    """Returns the ids of those that were still as found, and so were deleted."""
    unchanged = tuple_(logs.c.id, logs.c.version).in_([(each.id, each.version) for each in found])
    wanted = select(logs.c.id).where(logs.c.id.in_([each.id for each in found]), unchanged, *_idle_and_unclaimed())
    ids = [*connection.scalars(wanted.with_for_update(skip_locked=True))]
    for column in (*(each for each in LOG_COLUMNS if each.table in _GO_WITH_A_LOG), logs.c.id):
        connection.execute(delete(column.table).where(column.in_(ids)))
    return ids


def _empty_since(time: float) -> list[ColumnElement[bool]]:
    """The player has been away since then, and has nothing but what goes with a table. A ban is something."""
    seen = exists().where(devices.c.player_id == players.c.id, devices.c.seen_at >= time)
    owned = (column for column in PLAYER_COLUMNS if column.table not in _GO_WITH_A_PLAYER | _GO_WITH_A_LOG)
    nothing = (~exists().where(column == players.c.id) for column in owned)
    return [players.c.created_at < time, players.c.banned_at.is_(None), ~seen, *nothing]


def empty_players(connection: Connection, since: float, after: str, limit: int) -> dict[str, set[str]]:
    """The next such players, by id, each with the tables at which they have sat."""
    wanted = select(players.c.id).where(players.c.id > after, *_empty_since(since)).order_by(players.c.id).limit(limit)
    found: dict[str, set[str]] = {player_id: set() for player_id in connection.scalars(wanted)}
    sat = select(sittings.c.player_id, sittings.c.log_id).where(sittings.c.player_id.in_(found))
    for player_id, log_id in connection.execute(sat):
        found[player_id].add(log_id)
    return found


def delete_players(connection: Connection, ids: Sequence[str], since: float) -> int:
    """Their devices go with them, by the foreign key."""
    sat = exists().where(sittings.c.player_id == players.c.id)
    return connection.execute(delete(players).where(players.c.id.in_(ids), *_empty_since(since), ~sat)).rowcount
