"""Making a player, and finding one by a device's token."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, select, update

from coinche.store.queries.upserts import upsert
from coinche.store.schema.erasure import erasures
from coinche.store.schema.players import device_links, devices, kept_sheets, played, players

# Every page asks these, and building a statement costs more than running it.
_WITH_TOKENS = (
    select(
        *devices.c["token", "created_at"], *players.c["id", "name", "face", "banned_at"], *devices.c["id", "seen_at"]
    )
    .join_from(players, devices)
    .where(devices.c.token.in_(bindparam("tokens", expanding=True)))
)
_HAS_MATCH, _HAS_SHEET, _HAS_LINK = (
    exists().where(table.c.player_id == bindparam("player")) for table in (played, kept_sheets, device_links)
)
_AT_RISK = select((_HAS_MATCH | _HAS_SHEET) & ~_HAS_LINK.where(device_links.c.kind == "recovery"))


class Player(NamedTuple):
    """A player, as one of their devices asks."""

    id: str
    name: str | None
    face: str | None
    banned_at: float | None
    device: str
    seen_at: float = 0
    secret: str = ""
    """The device's token. It comes from the request, since the database has only its digest."""


class Looks(NamedTuple):
    """What others may know of a player."""

    id: str
    name: str | None
    face: str | None


class NewDevice(NamedTuple):
    id: str
    token: str
    label: str | None


def create(connection: Connection, player_id: str, name: str | None, device: NewDevice, now: float) -> None:
    """A repeat changes nothing, even one that arrives after the player was erased."""
    if connection.scalar(select(erasures.c.id).where(erasures.c.id == player_id)):
        return
    new = upsert(connection, players).values(id=player_id, name=name, created_at=now).on_conflict_do_nothing()
    if connection.scalar(new.returning(players.c.id)):
        connection.execute(
            devices.insert().values(**device._asdict(), player_id=player_id, created_at=now, seen_at=now)
        )


def with_tokens(connection: Connection, tokens: Collection[str]) -> dict[str, tuple[float, Player]]:
    """When each of these digests was given out, and its player."""
    rows = connection.execute(_WITH_TOKENS, {"tokens": [*tokens]})
    return {token: (given_at, Player(*player)) for token, given_at, *player in rows}


def with_id(connection: Connection, player_id: str) -> Looks | None:
    row = connection.execute(select(*players.c[Looks._fields]).where(players.c.id == player_id)).first()
    return Looks(*row) if row else None


def set_name(connection: Connection, player_id: str, name: str | None) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(name=name))


def set_face(connection: Connection, player_id: str, face: str | None) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(face=face))


def note_visit(connection: Connection, device: str, now: float) -> None:
    connection.execute(update(devices).where(devices.c.id == device).values(seen_at=now))


def is_at_risk(connection: Connection, player_id: str) -> bool:
    """Whether they have an ended match or a sheet, and no recovery link."""
    return bool(connection.scalar(_AT_RISK, {"player": player_id}))
