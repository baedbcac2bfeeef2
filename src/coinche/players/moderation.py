"""Keeping banned players from strangers. A ban is written by another process, so the server must look for it."""

from __future__ import annotations

import time
from contextlib import suppress
from functools import partial

from coinche.live.hub import LISTED_FOR, Hub
from coinche.players.errors import Banned
from coinche.store.logs import Unavailable
from coinche.store.queries import moderation
from coinche.store.queries.players import Player
from coinche.tables.callers import Caller
from coinche.tables.commands.seating import leave
from coinche.tables.errors import NotFound
from coinche.tables.events import Event
from coinche.tables.state import Table


def require_welcome(player: Player | None, listed: bool) -> None:
    if listed and player and player.banned_at is not None:
        raise Banned("banned_in_public")


async def unseat_banned(hub: Hub) -> None:
    """This covers every way into a seat, and those who were seated before the ban or before the table was listed."""
    for table_id, player_id in await hub.store.read(moderation.banned_among_strangers, time.time() - LISTED_FOR):
        with suppress(NotFound, Unavailable):
            await (await hub.room(table_id)).do(None, partial(_unseat, player_id=player_id))


def _unseat(table: Table, _: Caller, now: float, player_id: str) -> list[Event]:
    seat = table.seat_of_player(player_id)
    public = table.settings.listed or table.format.seats_strangers
    return leave(table, Caller(seat), now) if seat and public else []
