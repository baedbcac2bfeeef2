"""Each concours is a log. A node replays it once, and after that reads only what is new, so any node serves any."""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, TypeVar

from coinche.access.tokens import derive_id, derive_token, digest, is_id
from coinche.concours.changes import EVENT, AnyChange, Event, after
from coinche.concours.changes.organising import Linked
from coinche.concours.errors import BadLink, Missing, OutOfTurn
from coinche.concours.notices import listing
from coinche.concours.schedule import due_at
from coinche.concours.state import Concours, Link, Role
from coinche.store.appends import Append
from coinche.store.logs import Conflict
from coinche.store.queries.concours import LOG_PREFIX
from coinche.store.store import Store
from coinche.tables.errors import KeyReused

T = TypeVar("T")
Decide = Callable[[Concours], AnyChange | Awaitable[AnyChange]]
Admit = Callable[[Concours, Concours], None]
"""It may refuse a valid change, from the concours before and after it."""

_MOST_LOGS, _MOST_LOG_BYTES = 500, 32 * 2**20
"""What stays in memory. Past either, the log that was used longest ago is dropped."""
_QUICK_REPLAY = 50
_TRUSTED = 1.0
"""Seconds. A log can miss a change of this node's own, if it was dropped from memory and read again meanwhile."""
_SHARES: dict[Role, float] = {"team": 0.6, "steward": 0.8, "organiser": 0.95}
"""How full each may make a log. So nobody can stop the organiser, and a full log's file can still be imported."""
_SERVERS_SHARE = 0.98


@dataclass(frozen=True, slots=True)
class Asking:
    """Who asks for a change, and how a repeat of their request is known."""

    token: str | None
    key: str | None
    what: str
    """The kind of request. A key is scoped to it."""
    details: str = ""


@dataclass(slots=True)
class Log:
    """What this node has read of one concours."""

    id: str
    concours: Concours = field(default_factory=Concours)
    size: int = 0
    requests: dict[str, str | None] = field(default_factory=dict)
    views: dict[object, Any] = field(default_factory=dict)
    read_at: float = 0
    reading: asyncio.Task[bool] | None = None
    writing: asyncio.Lock = field(default_factory=asyncio.Lock)
    running: asyncio.Lock = field(default_factory=asyncio.Lock)

    def view(self, make: Callable[[Concours], T]) -> T:
        """What `make` gives, worked out once for each version however many ask."""
        if make not in self.views:
            self.views[make] = make(self.concours)
        made: T = self.views[make]
        return made

    def link(self, token: str | None) -> Link | None:
        if token is None:
            return None
        link = self.concours.links.get(digest(token))
        if link is None or link.withdrawn:
            raise BadLink("bad_link")
        return link


class Keeper:
    def __init__(self, store: Store, most_bytes: int) -> None:
        self._store, self._most_bytes = store, most_bytes
        self._logs: OrderedDict[str, Log] = OrderedDict()

    async def open(self, key: str, events: Sequence[Event], admit: Callable[[Concours], None]) -> tuple[str, str]:
        """Store a new or imported concours, whole or not at all. Returns its id and a new token for its organiser.

        The same key gets the same concours again. `admit` may refuse one that is really new.
        """
        name = derive_id(f"concours {key}")
        token = derive_token(key, "concours", "organiser")
        lines = await asyncio.to_thread(lambda: [*map(str, events)])
        request = digest(*(str(event.change) for event in events[:1]), str(len(events)))
        last = Event(time.time(), Linked(digest(token), "organiser"), key=digest("open", key), request=request)
        if any(event.key == last.key for event in events):
            raise KeyReused("key_reused")
        try:
            await self.find(name)
        except Missing:
            self._require_room(_size(lines))
            await self.create(name, [*events, last], admit)
        if (await self.find(name)).requests.get(last.key or "") != request:
            raise KeyReused("key_reused")
        return name, token

    async def create(self, name: str, events: Sequence[Event], admit: Callable[[Concours], None] | None = None) -> None:
        """Store a concours under this id, unless there is one."""
        concours, opening = await asyncio.to_thread(_appending, Concours(id=name), events)
        if admit:
            admit(concours)
        with suppress(Conflict):
            await self._store.append(opening)

    async def find(self, name: str) -> Log:
        """The log, with all that any node has committed."""
        log_id = _log_id(name)
        log = self._logs.setdefault(log_id, Log(log_id, Concours(id=name)))
        self._logs.move_to_end(log_id)
        try:
            await self._catch_up(log)
        finally:
            if not log.concours.version:
                self._logs.pop(log_id, None)
        if not log.concours.version:
            raise Missing("no_such_concours")
        return log

    async def follow(self, name: str) -> Log:
        """As `find`, for a poll. A node with a database of its own has made every change itself, so it seldom looks."""
        log = self._logs.get(LOG_PREFIX + name)
        if log and log.concours.version and not self._store.shared and time.monotonic() < log.read_at + _TRUSTED:
            return log
        return await self.find(name)

    async def change(self, log: Log, asking: Asking, decide: Decide, admit: Admit | None = None) -> None:
        """Commit the change that `decide` gives, unless the key shows that it was made already."""
        key = digest(asking.what, asking.key)[:32] if asking.key else None
        request = digest(asking.details)[:16] if key else None
        async with log.writing:
            while True:
                await self._catch_up(log)
                concours, by = log.concours, log.link(asking.token)
                if key in log.requests:
                    if log.requests[key] != request:
                        raise KeyReused("key_reused")
                    return None
                decided = decide(concours)
                change = await decided if isinstance(decided, Awaitable) else decided
                change.permit(concours, by)
                change.check(concours)
                changed = change.apply(concours)
                if not key and changed == concours:
                    return None
                if admit:
                    admit(concours, changed)
                event = Event(time.time(), change, by.id if by else None, key, request)
                with suppress(Conflict):
                    return await self._append(log, concours, event, _SHARES[by.role if by else "team"])

    async def note(self, log: Log, seen: Concours, change: AnyChange) -> None:
        """Commit a change of the server's own, unless the concours has moved on from `seen`."""
        change.check(seen)
        async with log.writing:
            try:
                await self._append(log, seen, Event(time.time(), change), _SERVERS_SHARE)
            except Conflict:
                await self._catch_up(log)

    async def _append(self, log: Log, concours: Concours, event: Event, share: float) -> None:
        _, append = _appending(concours, [event])
        self._require_room(log.size + _size(append.events), share)
        await self._store.append(append)
        await self._catch_up(log)

    async def lines(self, log: Log) -> list[str]:
        """A sealed round's secret and results are among them, so nobody gets them meanwhile."""
        concours = log.concours
        if any(each.sealed for each in concours.rounds):
            raise OutOfTurn("round_sealed")
        return (await self._store.events_after(log.id, 0))[: concours.version]

    def _require_room(self, size: int, share: float = 1) -> None:
        if size > self._most_bytes * share:
            raise OutOfTurn("concours_full")

    async def _catch_up(self, log: Log) -> None:
        """Callers who are behind all wait for one read. At a lock, each would take a turn of the event loop."""
        version = await self._store.version(log.id)
        while log.concours.version < version:
            if log.reading is None or log.reading.done():
                log.reading = asyncio.create_task(self._take_in(log))
                # If it fails after every caller was cancelled, asyncio would log that nobody saw the error.
                log.reading.add_done_callback(lambda done: done.cancelled() or done.exception())
            await asyncio.wait([reading := log.reading])
            if not reading.result():
                break
        log.read_at = time.monotonic()

    async def _take_in(self, log: Log) -> bool:
        """Returns whether there was anything new."""
        lines = await self._store.events_after(log.id, log.concours.version)
        if len(lines) > _QUICK_REPLAY:
            concours, events = await asyncio.to_thread(_replay, log.concours, lines)
        else:
            concours, events = _replay(log.concours, lines)
        log.concours, log.views = concours, {}
        log.size += _size(lines)
        log.requests.update((event.key, event.request) for event in events if event.key)
        self._make_room()
        return bool(lines)

    def _make_room(self) -> None:
        size = sum(log.size for log in self._logs.values())
        while len(self._logs) > _MOST_LOGS or (size > _MOST_LOG_BYTES and len(self._logs) > 1):
            size -= self._logs.popitem(last=False)[1].size


def _appending(concours: Concours, events: Sequence[Event]) -> tuple[Concours, Append]:
    changed, lines = reduce(after, (event.change for event in events), concours), tuple(map(str, events))
    log_id, at = _log_id(concours.id), events[-1].at
    return changed, Append(log_id, concours.version, lines, at, deadline=due_at(changed), listing=listing(changed))


def _replay(concours: Concours, lines: Sequence[str]) -> tuple[Concours, list[Event]]:
    events = [EVENT.validate_json(line) for line in lines]
    for event in events:
        concours = after(concours, event.change)
    return concours, events


def _size(lines: Sequence[str]) -> int:
    return sum(len(line.encode()) + 1 for line in lines)


def _log_id(name: str) -> str:
    if not is_id(name):
        raise Missing("no_such_concours")
    return LOG_PREFIX + name
