"""Telling a player's tables that a device was signed out, that two players are now one, or of the operator's new name.

There may be thousands. The request tells the latest, and then any node tells them all.
"""

from __future__ import annotations

import time
from functools import partial

from coinche.live.hub import Damaged, Hub
from coinche.store.queries import handovers, players
from coinche.store.queries.handovers import Handover
from coinche.tables.commands import devices
from coinche.tables.errors import NotFound

_AT_ONCE = 50
_IN_FLIGHT = 2.0
"""Seconds in which a request that the device began before it was signed out may still get it a token."""


async def hasten(hub: Hub, player_id: str) -> None:
    await _tell(hub, await hub.store.read(handovers.waiting, time.time(), _AT_ONCE, player_id))


async def finish(hub: Hub) -> None:
    while due := await hub.store.read(handovers.waiting, time.time() - _IN_FLIGHT, _AT_ONCE):
        await _tell(hub, due)
        await hub.store.write(handovers.cross_out, due)


async def _tell(hub: Hub, due: list[Handover]) -> None:
    for each in due:
        try:
            room = await hub.room_briefly(each.log_id)
        except (NotFound, Damaged):
            continue
        if each.former:
            await room.do(None, partial(devices.merge, former=each.former, player=each.player_id), key=each.id)
        elif each.device:
            await room.do(None, partial(devices.dismiss, player=each.player_id, device=each.device))
        elif (player := await hub.store.read(players.with_id, each.player_id)) and player.name:
            await room.do(None, partial(devices.rename, player=player.id, name=player.name))
