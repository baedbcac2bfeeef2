"""What is kept in the store besides tables. Each is a log with a snapshot, under an id that no table can have."""

from __future__ import annotations

import json
import re
import secrets
import time
from collections import OrderedDict
from contextlib import suppress
from typing import Any, Literal

from coinche.reviews.errors import NoSuchDeal
from coinche.store.appends import Append
from coinche.store.store import Conflict, Store, Unavailable

Kind = Literal["record", "share"]
_IN_MEMORY = 256


async def keep(store: Store, kind: Kind, value: object) -> str:
    """Its id, which is random, and so tells nothing of it."""
    name = secrets.token_hex(16)
    await _write(store, f"{kind}:{name}", 0, value)
    return name


async def fetch(store: Store, kind: Kind, name: str) -> Any:
    if not re.fullmatch(r"[0-9a-f]{32}", name) or (snapshot := (await store.load(f"{kind}:{name}")).snapshot) is None:
        raise NoSuchDeal(f"no_such_{kind}")
    return json.loads(snapshot)


async def _write(store: Store, log_id: str, after: int, value: object) -> None:
    await store.append(Append(log_id, after, ("{}",), time.time(), snapshot=json.dumps(value)))


class Cache:
    """The coach's answers, for every process. Logs are never deleted, so a fixed number of them are written over."""

    def __init__(self, store: Store, slots: int) -> None:
        self._store, self._slots = store, slots
        # It also keeps apart two deals of one match that fall in the same slot.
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
            await _write(self._store, self._slot(key), version, {"version": version + 1, "key": key, "value": value})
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
