"""Blocking a player, and keeping the two apart."""

from __future__ import annotations

import time
from collections.abc import Sequence

from coinche.access.tokens import new_id
from coinche.game.seats import Seat
from coinche.live.room import Command
from coinche.quick.errors import Impossible, KeptOut
from coinche.store.queries import blocks
from coinche.store.store import Store
from coinche.tables.callers import Caller
from coinche.tables.events import Event
from coinche.tables.sitters import Leaver, Person
from coinche.tables.state import Table
from coinche.tables.views.fields import ListingShape


def company(table: Table, player_id: str) -> dict[Seat, Person | Leaver]:
    """Whom a player has met here. Leaving neither saves someone from a block nor stops them making one."""
    sitters: dict[Seat, Person | Leaver] = {**table.leavers, **table.people}
    if all(sitter.player != player_id for sitter in sitters.values()):
        return {}
    return {seat: sitter for seat, sitter in sitters.items() if sitter.player not in (None, player_id)}


async def block(store: Store, table: Table, player_id: str, seat: Seat, version: int, limit: int) -> None:
    other = company(table, player_id).get(seat)
    if other is None or other.player is None:
        raise Impossible("nobody_to_block")
    if isinstance(other, Person):
        table.require_same_sitters(version, seat)
    if not await store.write(blocks.add, player_id, other.player, new_id(), time.time(), limit):
        raise Impossible("too_many_blocks", limit=limit)


async def keeping_apart(store: Store, player_id: str | None, sit: Command) -> Command:
    """The same command, except that it refuses to seat this player with anyone whom they avoid."""
    avoided = await store.look_up(blocks.avoided, player_id) if player_id else set()

    def command(table: Table, caller: Caller, now: float) -> list[Event]:
        # A repeated request has no events, and must still be given its token.
        events = sit(table, caller, now)
        if events and any(person.player in avoided for person in table.people.values()):
            raise KeptOut("kept_apart")
        return events

    return command


async def open_to(store: Store, player_id: str, listings: Sequence[ListingShape]) -> list[ListingShape]:
    """The public tables, without those where the player would meet someone whom they avoid."""
    hidden = await store.read(blocks.tables_avoided, player_id, [listing["id"] for listing in listings])
    return [listing for listing in listings if listing["id"] not in hidden]
