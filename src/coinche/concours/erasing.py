"""A team is often named after its players, so it is left with its number when one of them is erased."""

from __future__ import annotations

import asyncio
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from coinche.concours.changes import EVENT, AnyChange
from coinche.concours.changes.entries import Entered, Listed, Renamed
from coinche.concours.errors import OutOfTurn
from coinche.concours.keeping import Keeper, Log
from coinche.store.logs import Conflict
from coinche.store.queries import concours as queries
from coinche.store.queries import erasure
from coinche.store.queries.erasure import Text
from coinche.store.store import Store


async def erase_names(store: Store, keeper: Keeper) -> None:
    """Each step is safe to repeat, so any node may finish what another began."""
    for name, team in await store.read(queries.erasures):
        log = await keeper.find(name)
        teams = {team, log.concours.team(team).joined or team}
        # A new event tells the nodes that have the log in memory. A full log takes none, but is still rewritten.
        with suppress(OutOfTurn):
            await _rename(keeper, log, teams)
        version = log.concours.version
        texts = (await store.read(erasure.texts, "events", log.id))[:version]
        with suppress(Conflict):
            await store.write(erasure.rewrite, await asyncio.to_thread(list, _rewritten(texts, teams)))
            await store.read(erasure.empty_write_ahead_log)
            await store.write(queries.finish_erasure, log.id, team)


async def _rename(keeper: Keeper, log: Log, teams: Collection[int]) -> None:
    while named := [team for team in teams if log.concours.team(team).name != _number(team)]:
        await keeper.note(log, log.concours, Renamed(named[0], _number(named[0])))


def _rewritten(texts: Sequence[Text], teams: Collection[int]) -> Iterator[tuple[Text, str]]:
    entered = 0
    for text in texts:
        event = EVENT.validate_json(text.body)
        change: AnyChange = event.change
        if isinstance(change, Entered):
            entered += 1
            change = replace(change, name=_number(entered)) if entered in teams else change
        elif isinstance(change, Listed):
            names = enumerate(change.names, entered + 1)
            change = Listed(tuple(_number(team) if team in teams else name for team, name in names))
            entered += len(change.names)
        elif isinstance(change, Renamed) and change.team in teams:
            change = replace(change, name=_number(change.team))
        if change != event.change:
            # The request's digest goes too, since a name could be guessed from it.
            yield text, str(replace(event, change=change, request=None))


def _number(team: int) -> str:
    return f"#{team}"
