"""Making a player, and knowing one by a device's token."""

from __future__ import annotations

import time

from coinche.access.tokens import derive_id, derive_token, digest, new_id
from coinche.players.errors import NoPlayer
from coinche.store.queries import players
from coinche.store.queries.players import Player
from coinche.store.store import Store


async def create(store: Store, name: str | None, key: str) -> tuple[str, str]:
    """Returns the player's id and their first device's token, which are the same each time for the same `key`."""
    player_id, token = derive_id(derive_token(key, "player id")), derive_token(key, "player")
    await store.write(players.create, player_id, name, new_id(), digest(token), time.time())
    return player_id, token


async def find(store: Store, token: str | None) -> Player | None:
    return await store.read(players.with_token, digest(token)) if token else None


async def require(store: Store, token: str | None) -> Player:
    if player := await find(store, token):
        return player
    raise NoPlayer("no_player")
