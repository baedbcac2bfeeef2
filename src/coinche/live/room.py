"""One table in memory. Every change goes through here: it is checked, committed, and only then pushed and answered."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from coinche.access.tokens import digest
from coinche.game.refusals import IllegalAction, Refusal
from coinche.live import journal
from coinche.live.presence import Attendance, names_of, who
from coinche.store.logs import Conflict, Logs, Unavailable
from coinche.tables import timing
from coinche.tables.callers import Caller, identify
from coinche.tables.commands import playing, seating, take_backs
from coinche.tables.errors import BadToken, KeyReused, NotFound, NotNow, Stale
from coinche.tables.events import Acted, Event, Withdrawn, after, read_event
from coinche.tables.state import Table

Command = Callable[[Table, Caller, float], list[Event]]
Push = Callable[[Table], None]
"""Sends one version of the table to one socket. It must neither wait nor raise."""

_BACKLOG = 64
"""The most versions to push when catching up, or a socket would overflow. The first of them makes up for the rest."""


class Room:
    def __init__(self, table: Table, store: Logs, absence: float) -> None:
        self.table = table
        self.attendance = Attendance(time.time(), absence)
        self.changed = asyncio.Event()
        """Set whenever the room's driver may have something new to do."""
        self.wrote_last = not store.shared
        """Whether this node wrote the table's latest event. That node runs the table's bots and clock."""
        self.pruned = False
        """Whether the table was found to have been deleted while it was in memory."""
        self._store = store
        self._lock = asyncio.Lock()
        self._sockets: dict[Push, str | None] = {}
        self._announced = table.version

    # Changing the table. An action goes through the next four methods, in order.

    async def act(self, token: str | None, action: str, version: int, key: str, entropy: str | None) -> Table:
        """An action that is safe to repeat. A known key wins over staleness, and staleness over legality."""
        command = partial(playing.act, action=action, version=version, entropy=entropy)
        try:
            return await self._once(token, key, command, lambda done: isinstance(done, Acted) and done.action == action)
        except (Stale, IllegalAction, NotNow):
            # Even a refused action shows that its player is back, so they get their seat back from any bot.
            await self._welcome(token)
            raise

    async def _once(self, token: str | None, key: str, command: Command, is_same: Callable[[Event], bool]) -> Table:
        """Run the command unless its key was used before. `is_same` tells whether that was for the same request."""
        async with self._lock:
            while True:
                caller, now = identify(self.table, token), time.time()
                stored_key = digest(self.table.people[caller.seated()].id, key)
                self._note_request(caller, now)
                try:
                    if await self._commit(command(self.table, caller, now), now, stored_key):
                        return self.table
                except (Refusal, Conflict):
                    # The store refuses a used key or an old version, so we need look for them only after a failure.
                    if await self._catch_up():
                        continue
                    if not (earlier := await self._store.event_with_key(self.table.id, stored_key)):
                        raise
                    if not is_same(read_event(earlier)):
                        raise KeyReused("key_reused") from None
                    await self._catch_up()
                    return self.table

    async def _commit(self, events: list[Event], now: float, key: str | None = None) -> bool:
        """False if the stored log was ahead of ours. The caller must then decide again, on the newer table."""
        if not events:
            return True
        states, append = journal.prepare(self.table, events, now, key)
        try:
            await self._store.append(append)
        except Conflict:
            if await self._catch_up():
                return False
            if not await self._store.events_after(self.table.id, self.table.version - 1):
                self.pruned = True
                raise NotFound("no_such_table") from None
            raise
        self.wrote_last = True
        if states[-1].seats is not self.table.seats:
            self._note_newcomers(states[-1], now)
        for table in states:
            self._publish(table)
        # A move that leaves no bot or clock to run gives the driver nothing to do.
        if append.deadline is not None or len(append.events) > 1 or not isinstance(events[0], Acted):
            self.changed.set()
        return True

    def _publish(self, table: Table) -> None:
        self.table = table
        for push in self._sockets:
            push(table)

    async def take_back(self, token: str | None, version: int, key: str) -> Table:
        command = partial(take_backs.take_back, version=version)
        return await self._once(token, key, command, lambda done: isinstance(done, Withdrawn))

    async def do(self, token: str | None, command: Command, key: str | None = None) -> Table:
        """Run a command other than an action, unless one with the same `key` has already changed the table."""
        stored_key = key and digest("request", key)
        async with self._lock:
            while True:
                caller, now = identify(self.table, token), time.time()
                self._note_request(caller, now)
                if stored_key and await self._store.event_with_key(self.table.id, stored_key):
                    await self._catch_up()
                    return self.table
                if await self._commit(command(self.table, caller, now), now, stored_key):
                    return self.table

    async def do_unasked(self, due: Callable[[float], list[Event]]) -> None:
        """Commit the events that the table causes by itself. `due` gives them, from the time."""
        async with self._lock:
            now = time.time()
            await self._commit(due(now), now)

    # Who is here.

    @property
    def idle(self) -> bool:
        """Whether nobody is here and nothing is due, so that the room can leave memory."""
        return self.pruned or not (self.live or self._lock.locked() or self.attendance.departures(self.table))

    @property
    def live(self) -> bool:
        """Whether it has a socket here, or a bot or a clock to run."""
        return bool(self._sockets) or timing.deadline(self.table) is not None

    async def look(self, token: str | None) -> Table:
        """The table now. Looking also shows that the caller is here."""
        table = self.table
        caller = identify(table, token)
        back = _is_away(table, caller)
        if not back and self._returns_after_timeout(caller):
            if table.turn is caller.seat:
                # The bot finishes the turn that they missed, or slow polling could hold the table for ever.
                return table
            back = True
        self._note_request(caller, time.time())
        if back:
            await self._welcome(token)
        return self.table

    @asynccontextmanager
    async def watch(self, token: str | None, push: Push) -> AsyncIterator[None]:
        """While this lasts the caller is here, and `push` gets the table: at once, and then at each change."""
        names = names_of(self.table, identify(self.table, token))
        for name in names:
            self.attendance.connected(name)
        try:
            await self._welcome(token)
            push(self.table)
            self._sockets[push] = token
            self.changed.set()
            yield
        finally:
            self._sockets.pop(push, None)
            for name in names:
                self.attendance.disconnected(name, time.time())
            self.changed.set()

    async def welcome_connected(self) -> None:
        """Record the return of anyone who opened a socket while the database was unavailable."""
        absences = [self.table.unseated_host_away_since, *(person.away_since for person in self.table.people.values())]
        if self.table.watched and not any(absences):
            return
        for token in set(self._sockets.values()):
            with suppress(BadToken):
                if _is_away(self.table, identify(self.table, token)):
                    await self.do(token, seating.come_back)

    async def _welcome(self, token: str | None) -> None:
        """Record that the caller is back. If the database is unavailable, they may still see the table."""
        if seating.come_back(self.table, identify(self.table, token), time.time()):
            with suppress(Unavailable):
                await self.do(token, seating.come_back)

    def _returns_after_timeout(self, caller: Caller) -> bool:
        """Whether someone who ran out of time has come back. One who kept looking and did not play has not."""
        table, clock = self.table, self.table.settings.clock
        if caller.seat is None or clock is None or not table.people[caller.seat].stand_in:
            return False
        return self.attendance.silence(who(table, caller), time.time()) >= clock

    def _note_request(self, caller: Caller, now: float) -> None:
        for name in names_of(self.table, caller):
            self.attendance.requested(name, now)

    def _note_newcomers(self, table: Table, now: float) -> None:
        """Someone who has just sat down is here, though their request had no token of their own."""
        for person in table.people.values():
            if self.table.seat_of(person.id) is None:
                self.attendance.requested(person.id, now)

    # What other nodes have done.

    @property
    def behind(self) -> bool:
        """Whether another node is known to have written something that this room lacks."""
        return self._announced > self.table.version

    @property
    def latest_version(self) -> int:
        """The latest that this node knows of, whether or not the room has it yet."""
        return max(self._announced, self.table.version)

    def announce(self, version: int) -> None:
        """Note that the stored log has reached this version."""
        if version > self.table.version:
            self._announced = version
            self.changed.set()

    def seen_elsewhere(self, name: str, connected: bool) -> None:
        self.attendance.seen_elsewhere(name, connected, time.time())
        # Someone with a socket elsewhere may now count as away sooner, so the driver must set its timer again.
        self.changed.set()

    async def refresh(self) -> None:
        """Take in what other nodes have written."""
        version = self.table.version
        if bodies := await self._store.events_after(self.table.id, version):
            async with self._lock:
                self._take_in(bodies[self.table.version - version :])

    async def _catch_up(self) -> bool:
        """As `refresh`, for a caller that holds the lock. Returns whether there was anything new."""
        bodies = await self._store.events_after(self.table.id, self.table.version)
        self._take_in(bodies)
        return bool(bodies)

    def _take_in(self, bodies: list[str]) -> None:
        self.table = after(self.table, map(read_event, bodies[:-_BACKLOG]))
        for body in bodies[-_BACKLOG:]:
            self.wrote_last = not self._store.shared
            self._publish(after(self.table, [read_event(body)]))
            self.changed.set()


def _is_away(table: Table, caller: Caller) -> bool:
    if caller.seat:
        return table.people[caller.seat].away_since is not None
    return not table.watched or (caller.host and table.unseated_host_away_since is not None)
