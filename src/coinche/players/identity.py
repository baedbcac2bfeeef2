"""Making a player, and knowing one by a device's token."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import Literal

from coinche.access.tokens import derive_id, derive_token, digest, new_id
from coinche.players.errors import NoPlayer
from coinche.store.logs import Unavailable
from coinche.store.queries import players
from coinche.store.queries.players import NewDevice, Player
from coinche.store.store import Store
from coinche.tables.commands.devices import Device

Face = Literal["fox", "cat", "owl", "bear", "frog", "rabbit", "panda", "pig", "lion", "penguin", "dog", "rooster"]
_ONE_VISIT = 3600.0
"""Seconds within which a device's visits are not told apart, which saves a write for each page."""


def first_token(key: str) -> str:
    """The token that `create` gives for this key."""
    return derive_token(key, "player")


async def create(store: Store, name: str | None, key: str, label: str | None = None) -> tuple[str, str]:
    """Returns the player's id and their first device's token, which are the same each time for the same `key`."""
    player_id, token = derive_id(derive_token(key, "player id")), first_token(key)
    await store.write(players.create, player_id, name, NewDevice(new_id(), digest(token), label), time.time())
    return player_id, token


async def find(store: Store, *tokens: str | None) -> Player | None:
    """The player of whichever token this server knows. Of several, it is the first that it gave out."""
    secrets = {digest(token): token for token in tokens if token}
    if not (secrets and (found := await store.find(players.with_tokens, *secrets))):
        return None
    first = min(found, key=lambda token: found[token][0])
    return found[first][1]._replace(secret=secrets[first])


async def require(store: Store, *tokens: str | None) -> Player:
    if player := await find(store, *tokens):
        return player
    raise NoPlayer("no_player")


async def note_visit(store: Store, player: Player) -> None:
    if time.time() > player.seen_at + _ONE_VISIT:
        with suppress(Unavailable):
            await store.write(players.note_visit, player.device, time.time())


def device_of(player: Player) -> Device:
    return Device(player.device, player.id, player.face, player.secret)
