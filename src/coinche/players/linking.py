"""Adding a device to a player, by a short code or a recovery link, and signing one out."""

from __future__ import annotations

import time

from coinche.access import codes
from coinche.access.tokens import derive_token, digest
from coinche.live.hub import Hub
from coinche.players import handovers
from coinche.players.errors import TooManyDevices, Unknown
from coinche.store.queries import devices
from coinche.store.queries.devices import Link, LinkKind
from coinche.store.queries.players import Looks, Player
from coinche.store.store import Store
from coinche.tables.errors import NotFound


async def new_code(store: Store, player: Player) -> str:
    """It replaces any earlier one."""
    code = codes.new_code(codes.DEVICE_CODE_LENGTH)
    await store.write(devices.replace_link, player.id, "code", digest(code), time.time())
    return code


async def new_recovery(store: Store, player: Player, key: str) -> str:
    """The secret of a link that replaces any earlier one. The same `key` gives the same secret."""
    secret = derive_token(player.secret, "recovery", key)
    await store.write(devices.replace_link, player.id, "recovery", digest(secret), time.time())
    return secret


def read_link(kind: LinkKind, typed: str) -> Link:
    if kind == "code":
        return Link(kind, digest(codes.read_code(typed)), time.time() - codes.DEVICE_CODE_LIFE)
    return Link(kind, digest(typed), 0)


async def owner_of(store: Store, link: Link, asker: Player | None) -> Looks:
    if owner := await store.read(devices.owner_of, link, asker.device if asker else None):
        return owner
    raise _leads_nowhere(link)


async def follow(hub: Hub, player: Player, link: Link, most_devices: int) -> None:
    """Make the asking device one of the link's owner's. A repeat changes nothing."""
    owner = await owner_of(hub.store, link, player)
    outcome = await hub.store.write(devices.move, player.device, player.id, link, most_devices, time.time())
    if outcome == "unknown":
        raise _leads_nowhere(link)
    if outcome == "full":
        raise TooManyDevices("too_many_devices", limit=most_devices)
    for player_id in {player.id, owner.id}:
        await handovers.hasten(hub, player_id)


async def sign_out(hub: Hub, player: Player, device: str) -> None:
    await hub.store.write(devices.sign_out, player.id, device, time.time())
    await handovers.hasten(hub, player.id)


def _leads_nowhere(link: Link) -> NotFound:
    return NotFound("no_such_code") if link.kind == "code" else Unknown("no_such_recovery")
