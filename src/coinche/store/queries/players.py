"""Making a player, and finding one by a device's token."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import Connection, select

from coinche.store.queries.upserts import upsert
from coinche.store.schema.players import devices, players


class Player(NamedTuple):
    """A player, as one of their devices asks."""

    id: str
    name: str | None
    face: str | None
    banned_at: float | None
    device: str


def create(connection: Connection, player_id: str, name: str | None, device: str, token: str, now: float) -> None:
    """A repeat changes nothing."""
    new = upsert(connection, players).values(id=player_id, name=name, created_at=now).on_conflict_do_nothing()
    if connection.scalar(new.returning(players.c.id)):
        connection.execute(
            devices.insert().values(id=device, player_id=player_id, token=token, created_at=now, seen_at=now)
        )


def with_token(connection: Connection, token: str) -> Player | None:
    wanted = select(players.c.id, players.c.name, players.c.face, players.c.banned_at, devices.c.id).join(devices)
    row = connection.execute(wanted.where(devices.c.token == token)).first()
    return Player(*row) if row else None
