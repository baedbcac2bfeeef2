"""What happens in a room without anyone asking: bots play, clocks run out, and people are found to have left."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from coinche.game.view import View
from coinche.live.room import Room
from coinche.store.logs import Unavailable
from coinche.tables import timing
from coinche.tables.deals import BotReason
from coinche.tables.errors import NotFound
from coinche.tables.events import Acted, Event, HostPresence, Presence
from coinche.tables.state import Table

Choice = tuple[str, BotReason | None]
Think = Callable[[str, View, int | None], Awaitable[Choice]]
"""The choice of a bot of this level, from this view, with the format's seed if it has one."""

GRACE = 2.0
"""Seconds past a deadline before a node steps in for the one that wrote last, which may have died."""
_RETRY = 1.0
_log = logging.getLogger(__name__)


class _Thought(NamedTuple):
    question: object
    """The table's `_question` when the bot began to think. If that has changed, the choice is of no use."""
    choice: asyncio.Future[Choice]


def _question(table: Table) -> object:
    return table.move_version, table.current and table.current.agreements


class Driver:
    """One task for one room, which sleeps until the room changes or its next deadline comes."""

    def __init__(self, room: Room, think: Think) -> None:
        self._room, self._think = room, think
        self._thought: _Thought | None = None
        self._task = asyncio.create_task(self._run())

    async def stop(self) -> None:
        self._task.cancel()
        if self._thought:
            self._thought.choice.cancel()
        await asyncio.wait([self._task])
        # A cancelled task keeps its frame, and that cycle would keep the table in memory until a full collection.
        del self._task

    async def _run(self) -> None:
        while True:
            self._room.changed.clear()
            try:
                wake = await self._tick()
            except NotFound:
                return
            except Unavailable:
                wake = time.time() + _RETRY
            except Exception:
                _log.exception("A table could not go on")
                wake = time.time() + 30 * _RETRY
            await self._sleep_until(wake)

    async def _sleep_until(self, wake: float | None) -> None:
        """Or until the room changes. A plain timer costs far less than a timeout, which works by an exception."""
        changed = self._room.changed
        timer = None if wake is None else asyncio.get_running_loop().call_later(wake - time.time(), changed.set)
        try:
            await changed.wait()
        finally:
            if timer:
                timer.cancel()

    async def _tick(self) -> float | None:
        """Do what is due, and return when to look again."""
        room = self._room
        if room.behind:
            await room.refresh()
        await room.welcome_connected()
        # A bot thinks during its pause, not after it, so that a hard choice takes no longer than a forced card.
        if room.wrote_last or (self._deadline() or 0) <= time.time():
            self._start_thinking()
        if (wake := self._next_due()) is not None and wake <= time.time():
            await room.do_unasked(self._due)
            return self._next_due()
        return wake

    def _next_due(self) -> float | None:
        """A bot that is still thinking has no deadline: it wakes the driver when it has chosen."""
        room = self._room
        thinking = (choice := self._choice()) and not choice.done() and timing.bot_on_turn(room.table)
        times = [None if thinking else self._deadline(), *room.attendance.departures(room.table).values()]
        return min((when for when in times if when is not None), default=None)

    def _deadline(self) -> float | None:
        """Any node could act on time, since the log takes only the first. The others wait, to save the thinking."""
        deadline = timing.deadline(self._room.table)
        return deadline if deadline is None or self._room.wrote_last else deadline + GRACE

    def _choice(self) -> asyncio.Future[Choice] | None:
        """The choice of the bot on turn, if it has begun to think."""
        thought = self._thought
        return thought.choice if thought and thought.question == _question(self._room.table) else None

    def _start_thinking(self) -> None:
        """The bot thinks in a task of its own, so that the room still hears of other nodes and of departures."""
        table, changed = self._room.table, self._room.changed
        if (bot := timing.bot_on_turn(table)) and not self._choice():
            if self._thought:
                self._thought.choice.cancel()
            seat, level = bot
            choice = asyncio.ensure_future(self._think(level, table.view_of(seat), table.format.bot_seed()))
            choice.add_done_callback(lambda _: changed.set())
            self._thought = _Thought(_question(table), choice)

    def _due(self, now: float) -> list[Event]:
        table = self._room.table
        if gone := [seat for seat, when in self._room.attendance.departures(table).items() if when <= now]:
            return [
                HostPresence(at=now, present=False) if seat == "host" else Presence(at=now, seat=seat, present=False)
                for seat in gone
            ]
        deadline = self._deadline()
        if deadline is None or now < deadline:
            return []
        if forfeited := timing.forfeits(table, now):
            return forfeited
        if bot := timing.bot_on_turn(table):
            if not ((choice := self._choice()) and choice.done()):
                return []
            action, reason = choice.result()
            return [Acted(at=now, seat=bot[0], action=action, reason=reason)]
        return timing.time_up(table, now)
