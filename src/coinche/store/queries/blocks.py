"""Who has blocked whom."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, select, union

from coinche.store.queries.locks import lock_players
from coinche.store.queries.upserts import upsert
from coinche.store.schema.players import players, sittings
from coinche.store.schema.quick import blocks

_AVOIDED = union(
    select(blocks.c.blocked_player_id).where(blocks.c.player_id == bindparam("player")),
    select(blocks.c.player_id).where(blocks.c.blocked_player_id == bindparam("player")),
)

_PAIR = blocks.c.player_id, blocks.c.blocked_player_id


class Block(NamedTuple):
    id: str
    blocked_player_id: str
    name: str | None
    face: str | None
    blocked_at: float


def made_by(connection: Connection, player_id: str) -> list[Block]:
    """The latest first."""
    columns = blocks.c.id, blocks.c.blocked_player_id, players.c.name, players.c.face, blocks.c.blocked_at
    query = select(*columns).join(players, players.c.id == blocks.c.blocked_player_id)
    rows = connection.execute(query.where(blocks.c.player_id == player_id).order_by(blocks.c.blocked_at.desc()))
    return [Block(*row) for row in rows]


def add(connection: Connection, player_id: str, other: str, block_id: str, now: float, limit: int) -> bool:
    """False if the player is at their limit. A repeat changes nothing, nor does blocking someone who was erased."""
    # The lock holds off an erasure of either, and the same player's other blocks, which could together pass the limit.
    if len(lock_players(connection, player_id, other)) < 2:
        return True
    others = select(func.count()).where(blocks.c.player_id == player_id, blocks.c.blocked_player_id != other)
    if connection.execute(others).scalar_one() >= limit:
        return False
    new = upsert(connection, blocks).values(player_id=player_id, blocked_player_id=other, id=block_id, blocked_at=now)
    connection.execute(new.on_conflict_do_nothing())
    return True


def remove(connection: Connection, player_id: str, block_id: str) -> None:
    connection.execute(delete(blocks).where(blocks.c.player_id == player_id, blocks.c.id == block_id))


def remove_between(connection: Connection, *player_ids: str) -> None:
    connection.execute(delete(blocks).where(*(each.in_(player_ids) for each in _PAIR)))


def among(connection: Connection, player_ids: Collection[str]) -> set[frozenset[str]]:
    """The pairs of these players who must be kept apart."""
    query = select(*_PAIR).where(*(each.in_(player_ids) for each in _PAIR))
    return {frozenset(row) for row in connection.execute(query)}


def avoided(connection: Connection, player_id: str) -> set[str]:
    """Those whom this player has blocked, and those who have blocked them."""
    return set(connection.scalars(_AVOIDED, {"player": player_id}))


def tables_avoided(connection: Connection, player_id: str, log_ids: Collection[str]) -> set[str]:
    """Those of these tables at which someone whom the player avoids has sat."""
    wanted = sittings.c.log_id.in_(log_ids), sittings.c.player_id.in_(_AVOIDED)
    return set(connection.scalars(select(sittings.c.log_id).where(*wanted), {"player": player_id}))
