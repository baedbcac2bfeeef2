"""Uploaded records and shared deals. Each is stored as a log with one snapshot, under an id that no table can have."""

from __future__ import annotations

import json
import re
import secrets
import time
from typing import Any, Literal

from coinche.reviews.errors import NoSuchDeal
from coinche.store.appends import Append
from coinche.store.store import Store

Kind = Literal["record", "share"]


async def keep(store: Store, kind: Kind, value: object) -> str:
    """Store the value, and return its id. The id is random, so it tells nothing of the value."""
    name = secrets.token_hex(16)
    await write_value(store, f"{kind}:{name}", 0, value)
    return name


async def fetch(store: Store, kind: Kind, name: str) -> Any:
    if not re.fullmatch(r"[0-9a-f]{32}", name) or (snapshot := (await store.load(f"{kind}:{name}")).snapshot) is None:
        raise NoSuchDeal(f"no_such_{kind}")
    return json.loads(snapshot)


async def write_value(store: Store, log_id: str, after: int, value: object) -> None:
    """The event holds only the time, by which an upload is pruned."""
    now = time.time()
    await store.append(Append(log_id, after, (json.dumps({"at": now}),), now, snapshot=json.dumps(value)))
