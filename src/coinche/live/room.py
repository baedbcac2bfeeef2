"""One table in memory. Every change goes through here: commit, then push and answer."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

from coinche.access.tokens import digest
from coinche.game.refusals import IllegalAction, Refusal
from coinche.game.view import View
from coinche.live import journal
from coinche.live.presence import Attendance, who
from coinche.store.store import Conflict, Store, Unavailable
from coinche.tables import timing
from coinche.tables.callers import Caller, identify
from coinche.tables.commands import playing, seating, take_backs
from coinche.tables.errors import BadToken, KeyReused, NotNow, Stale
from coinche.tables.events import Acted, Event, Presence, Withdrawn, after, read_event
from coinche.tables.state import BotReason, Table

Command = Callable[[Table, Caller, float], list[Event]]
Show = Callable[[Table], None]
"""Hands a version to one socket. It neither waits nor fails."""
Think = Callable[[str, View], Awaitable[tuple[str, BotReason | None]]]

GRACE = 2.0
"""Seconds past a deadline before a node steps in for the one that wrote last, which may have died."""
_RETRY = 1.0
_BACKLOG = 64
"""Versions shown on catching up, lest a socket overflow. Each view is whole, so skipping older ones loses nothing."""
_log = logging.getLogger(__name__)


class _Thought(NamedTuple):
    moved: int
    choice: asyncio.Future[tuple[str, BotReason | None]]


class Room:
    def __init__(self, table: Table, store: Store, think: Think, absence: float) -> None:
        self.table = table
        self._store, self._think = store, think
        self._lock = asyncio.Lock()
        self._watchers: dict[Show, str | None] = {}
        self.attendance = Attendance(time.time(), absence)
        # Any node may act at a deadline, and the log takes only the first. This just spares the others the thinking.
        self._leading, self._announced = not store.shared, table.version
        self._thought: _Thought | None = None
        self._stirred = asyncio.Event()
        self._driver = asyncio.create_task(self._drive())

    @property
    def idle(self) -> bool:
        """Nobody is here and nothing is due, so the room can leave memory."""
        busy = self._watchers or self._lock.locked() or self.attendance.departures(self.table)
        return not busy and timing.deadline(self.table) is None

    @property
    def live(self) -> bool:
        return bool(self._watchers) or timing.deadline(self.table) is not None

    def announce(self, version: int) -> None:
        """The log is known to have reached this version."""
        if version > self.table.version:
            self._announced = version
            self._stirred.set()

    def seen_elsewhere(self, name: str, connected: bool) -> None:
        self.attendance.seen_elsewhere(name, connected, time.time())
        # It may bring a departure forward.
        self._stirred.set()

    async def refresh(self) -> None:
        """Take in what other nodes have written."""
        version = self.table.version
        if bodies := await self._store.events_after(self.table.id, version):
            async with self._lock:
                self._take_in(bodies[self.table.version - version :])

    async def close(self) -> None:
        self._driver.cancel()
        if self._thought:
            self._thought.choice.cancel()
        await asyncio.wait([self._driver])
        # A cancelled task keeps its frame, which would keep the table until a full collection.
        del self._driver

    async def look(self, token: str | None) -> Table:
        """The table now. Looking shows that the caller is here."""
        table = self.table
        caller = identify(table, token)
        back = _is_away(table, caller)
        if not back and self._breaks_silence(caller):
            if table.turn is caller.seat:
                # The bot finishes the turn that they missed, or slow polling could hold the table for ever.
                return table
            back = True
        self._heard(table, caller)
        if back:
            await self._welcome(token)
        return self.table

    async def do(self, token: str | None, command: Command) -> Table:
        async with self._lock:
            while True:
                caller, now = identify(self.table, token), time.time()
                self._heard(self.table, caller)
                if await self._commit(command(self.table, caller, now), now):
                    return self.table

    async def act(self, token: str | None, action: str, version: int, key: str, entropy: str | None) -> Table:
        """An action that is safe to repeat: its key is checked first, then staleness, then legality."""
        command = partial(playing.act, action=action, version=version, entropy=entropy)
        try:
            return await self._once(token, key, command, lambda done: isinstance(done, Acted) and done.action == action)
        except (Stale, IllegalAction, NotNow):
            # They are back, even if the bot that stood in was quicker.
            await self._welcome(token)
            raise

    async def take_back(self, token: str | None, version: int, key: str) -> Table:
        command = partial(take_backs.take_back, version=version)
        return await self._once(token, key, command, lambda done: isinstance(done, Withdrawn))

    async def _once(self, token: str | None, key: str, command: Command, is_same: Callable[[Event], bool]) -> Table:
        async with self._lock:
            while True:
                caller = identify(self.table, token)
                stored_key = digest(self.table.people[caller.seated()].id, key)
                self._heard(self.table, caller)
                now = time.time()
                try:
                    if await self._commit(command(self.table, caller, now), now, stored_key):
                        return self.table
                except (Refusal, Conflict):
                    # The store takes no key twice and no old version, so only a request that fails need check either.
                    if await self._catch_up():
                        continue
                    if not (earlier := await self._store.event_with_key(self.table.id, stored_key)):
                        raise
                    if not is_same(read_event(earlier)):
                        raise KeyReused("key_reused") from None
                    await self._catch_up()
                    return self.table

    @asynccontextmanager
    async def watch(self, token: str | None, show: Show) -> AsyncIterator[None]:
        """`show` gets the table now, and at each change."""
        name = who(self.table, identify(self.table, token))
        self.attendance.connected(name)
        try:
            await self._welcome(token)
            show(self.table)
            self._watchers[show] = token
            self._stirred.set()
            yield
        finally:
            self._watchers.pop(show, None)
            self.attendance.disconnected(name, time.time())
            self._stirred.set()

    async def _welcome(self, token: str | None) -> None:
        """Someone can look at a table even while their return cannot be stored."""
        if seating.come_back(self.table, identify(self.table, token), time.time()):
            with suppress(Unavailable):
                await self.do(token, seating.come_back)

    def _breaks_silence(self, caller: Caller) -> bool:
        """Whether someone who ran out of time has returned. One who kept looking and did not play has not."""
        table, clock = self.table, self.table.settings.clock
        if caller.seat is None or clock is None or not table.people[caller.seat].stand_in:
            return False
        return self.attendance.silence(who(table, caller), time.time()) >= clock

    def _heard(self, table: Table, caller: Caller) -> None:
        self.attendance.requested(who(table, caller), time.time())

    async def _commit(self, events: list[Event], now: float, key: str | None = None) -> bool:
        """False if the stored log was ahead of ours; the caller then decides again on the newer table."""
        if not events:
            return True
        states, append = journal.prepare(self.table, events, now, key)
        try:
            await self._store.append(append)
        except Conflict:
            if not await self._catch_up():
                raise
            return False
        self._leading = True
        for person in self._newcomers(states[-1]):
            self.attendance.requested(person, now)
        for table in states:
            self._publish(table)
        return True

    def _newcomers(self, table: Table) -> list[str]:
        return [person.id for person in table.people.values() if self.table.seat_of(person.id) is None]

    async def _catch_up(self) -> bool:
        bodies = await self._store.events_after(self.table.id, self.table.version)
        self._take_in(bodies)
        return bool(bodies)

    def _take_in(self, bodies: list[str]) -> None:
        self.table = after(self.table, map(read_event, bodies[:-_BACKLOG]))
        for body in bodies[-_BACKLOG:]:
            self._leading = not self._store.shared
            self._publish(after(self.table, [read_event(body)]))

    def _deadline(self) -> float | None:
        deadline = timing.deadline(self.table)
        return deadline if deadline is None or self._leading else deadline + GRACE

    def _publish(self, table: Table) -> None:
        self.table = table
        for show in self._watchers:
            show(table)
        self._stirred.set()

    async def _drive(self) -> None:
        while True:
            self._stirred.clear()
            try:
                wake = await self._tick()
            except Unavailable:
                wake = time.time() + _RETRY
            except Exception:
                _log.exception("A table could not go on")
                wake = time.time() + 30 * _RETRY
            with suppress(TimeoutError):
                async with asyncio.timeout(None if wake is None else wake - time.time()):
                    await self._stirred.wait()

    async def _tick(self) -> float | None:
        """Do what is due, and say when to look again."""
        if self._announced > self.table.version:
            await self.refresh()
        await self._welcome_back()
        # A bot thinks during its wait, not after it, so that a hard choice takes no longer than a forced card.
        if self._leading or (self._deadline() or 0) <= time.time():
            self._start_thinking()
        async with self._lock:
            now = time.time()
            await self._commit(self._due(now), now)
        thinking = (choice := self._choice()) and not choice.done() and timing.bot_on_turn(self.table)
        times = [None if thinking else self._deadline(), *self.attendance.departures(self.table).values()]
        return min((when for when in times if when is not None), default=None)

    def _choice(self) -> asyncio.Future[tuple[str, BotReason | None]] | None:
        """Of the bot on turn, if it has begun to think."""
        return self._thought.choice if self._thought and self._thought.moved == self.table.move_version else None

    def _start_thinking(self) -> None:
        """In a task of its own, so that the room still hears of other nodes and of departures."""
        table = self.table
        if (bot := timing.bot_on_turn(table)) and not self._choice():
            assert table.deal is not None
            if self._thought:
                self._thought.choice.cancel()
            seat, level = bot
            choice = asyncio.ensure_future(self._think(level, table.deal.view(seat, table.standing.totals)))
            choice.add_done_callback(lambda _: self._stirred.set())
            self._thought = _Thought(table.move_version, choice)

    async def _welcome_back(self) -> None:
        """Someone may have connected while the database could not record it."""
        if all(person.away_since is None for person in self.table.people.values()) and self.table.watched:
            return
        for token in set(self._watchers.values()):
            with suppress(BadToken):
                caller = identify(self.table, token)
                if _is_away(self.table, caller):
                    await self.do(token, seating.come_back)

    def _due(self, now: float) -> list[Event]:
        table = self.table
        if gone := [seat for seat, when in self.attendance.departures(table).items() if when <= now]:
            return [Presence(at=now, seat=seat, present=False) for seat in gone]
        deadline = self._deadline()
        if deadline is None or now < deadline:
            return []
        if bot := timing.bot_on_turn(table):
            if not ((choice := self._choice()) and choice.done()):
                return []
            action, reason = choice.result()
            return [Acted(at=now, seat=bot[0], action=action, reason=reason)]
        return timing.time_up(table, now)


def _is_away(table: Table, caller: Caller) -> bool:
    return table.people[caller.seat].away_since is not None if caller.seat else not table.watched
