"""Erasing a player, in steps that are each short and safe to repeat."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, delete, exists, select, tuple_, update

from coinche.store.logs import Conflict
from coinche.store.queries import concours, quick
from coinche.store.queries.belonging import PLAYER_COLUMNS
from coinche.store.queries.upserts import upsert
from coinche.store.schema.erasure import erasures
from coinche.store.schema.players import handovers, players, sittings
from coinche.store.schema.tables import archive, events, matches

_BY_TABLE = (handovers, sittings)
"""These rows lead to what is left at a table, so they stay until it is cleared."""
_ROWS_AT_ONCE = 200
_CHECKPOINT_WAIT_MS = 100

Place = Literal["events", "archive", "matches"]
_TEXTS: dict[Place, Column[str]] = {"events": events.c.body, "archive": archive.c.body, "matches": matches.c.seats}


class Text(NamedTuple):
    """Some JSON that is stored with a log, and may hold a name."""

    place: Place
    key: tuple[Any, ...]
    body: str


def begin(connection: Connection, player_id: str, token: str, now: float) -> None:
    """Note that the player must be erased, and take away at once their name and every way to act as them."""
    quick.withdraw(connection, player_id)
    concours.note_erasure(connection, player_id)
    connection.execute(
        upsert(connection, erasures).values(id=player_id, token=token, asked_at=now).on_conflict_do_nothing()
    )
    blank = {column: None for column in players.c if column.nullable}
    connection.execute(update(players).where(players.c.id == player_id).values(blank))
    delete_rows(connection, player_id)


def asked_with(connection: Connection, player_id: str) -> str | None:
    """The digest of the token that asked for this erasure, if there is one."""
    return connection.scalars(select(erasures.c.token).where(erasures.c.id == player_id)).first()


def _unfinished() -> ColumnElement[bool]:
    return exists().where(players.c.id == erasures.c.id) | exists().where(sittings.c.player_id == erasures.c.id)


def due(connection: Connection, stalled: float, expired: float) -> list[str]:
    """The erasures asked for before the time `stalled` that are unfinished, and all from before the time `expired`."""
    wanted = ((erasures.c.asked_at < stalled) & _unfinished()) | (erasures.c.asked_at < expired)
    return [*connection.scalars(select(erasures.c.id).where(wanted).order_by(erasures.c.asked_at))]


def delete_rows(connection: Connection, player_id: str) -> bool:
    """Delete some of the player's rows from each table, and return whether more may remain.

    Another's row that mentions them stays, if it can do without them.
    """
    more = False
    for column in PLAYER_COLUMNS:
        if (table := column.table) not in _BY_TABLE:
            some = select(*table.primary_key).where(column == player_id).limit(_ROWS_AT_ONCE)
            stays = column.nullable and column.name != "player_id"
            change = update(table).values({column: None}) if stays else delete(table)
            more |= connection.execute(change.where(tuple_(*table.primary_key).in_(some))).rowcount == _ROWS_AT_ONCE
    return more


def finish(connection: Connection, player_id: str, expired: float) -> None:
    connection.execute(delete(players).where(players.c.id == player_id))
    connection.execute(
        delete(erasures).where(erasures.c.id == player_id, erasures.c.asked_at < expired, ~_unfinished())
    )


def tables_of(connection: Connection, player_id: str) -> list[str]:
    """The tables at which the player has sat, the latest first."""
    wanted = select(sittings.c.log_id).where(sittings.c.player_id == player_id)
    return [*connection.scalars(wanted.order_by(sittings.c.sat_at.desc()))]


def forget_sitting(connection: Connection, player_id: str, log_id: str) -> None:
    for table in _BY_TABLE:
        connection.execute(delete(table).filter_by(player_id=player_id, log_id=log_id))


def formers_at(connection: Connection, player_id: str, log_id: str) -> list[str]:
    """The players who were merged into this one, where the table has yet to be told of it."""
    wanted = select(handovers.c.former).filter_by(player_id=player_id, log_id=log_id)
    return [former for former in connection.scalars(wanted) if former]


def texts(connection: Connection, place: Place, log_id: str, without: Iterable[str] = ()) -> list[Text]:
    """A log's texts in their order, except any that holds one of the strings in `without`."""
    column = _TEXTS[place]
    key, unwanted = column.table.primary_key, (~column.contains(each, autoescape=True) for each in without)
    rows = connection.execute(select(column, *key).where(column.table.c.log_id == log_id, *unwanted).order_by(*key))
    return [Text(place, tuple(key), body) for body, *key in rows]


def rewrite(connection: Connection, changes: Iterable[tuple[Text, str]]) -> None:
    """Give each text its new body. Raises `Conflict` if another erasure has changed one since it was read."""
    for text, body in changes:
        column = _TEXTS[text.place]
        same = (part == value for part, value in zip(column.table.primary_key, text.key, strict=True))
        change = update(column.table).where(*same, column == text.body).values({column: body})
        if not connection.execute(change).rowcount:
            raise Conflict(text.key[0])


def empty_write_ahead_log(connection: Connection) -> bool:
    """SQLite's log holds the earlier forms of pages. Returns False if a read, such as a backup, needs them still."""
    if connection.dialect.name != "sqlite":
        return True
    usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar()
    # Commits are held up for as long as this waits.
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {_CHECKPOINT_WAIT_MS}")
    try:
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")
