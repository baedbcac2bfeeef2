"""A player's tables: those that their browser held before, those still to finish, and their tokens there."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from coinche.live.hub import Hub
from coinche.players.identity import device_of
from coinche.store.queries import holdings
from coinche.store.queries.players import Player
from coinche.store.store import Unavailable
from coinche.tables.commands import devices
from coinche.tables.errors import NotFound
from coinche.tables.state import Table

_MOST_UNFINISHED = 10
"""Only so many are looked at, since each must be loaded."""


async def admit(hub: Hub, player: Player, table_id: str) -> Table:
    return await (await hub.room(table_id)).do(None, partial(devices.admit, device=device_of(player)))


async def take_in(hub: Hub, player: Player, table_id: str, secrets: Sequence[str], visited: float) -> bool:
    """Make what these secrets prove the player's. Returns whether anything at the table is theirs now."""
    try:
        room = await hub.room(table_id)
    except NotFound:
        return False
    before = room.table
    table = await room.do(None, partial(devices.adopt, device=device_of(player), secrets=secrets))
    seat = devices.seat_of_player(table, player.id)
    if seat and (table.match > 1 or table.phase == "over"):
        await hub.store.write(holdings.credit_matches, player.id, table_id, table.people[seat].id)
    if player.id in table.players - before.players and table.phase == "over":
        await hub.store.write(holdings.backdate, player.id, table_id, visited)
    return player.id in table.players


async def unfinished(hub: Hub, player: Player) -> list[Table]:
    """The latest tables that wait for the player: in a seat, one that a bot keeps for them, or a lobby of theirs."""
    tables = []
    for held in await hub.store.read(holdings.latest_tables, player.id, _MOST_UNFINISHED, unfinished=True):
        with suppress(NotFound, Unavailable):
            tables.append((await hub.room(held.log_id)).table)
    return [table for table in tables if table.phase != "over" and _waits_for(table, player.id)]


def _waits_for(table: Table, player_id: str) -> bool:
    return table.seat_kept_for(player_id) is not None or (table.host_player == player_id and not table.started)


async def show_face(hub: Hub, player: Player) -> None:
    for table in await unfinished(hub, player):
        await (await hub.room(table.id)).do(None, partial(devices.show_face, device=device_of(player)))
