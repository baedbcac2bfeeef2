"""A player's devices: listed, added by a code or a recovery link, and signed out."""

from __future__ import annotations

from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, select, update

from coinche.store.queries import handovers, merging
from coinche.store.queries.locks import lock_players, take_turn
from coinche.store.queries.players import Looks
from coinche.store.queries.upserts import upsert
from coinche.store.schema.players import device_links, devices, players, sheet_tokens

LinkKind = Literal["code", "recovery"]
Outcome = Literal["moved", "unknown", "full"]


class Listed(NamedTuple):
    id: str
    label: str | None
    created_at: float
    seen_at: float


class Link(NamedTuple):
    """A code or a recovery link, as a device presents it."""

    kind: LinkKind
    token: str
    made_after: float


def of_player(connection: Connection, player_id: str) -> list[Listed]:
    """The one seen last comes first."""
    wanted = select(*devices.c[Listed._fields]).where(devices.c.player_id == player_id)
    return [Listed(*row) for row in connection.execute(wanted.order_by(devices.c.seen_at.desc()))]


def recovery_made_at(connection: Connection, player_id: str) -> float | None:
    theirs = select(device_links.c.created_at).where(device_links.c.player_id == player_id)
    return connection.scalars(theirs.where(device_links.c.kind == "recovery")).first()


def replace_link(connection: Connection, player_id: str, kind: LinkKind, token: str, now: float) -> None:
    values = {"token": token, "created_at": now, "used_by": None}
    new = upsert(connection, device_links).values(player_id=player_id, kind=kind, **values)
    connection.execute(new.on_conflict_do_update(index_elements=["player_id", "kind"], set_=values))


def owner_of(connection: Connection, link: Link, device: str | None) -> Looks | None:
    """Whose link it is. A used code is known only to the device that used it, which may have missed the answer."""
    wanted = select(*players.c[Looks._fields], device_links.c.used_by).join_from(players, device_links)
    good = device_links.c.kind == link.kind, device_links.c.created_at > link.made_after
    row = connection.execute(wanted.where(device_links.c.token == link.token, *good)).first()
    return Looks(*row[:-1]) if row and row.used_by in (None, device) else None


def move(connection: Connection, device: str, player_id: str, link: Link, most: int, now: float) -> Outcome:
    """Give a device of this player to the link's owner. If it was their only one, all that they had goes with it."""
    # A merge changes the queue, and must not miss a table that the queue is just opening.
    take_turn(connection, "queue")
    if owner := owner_of(connection, link, device):
        lock_players(connection, player_id, owner.id)
    # Another node may have used the link, or moved the device, before we had the locks.
    own = {each.id for each in of_player(connection, player_id)}
    if owner is None or owner != owner_of(connection, link, device) or device not in own:
        return "unknown"
    if owner.id == player_id:
        return "moved"
    # Someone with a recovery link may have lost all these devices, so they must not be told to sign one out first.
    for surplus in of_player(connection, owner.id)[most - 1 :]:
        if link.kind == "code":
            return "full"
        sign_out(connection, owner.id, surplus.id, now)
    if link.kind == "code":
        connection.execute(update(device_links).where(device_links.c.token == link.token).values(used_by=device))
    connection.execute(update(devices).where(devices.c.id == device).values(player_id=owner.id, seen_at=now))
    if own == {device}:
        handovers.add(connection, owner.id, now, former=player_id)
        merging.merge(connection, player_id, owner.id)
    else:
        _end_rights(connection, player_id, device, now)
    return "moved"


def sign_out(connection: Connection, player_id: str, device: str, now: float) -> None:
    lock_players(connection, player_id)
    if connection.execute(delete(devices).where(devices.c.id == device, devices.c.player_id == player_id)).rowcount:
        _end_rights(connection, player_id, device, now)


def _end_rights(connection: Connection, player_id: str, device: str, now: float) -> None:
    """A code goes too, since that device may have asked for it."""
    connection.execute(delete(sheet_tokens).where(sheet_tokens.c.device == device))
    connection.execute(delete(device_links).where(device_links.c.player_id == player_id, device_links.c.kind == "code"))
    handovers.add(connection, player_id, now, device=device)
