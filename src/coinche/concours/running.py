"""Running online concours. Each step looks at what is stored and is safe to repeat, so any node may take it."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import pairwise

from coinche.access.tokens import new_secret, new_token
from coinche.concours import members, schedule, seating, weekly
from coinche.concours.changes import AnyChange, Event
from coinche.concours.changes.online import Begun, Cleared, Finished, Partnered, Prepared, in_duplicate, lone_entries
from coinche.concours.changes.weeks import Repeated
from coinche.concours.drawing import Drawer
from coinche.concours.keeping import Keeper, Log
from coinche.concours.state import FORFEITS, Concours, Live, Round
from coinche.game.refusals import Refusal
from coinche.game.seats import TEAMS
from coinche.live.hub import Damaged, Hub
from coinche.live.opening import opening
from coinche.live.room import Command
from coinche.store.queries import concours as queries
from coinche.tables.commands.concours import call_time, clear, end
from coinche.tables.errors import NotFound
from coinche.tables.sitters import Bot
from coinche.tables.state import Settings


class Runner:
    def __init__(self, hub: Hub, keeper: Keeper, drawer: Drawer, keep_room: Callable[[int], None]) -> None:
        """`keep_room` refuses while the server is overloaded, or lacks room for so many tables. A round then waits."""
        self._hub, self._store, self._keeper, self._drawer = hub, hub.store, keeper, drawer
        self._keep_room = keep_room

    async def run_due(self) -> None:
        async def run(name: str) -> None:
            await self.run(await self._keeper.find(name))

        # Together, so that one that is slow or damaged holds up no other.
        await asyncio.gather(*map(run, await self._store.read(queries.due, time.time())))

    async def run(self, log: Log) -> None:
        """Do all that is due. What is refused for now stays due, and is tried again."""
        async with log.running:
            with suppress(Refusal):
                while change := await self._next_change(log, seen := log.concours):
                    await self._keeper.note(log, seen, change)

    async def give_partners(self, log: Log) -> None:
        """Before a draw by the organiser."""
        while schedule.can_draw(seen := log.concours) and (change := _partnered(seen)):
            await self._keeper.note(log, seen, change)

    async def _next_change(self, log: Log, concours: Concours) -> AnyChange | None:
        now, due = time.time(), schedule.due_at(concours)
        if due is None or now < due:
            return None
        if concours.in_play:
            return await self._follow(log, concours, concours.in_play)
        if schedule.unopened(concours):
            # After the first round the players are no newcomers, and their tables take the place of the last ones.
            self._keep_room(len(concours.rounds[0].draw.tables) if len(concours.rounds) == 1 else 0)
            return Prepared(len(concours.rounds), new_secret() if in_duplicate(concours) else None)
        if weekly.is_to_repeat(concours):
            events = [Event(now, change) for change in weekly.next_week(concours, now)]
            await self._keeper.create(weekly.next_id(concours.id), events)
            return Repeated()
        return _partnered(concours) or await self._drawer.draw(concours)

    async def _follow(self, log: Log, concours: Concours, live: Live) -> AnyChange | None:
        played, online = schedule.round_in_play(concours), concours.plan.online
        assert online
        if played and not played.begun:
            await self._open(log, concours, played, live)
            minutes = concours.plan.minutes
            return Begun(len(concours.rounds), time.time() + 60 * minutes if minutes else played.ends_at)
        if played is None or all(played.results):
            await self._tell(live.tables, clear)
            return Cleared(time.time() + online.pause if played and online.pause is not None else None)
        ended = await self._store.read(queries.have_ended, live.tables)
        if len(ended) < len(live.tables):
            # The concours was imported in the middle of this round.
            self._keep_room(len(live.tables) - len(ended))
            await self._open(log, concours, played, live)
        settled = {name: result for name, result in zip(live.tables, played.results, strict=True) if result}
        await self._tell((name for name in settled if not ended.get(name)), end)
        if played.ends_at is not None and played.ends_at <= time.time():
            await self._tell((name for name in live.tables if not ended.get(name)), call_time)
        for place, name in enumerate(live.tables):
            if ended.get(name) and name not in settled:
                with suppress(Damaged):
                    return await self._finished(len(concours.rounds), place, live)
        return None

    async def _open(self, log: Log, concours: Concours, played: Round, live: Live) -> None:
        online, players = concours.plan.online, await members.by_team(self._store, log)
        assert online
        settings, openings = Settings(online.pace, online.clock, hints=False, quiet=True), []
        await self._store.write(queries.keep_tables, live.tables)
        for name, table in zip(live.tables, played.draw.tables, strict=True):
            sitters = seating.sitters(concours, table, players, time.time())
            self._hub.thinkers.expect(each.level for each in sitters.values() if isinstance(each, Bot))
            # The host's token is given to nobody.
            terms = name, new_token(), live.rules, settings, sitters, seating.format_of(concours, played, table)
            openings.append(partial(opening, *terms))
        await asyncio.gather(*map(self._hub.open_awake, openings))

    async def _tell(self, tables: Iterable[str], command: Command) -> None:
        async def tell(name: str) -> None:
            with suppress(NotFound, Damaged):
                await (await self._hub.room(name)).do(None, command)

        await asyncio.gather(*map(tell, tables))

    async def _finished(self, number: int, place: int, live: Live) -> Finished:
        table = await self._hub.stored(live.tables[place])
        if sides := table.forfeited:
            return Finished(number, place + 1, "both" if len(sides) > 1 else FORFEITS[TEAMS.index(sides[0])])
        # The totals are read as plain JSON, since reading a stored deal would replay it.
        deals = await self._store.archived(table.id, 1) if live.secret else []
        leads = [0, *(ns - ew for ns, ew, *_ in (json.loads(deal)["standing"] for deal in deals))]
        margins = tuple(later - earlier for earlier, later in pairwise(leads))
        return Finished(number, place + 1, (table.standing.NS, table.standing.EW), margins)


def _partnered(concours: Concours) -> Partnered | None:
    lone = lone_entries(concours)
    return Partnered(lone[0], lone[1]) if len(lone) > 1 else None
