"""A player's tables: those that their browser held before, those still to finish, and their tokens there."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from coinche.live.hub import Damaged, Hub
from coinche.players.identity import device_of
from coinche.store.queries import holdings
from coinche.store.queries.players import Player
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
    except (NotFound, Damaged):
        return False
    before = room.table
    table = await room.do(None, partial(devices.adopt, device=device_of(player), secrets=secrets))
    seat = table.seat_of_player(player.id)
    if seat and (table.match > 1 or table.phase == "over"):
        await hub.store.write(holdings.credit_matches, player.id, table_id, table.people[seat].id)
    if player.id in table.players - before.players and table.phase == "over":
        await hub.store.write(holdings.backdate, player.id, table_id, visited)
    return player.id in table.players


async def is_playing(hub: Hub, player_id: str, table_id: str) -> bool:
    """Whether the player has a seat at this table, and its match is not over."""
    with suppress(NotFound, Damaged):
        table = (await hub.room(table_id)).table
        return table.phase != "over" and table.seat_of_player(player_id) is not None
    return False


async def unfinished(hub: Hub, player: Player) -> list[Table]:
    """The latest tables that wait for the player: in a seat, one that a bot keeps for them, or a lobby of theirs."""
    tables = []
    for held in await hub.store.read(holdings.latest_tables, player.id, _MOST_UNFINISHED, unfinished=True):
        with suppress(NotFound, Damaged):
            tables.append((await hub.room(held.log_id)).table)
    return [table for table in tables if table.phase != "over" and _waits_for(table, player.id)]


def _waits_for(table: Table, player_id: str) -> bool:
    return table.seat_kept_for(player_id) is not None or (table.host_player == player_id and not table.started)


async def show_face(hub: Hub, player: Player) -> None:
    for table in await unfinished(hub, player):
        await (await hub.room(table.id)).do(None, partial(devices.show_face, device=device_of(player)))


async def show_name(hub: Hub, player: Player, name: str) -> None:
    """Not among strangers, where one name after another would be chat that they have not allowed."""
    for table in await unfinished(hub, player):
        if not table.among_strangers:
            await (await hub.room(table.id)).do(None, partial(devices.rename, player=player.id, name=name))
