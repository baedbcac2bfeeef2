"""The tables of one device, as one tab holds them. To a room, the other tabs are other nodes."""

from __future__ import annotations

from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

from coinche.access.local import as_local
from coinche.access.tokens import derive_id, derive_token, new_token
from coinche.game.rules import Rules
from coinche.game.seats import SEATS, Seat
from coinche.live import journal
from coinche.live.driver import Driver
from coinche.live.opening import opening
from coinche.live.presence import Attendance, Attendee
from coinche.live.room import Push, Room
from coinche.offline.answering.logs import DeviceLogs
from coinche.offline.answering.thinkers import Thinkers
from coinche.protocol.errors import NeedsServer
from coinche.protocol.sizes import ABSENCE_SECONDS
from coinche.store.logs import Conflict
from coinche.tables.callers import Caller, identify
from coinche.tables.commands import seating
from coinche.tables.errors import NotFound
from coinche.tables.formats import StoredFormat
from coinche.tables.sitters import Bot
from coinche.tables.state import Settings, Table
from coinche.tables.views.fields import PageView
from coinche.tables.views.table import public_view, table_view

_MOST_ROOMS = 32
"""How many tables stay in memory. A page that lists the device's matches asks about each."""


class _NobodyLeaves(Attendance):
    """Nobody waits for a lone player, so they are never away, however long their phone sleeps."""

    def departures(self, table: Table) -> dict[Attendee, float]:
        return {}


def seat_key(table: Table) -> str:
    """The key with which the device's player sits down."""
    return derive_token(table.id, "seat")


def own_token(table: Table) -> str:
    """The token of the device's player, which is used whatever token a page sends.

    A browser that is killed may lose a page's latest tokens, though it has stored the log. That must not cost a seat.
    """
    for seat in table.people:
        return seating.joined_token(table, seat, seat_key(table))
    return derive_token(table.id, "host")


def owner(table: Table) -> Caller:
    return identify(table, own_token(table))


def own_view(table: Table) -> PageView:
    return table_view(table, owner(table), public_view(table, ABSENCE_SECONDS))


def require_solitary(settings: Settings) -> None:
    """A clock would run while the phone sleeps, and a bot would then take the seat. The others need company."""
    if settings.clock is not None or settings.listed or settings.start != "full":
        raise NeedsServer("server_needed")


class Device:
    def __init__(self, store: DeviceLogs) -> None:
        self.store, self.thinkers = store, Thinkers()
        self._rooms: dict[str, Room] = {}
        self._watched: Counter[str] = Counter()

    async def open(
        self,
        rules: Rules,
        settings: Settings,
        bots: Mapping[Seat, str],
        format: StoredFormat,
        key: str | None,
        rules_name: str | None = None,
    ) -> tuple[str, str]:
        """Open a table for one person. Returns its id and its host's token, the same each time for the same `key`."""
        require_solitary(settings)
        if len(bots) != len(SEATS) - 1:
            raise NeedsServer("server_needed")
        table_id = as_local(derive_id(key or new_token()))
        token, sitters = derive_token(table_id, "host"), {seat: Bot(level) for seat, level in bots.items()}
        with suppress(Conflict):
            await self.store.append(opening(table_id, token, rules, settings, sitters, format, rules_name))
        return table_id, token

    async def room(self, table_id: str) -> Room:
        """The table's room, with all that other tabs have written."""
        if room := self._rooms.get(table_id):
            await room.refresh()
        else:
            loaded = Room(await journal.load(self.store, table_id), self.store, ABSENCE_SECONDS)
            loaded.attendance = _NobodyLeaves(0, ABSENCE_SECONDS)
            room = self._rooms.setdefault(table_id, loaded)
            for idle in [name for name in self._rooms if name not in self._watched][:-_MOST_ROOMS]:
                del self._rooms[idle]
        if room.pruned:
            raise NotFound("no_such_table")
        return room

    @asynccontextmanager
    async def watch(self, table_id: str, push: Push) -> AsyncIterator[None]:
        """While this lasts `push` gets each version of the table, and only then do its bots play."""
        self._watched[table_id] += 1
        try:
            room = await self.room(table_id)
            # The tab that has just come into view runs the bots at once, without waiting for the one that wrote last.
            room.wrote_last = True
            async with room.watch(own_token(room.table), push):
                driver = Driver(room, self.thinkers.think)
                try:
                    yield
                finally:
                    await driver.stop()
        finally:
            self._watched -= Counter([table_id])

    def announce(self, table_id: str, version: int) -> None:
        """Another tab has written up to this version."""
        if room := self._rooms.get(table_id):
            room.announce(version)

    def forget(self, table_id: str | None) -> None:
        """This table has been deleted, or with None all of them."""
        self._rooms = {name: room for name, room in self._rooms.items() if table_id not in (name, None)}
