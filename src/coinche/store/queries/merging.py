"""Making one player of two."""

from __future__ import annotations

from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, delete, exists, func, select, update

from coinche.store.queries import blocks, quick, ratings
from coinche.store.queries.belonging import PLAYER_COLUMNS
from coinche.store.schema.players import device_links, players


def merge(connection: Connection, former: str, heir: str) -> None:
    """Every row of the former becomes the heir's. Where only one of two rows can stay, it is the heir's."""
    # Whoever has seen the former's recovery link must not become the heir by it.
    connection.execute(delete(device_links).where(device_links.c.player_id == former))
    ratings.keep_the_surer(connection, former, heir)
    quick.keep_the_table(connection, former, heir)
    blocks.remove_between(connection, former, heir)
    for column in PLAYER_COLUMNS:
        _bequeath(connection, column, former, heir)
    had = connection.execute(select(*players.c["name", "face", "banned_at"]).where(players.c.id == former)).one()
    gaps = {name: func.coalesce(players.c[name], value) for name, value in had._asdict().items() if value}
    if gaps:
        connection.execute(update(players).where(players.c.id == heir).values(gaps))
    connection.execute(delete(players).where(players.c.id == former))


def merge_late_rows(connection: Connection, former: str, heir: str, log_id: str) -> None:
    """A table goes on writing rows for the former until it is told, as when a match ends just then."""
    for column in PLAYER_COLUMNS:
        if "log_id" in column.table.c:
            _bequeath(connection, column, former, heir, column.table.c.log_id == log_id)


def _bequeath(connection: Connection, column: Column[Any], former: str, heir: str, *only: ColumnElement[bool]) -> None:
    table = column.table
    if column.primary_key:
        rival = table.alias()
        same_key = (rival.c[part.name] == (heir if part is column else part) for part in table.primary_key)
        connection.execute(delete(table).where(column == former, *only, exists().where(*same_key)))
    connection.execute(update(table).where(column == former, *only).values({column: heir}))
