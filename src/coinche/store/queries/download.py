"""A player's own rows, in every table that has some."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from sqlalchemy import Connection, Label, Table, select, tuple_

from coinche.store.queries.belonging import OWNER_COLUMNS
from coinche.store.schema.players import players

_OWNERS = {column.table.name: column for column in (players.c.id, *reversed(OWNER_COLUMNS))}
TABLES = tuple(_OWNERS)
_ROWS_AT_ONCE = 500
# A download may be passed around, so it has no secret, no digest of one, and no other player's id.
_WITHHELD = re.compile(r"(.*_)?(token|code|key|secret|ticket|former|player_id)")


class Page(NamedTuple):
    rows: list[dict[str, Any]]
    last: tuple[Any, ...] | None
    """The key of its last row, if more may follow."""


def own_rows(connection: Connection, name: str, player_id: str, after: tuple[Any, ...] = ()) -> Page:
    owner = _OWNERS[name]
    table, key = owner.table, owner.table.primary_key
    wanted = select(table, *_names_mentioned(table)).where(
        owner == player_id, *([tuple_(*key) > after] if after else [])
    )
    rows = connection.execute(wanted.order_by(*key).limit(_ROWS_AT_ONCE)).mappings().all()
    shown = [{str(field): value for field, value in row.items() if not _WITHHELD.fullmatch(field)} for row in rows]
    return Page(shown, tuple(rows[-1][part] for part in key) if len(rows) == _ROWS_AT_ONCE else None)


def _names_mentioned(table: Table) -> list[Label[Any]]:
    """In place of another player's id, such as that of one who is blocked, a download has their name."""
    others = (column for column in table.c if column.name.endswith("_player_id"))
    return [
        select(players.c.name).where(players.c.id == column).label(column.name.replace("player_id", "name"))
        for column in others
    ]
