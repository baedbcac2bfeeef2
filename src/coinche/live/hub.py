"""All the tables of this process: opened, found, woken at their deadlines, and let go when idle."""

from __future__ import annotations

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from coinche.access import codes, tokens
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.live import journal
from coinche.live.chores import repeating
from coinche.live.driver import GRACE, Driver
from coinche.live.opening import opening
from coinche.live.peers import Peers
from coinche.live.room import Room
from coinche.live.thinkers import Thinkers
from coinche.store.appends import Append
from coinche.store.logs import Conflict, Unavailable
from coinche.store.store import Store
from coinche.tables.commands import transfers
from coinche.tables.errors import NotFound
from coinche.tables.formats import FullMatch, StoredFormat
from coinche.tables.sitters import Bot, Person
from coinche.tables.state import Settings, Table

_FULL_MATCH = FullMatch()
_SWEEP = 1.0
LISTED_FOR = 3600.0
"""Seconds that a public table stays listed after its last event. A crash can hide that its people have left."""
_MOST_LISTED = 50
_LOADS_AT_ONCE = 4
_BRIEFLY = 2.0
"""Seconds in which any request that got the room at the same moment has done with it."""
_log = logging.getLogger(__name__)


class Damaged(Unavailable):
    """One table cannot be read, though the database works. Work on many tables should go on without it."""


class Hub:
    def __init__(self, store: Store, idle_seconds: float, absence: float) -> None:
        self.store = store
        self._idle_seconds, self._absence = idle_seconds, absence
        self._unreadable: set[str] = set()
        self.thinkers = Thinkers()
        self._rooms: dict[str, Room] = {}
        self._drivers: dict[str, Driver] = {}
        self._last_wanted: dict[str, float] = {}
        self._peers = Peers(store, self._rooms) if store.shared else None

    def __len__(self) -> int:
        """How many tables are in memory."""
        return len(self._rooms)

    @property
    def live(self) -> int:
        """How many tables have a socket here, or a bot or a clock to run."""
        return sum(room.live for room in list(self._rooms.values()))

    @property
    def cut_off(self) -> bool:
        """Whether this node has lost a database that others share, so that its tables may be going on without it."""
        return self._peers is not None and self._peers.cut_off

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        chores = [self._wake_due, self._release_idle]
        if self._peers:
            self._peers.listen()
            chores.append(self._peers.exchange_news)
        # Each chore has its own task, so that loading a dead node's tables never delays this node's sign of life.
        try:
            async with repeating(*chores, pause=_SWEEP):
                yield
        finally:
            await asyncio.gather(*(driver.stop() for driver in self._drivers.values()))
            self.thinkers.close()
            await self.store.close()

    async def open(
        self,
        rules: Rules,
        settings: Settings,
        bots: Mapping[Seat, str],
        format: StoredFormat = _FULL_MATCH,
        key: str | None = None,
        rules_name: str | None = None,
        people: Mapping[Seat, Person] | None = None,
    ) -> tuple[str, str]:
        """Open a table. Returns its id and its host's token, which are the same each time for the same `key`."""
        key = key or tokens.new_token()
        table_id, token = tokens.derive_id(key), tokens.derive_token(key, "host")
        sitters: dict[Seat, Person | Bot] = {**{seat: Bot(level) for seat, level in bots.items()}, **(people or {})}
        self.thinkers.expect(bots.values())
        await self._open_once(partial(opening, table_id, token, rules, settings, sitters, format, rules_name))
        return table_id, token

    async def open_awake(self, make_opening: Callable[[], Append]) -> None:
        """Open a table, unless one has that id already. A new one gets its room with no read, and its bots begin."""
        if (opened := await self._open_once(make_opening)) and opened.snapshot:
            self._give_room(journal.read_snapshot(opened.snapshot))
            # Otherwise, on a shared database, its bots would first wait for another node to move them.
            if (room := self._rooms[opened.log_id]).table.version == opened.version:
                room.wrote_last = True

    async def _open_once(self, make_opening: Callable[[], Append]) -> Append | None:
        """None if the table was there already."""
        while True:
            try:
                await self.store.append(append := make_opening())
            except Conflict:
                # Unless this is a repeat, the code is in use, and another is drawn.
                if await self.store.version(append.log_id):
                    return None
            else:
                return append

    def _give_room(self, table: Table) -> None:
        if table.id not in self._rooms:
            self._rooms[table.id] = room = Room(table, self.store, self._absence)
            self._drivers[table.id], self._last_wanted[table.id] = Driver(room, self.thinkers.think), time.time()

    async def room(self, table_id: str, fresh: bool = True) -> Room:
        """The table's room, loaded if need be. Unless `fresh`, it may lack what another node has just written."""
        if table_id not in self._rooms:
            if not tokens.is_id(table_id):
                raise NotFound("no_such_table")
            self._give_room(await self.stored(table_id))
        if self._rooms[table_id].pruned:
            raise NotFound("no_such_table")
        room, self._last_wanted[table_id] = self._rooms[table_id], time.time()
        if fresh and self._peers and await self.store.version(table_id) > room.table.version:
            await room.refresh()
        return room

    async def room_briefly(self, table_id: str) -> Room:
        """For work on thousands of tables: it keeps the room in memory no longer than someone else wants it."""
        wanted = self._last_wanted.get(table_id, 0)
        room = await self.room(table_id)
        self._last_wanted[table_id] = max(wanted, time.time() - self._idle_seconds + _BRIEFLY)
        return room

    async def with_code(self, code: str) -> Room:
        """The room that a table's code or a seat's leads to."""
        table_id = await self.store.log_with_alias(tokens.digest(code), time.time())
        if table_id is None:
            raise NotFound("no_such_code")
        return await self.room(table_id)

    async def offer_transfer(self, room: Room, token: str | None) -> str:
        """A new code that moves the caller's seat to another device."""
        while True:
            code = codes.new_code(codes.TRANSFER_CODE_LENGTH)
            with suppress(Conflict):
                await room.do(token, partial(transfers.offer_transfer, code=code))
                return code

    async def listed(self) -> list[Any]:
        return [json.loads(line) for line in await self.store.listings(time.time() - LISTED_FOR, _MOST_LISTED)]

    async def stored(self, table_id: str) -> Table:
        """The table as the store has it. It gets no room, so nothing stays in memory or starts to play."""
        try:
            return await journal.load(self.store, table_id)
        except (NotFound, Unavailable):
            raise
        except Exception as error:
            # It is logged only once, since a table that is due is tried again every second.
            if table_id not in self._unreadable:
                self._unreadable.add(table_id)
                _log.error("A stored table is damaged, or from a newer release: %s", type(error).__name__)
            raise Damaged("unreadable table") from error

    async def _wake_due(self) -> None:
        """Load the tables whose deadline is about to come. Among several nodes, only those that are overdue."""
        due = iter(await self.store.due(time.time() + _SWEEP - (GRACE if self._peers else 0)))

        async def wake() -> None:
            for table_id in due:
                with suppress(NotFound, Unavailable):
                    await self.room(table_id)

        await asyncio.gather(*(wake() for _ in range(_LOADS_AT_ONCE)))

    async def _release_idle(self) -> None:
        unwanted_since = time.time() - self._idle_seconds
        idle = [name for name, room in self._rooms.items() if self._last_wanted[name] < unwanted_since and room.idle]
        for name in idle:
            del self._rooms[name], self._last_wanted[name]
        await asyncio.gather(*(self._drivers.pop(name).stop() for name in idle))
