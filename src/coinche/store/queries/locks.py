"""The locks that several nodes need on PostgreSQL. Each lasts for its transaction. SQLite's writes take turns anyway.

So that two nodes cannot deadlock, a turn is taken before any player is locked, and players are locked in order of id.
"""

from __future__ import annotations

from typing import Literal

from sqlalchemy import Connection, Select, func, select

from coinche.store.schema.players import players


def take_turn(connection: Connection, work: Literal["queue", "ratings"]) -> None:
    """Wait until no other node is at this work."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(int.from_bytes(work.encode()))))


def hold_players(connection: Connection, *player_ids: str) -> list[str]:
    """Those who still exist. An erasure or a merge of one waits, and so finds the rows that are written for them."""
    return [*connection.scalars(_in_order(player_ids).with_for_update(read=True))]


def lock_players(connection: Connection, *player_ids: str) -> list[str]:
    """The same, except that anyone else who holds or locks them must wait too."""
    return [*connection.scalars(_in_order(player_ids).with_for_update())]


def _in_order(player_ids: tuple[str, ...]) -> Select[str]:
    return select(players.c.id).where(players.c.id.in_(player_ids)).order_by(players.c.id)
