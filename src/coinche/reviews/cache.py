"""The coach's answers, kept in the store for every node to use."""

from __future__ import annotations

import json
from collections import OrderedDict
from contextlib import suppress
from typing import Any

from coinche.reviews.saved import write_value
from coinche.store.logs import Conflict, Unavailable
from coinche.store.store import Store

_IN_MEMORY = 256


class Cache:
    """A server deletes no log, so the cache is a fixed number of them, its slots, which are written over."""

    def __init__(self, store: Store, slots: int) -> None:
        self._store, self._slots = store, slots
        # Two deals of one match may share a slot. Without this, its summary would review each again for ever.
        self._recent: OrderedDict[str, Any] = OrderedDict()

    async def get(self, key: str) -> Any | None:
        """`key` is a hexadecimal digest."""
        if key not in self._recent:
            held = await self._held(key)
            if held.get("key") == key:
                self._remember(key, held["value"])
        return self._recent.get(key)

    async def put(self, key: str, value: object) -> None:
        with suppress(Conflict, Unavailable):
            version = (await self._held(key)).get("version", 0)
            await write_value(
                self._store, self._slot(key), version, {"version": version + 1, "key": key, "value": value}
            )
        self._remember(key, value)

    def _slot(self, key: str) -> str:
        return f"answer:{int(key, 16) % self._slots}"

    async def _held(self, key: str) -> dict[str, Any]:
        held: dict[str, Any] = json.loads((await self._store.load(self._slot(key))).snapshot or "{}")
        return held

    def _remember(self, key: str, value: object) -> None:
        self._recent[key] = value
        self._recent.move_to_end(key)
        if len(self._recent) > _IN_MEMORY:
            self._recent.popitem(last=False)
