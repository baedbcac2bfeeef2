"""The logs in the browser's storage. The pages' `offline/logs.ts` does the storing, and is called with JSON."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from typing import Any

from coinche.protocol.errors import NotStored
from coinche.store.appends import Append, EndedMatch
from coinche.store.logs import Conflict, Stored, Unavailable

Storage = Callable[[str, str], Awaitable[str]]
"""Calls the method of this name with a list of arguments. It answers with a `value`, or a `trouble` and `params`."""


class StorageTrouble(Unavailable):
    """A room's bots try again after it, and a page is told why."""

    def __init__(self, refusal: NotStored) -> None:
        super().__init__(str(refusal))
        self.refusal = refusal


class DeviceLogs:
    shared = True
    """Other tabs write to them too."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def append(self, append: Append) -> None:
        dealt = any(json.loads(body).get("type") in ("dealt", "laid_out") for body in append.events)
        written = {
            "log": append.log_id,
            "after": append.after,
            "events": append.events,
            "at": append.at,
            "key": append.key,
            "snapshot": append.snapshot,
            "deals": [{"match": part, "number": number, "body": body} for part, number, body in append.archived],
            "ended": append.ended and append.ended._asdict(),
            "dealt": dealt,
        }
        if not await self._call("append", written):
            raise Conflict

    async def load(self, log_id: str) -> Stored:
        return Stored(**await self._call("load", log_id))

    async def events_after(self, log_id: str, version: int) -> list[str]:
        return list(await self._call("eventsAfter", log_id, version))

    async def event_with_key(self, log_id: str, key: str) -> str | None:
        body: str | None = await self._call("eventWithKey", log_id, key)
        return body

    async def archived(self, log_id: str, part: int, first: int = 1) -> list[str]:
        return list(await self._call("deals", log_id, part, first))

    async def ended_matches(self, log_id: str, limit: int) -> list[EndedMatch]:
        rows = await self._call("endedMatches", log_id)
        return [EndedMatch(*(row[name] for name in EndedMatch._fields)) for row in reversed(rows[-limit:])]

    async def _call(self, method: str, *arguments: object) -> Any:
        answer = json.loads(await self._storage(method, json.dumps(arguments)))
        if "trouble" in answer:
            raise StorageTrouble(NotStored(answer["trouble"], **answer["params"]))
        return answer["value"]
