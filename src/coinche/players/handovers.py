"""Telling a player's tables that a device was signed out, or that two players are now one.

There may be thousands. The request tells the latest, and then any node tells them all.
"""

from __future__ import annotations

import time
from functools import partial

from coinche.live.hub import Hub
from coinche.store.queries import handovers
from coinche.store.queries.handovers import Handover
from coinche.store.store import Unavailable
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
            room = await hub.room(each.log_id)
        except (NotFound, Unavailable):
            # A damaged table must not hold up all the others, but a database that is down is worth another try.
            await hub.store.check_health()
            continue
        if each.former:
            await room.do(None, partial(devices.merge, former=each.former, player=each.player_id), key=each.id)
        if each.device:
            await room.do(None, partial(devices.dismiss, player=each.player_id, device=each.device))
