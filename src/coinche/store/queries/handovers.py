"""What tables have yet to be told of a player. It is stored with the change itself, so a crash loses none of it."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import Connection, Text, delete, literal, select

from coinche.access.tokens import new_id
from coinche.store.queries.merging import merge_late_rows
from coinche.store.schema.players import handovers, sittings


class Handover(NamedTuple):
    id: str
    log_id: str
    player_id: str
    device: str | None
    former: str | None


def add(
    connection: Connection,
    player_id: str,
    now: float,
    device: str | None = None,
    former: str | None = None,
    latest: int | None = None,
) -> None:
    """One for each table at which the player has sat, or the `former` if there is one; or for only the `latest`."""
    texts = (literal(text, Text) for text in (new_id(), player_id, device, former))
    rows = select(*texts, literal(now), sittings.c.log_id, sittings.c.sat_at)
    columns = ["id", "player_id", "device", "former", "created_at", "log_id", "sat_at"]
    theirs = rows.where(sittings.c.player_id == (former or player_id)).order_by(sittings.c.sat_at.desc()).limit(latest)
    connection.execute(handovers.insert().from_select(columns, theirs))


def waiting(connection: Connection, before: float, limit: int, player_id: str | None = None) -> list[Handover]:
    """In the order in which they happened, and for each the latest tables first."""
    wanted = select(*handovers.c[Handover._fields]).where(handovers.c.created_at <= before)
    if player_id:
        wanted = wanted.where(handovers.c.player_id == player_id)
    rows = connection.execute(wanted.order_by(handovers.c.created_at, handovers.c.sat_at.desc()).limit(limit))
    return [Handover(*row) for row in rows]


def cross_out(connection: Connection, done: list[Handover]) -> None:
    for each in done:
        connection.execute(delete(handovers).where(handovers.c.id == each.id, handovers.c.log_id == each.log_id))
        if each.former:
            merge_late_rows(connection, each.former, each.player_id, each.log_id)
