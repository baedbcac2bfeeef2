"""Erasing a player. The wish is stored first, so that any node can finish the work if this one dies."""

from __future__ import annotations

import asyncio
import json
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from coinche.access.tokens import digest
from coinche.live.hub import Hub
from coinche.players import identity
from coinche.players.errors import NoPlayer, NotYours
from coinche.store.queries import erasure
from coinche.store.queries.erasure import Text
from coinche.store.store import Conflict, Store, Unavailable
from coinche.tables.commands.erasing import erase
from coinche.tables.errors import NotFound
from coinche.tables.events import read_event, write_event
from coinche.tables.traces import CARD_PLAY, Traces, anonymous, find_traces

_PATIENCE = 5.0
"""Seconds for which a request works at its erasure. Whatever is left is done in the background."""
_REMEMBERED = 24 * 3600.0
"""Seconds for which the request can be repeated. There is then a last pass, for any row that was written late."""
_TEXTS_AT_ONCE = 50
_CHECKPOINT_TRIES = 3


async def ask(hub: Hub, player_id: str, *tokens: str) -> bool:
    """Erase the player, and return whether that is finished. The token ends, but may still ask this again."""
    if player := await identity.find(hub.store, *tokens):
        if player.id != player_id:
            raise NotYours("not_your_player")
        await hub.store.write(erasure.begin, player_id, digest(player.secret), time.time())
    elif await hub.store.read(erasure.asked_with, player_id) not in {*map(digest, tokens)}:
        raise NoPlayer("no_player")
    return await _carry_out(hub, player_id, until=time.monotonic() + _PATIENCE)


async def resume(hub: Hub) -> None:
    """Finish the erasures that took too long for their request, or that a crash cut short."""
    now = time.time()
    for player_id in await hub.store.read(erasure.due, now - _PATIENCE, now - _REMEMBERED):
        await _carry_out(hub, player_id)


async def traces_at(store: Store, table_id: str, player_id: str) -> tuple[Traces, list[Text]]:
    """What the player has left at a table, with the events that were searched."""
    events = await store.read(erasure.texts, "events", table_id, without=CARD_PLAY)
    return await asyncio.to_thread(find_traces, (read_event(each.body) for each in events), player_id), events


async def _carry_out(hub: Hub, player_id: str, until: float = math.inf) -> bool:
    store, cleared = hub.store, True
    for table_id in await store.read(erasure.tables_of, player_id):
        if time.monotonic() > until:
            return False
        try:
            await _clear_table(hub, table_id, player_id)
        except (Conflict, Unavailable):
            # One damaged table must not keep the name at all the others.
            cleared = False
    while await store.write(erasure.delete_rows, player_id):
        pass
    for _ in range(_CHECKPOINT_TRIES):
        if await store.read(erasure.empty_write_ahead_log):
            break
    await store.write(erasure.finish, player_id, time.time() - _REMEMBERED)
    return cleared


async def _clear_table(hub: Hub, table_id: str, player_id: str) -> None:
    """The table's state comes first. After that no node can write the name again, so the past can be rewritten."""
    store = hub.store
    with suppress(NotFound):
        room, (traces, _) = await hub.room(table_id), await traces_at(store, table_id, player_id)
        await room.do(None, partial(erase, traces=traces))
        while True:
            with suppress(Conflict):
                await _rewrite_past(store, table_id, player_id)
                break
    await store.write(erasure.forget_sitting, player_id, table_id)


async def _rewrite_past(store: Store, table_id: str, player_id: str) -> None:
    traces, events = await traces_at(store, table_id, player_id)
    deals = await store.read(erasure.texts, "archive", table_id)
    matches = await store.read(erasure.texts, "matches", table_id)
    changes = await asyncio.to_thread(lambda: [*_nameless_results(traces, deals, matches)])
    theirs = [(events[place], write_event(anonymous(event))) for place, event in traces.events.items()]
    # The events that give the player's id go last and together, since a second try finds everything else by them.
    links = [change for change in theirs if player_id in change[0].body]
    changes += [change for change in theirs if player_id not in change[0].body]
    for start in range(0, len(changes), _TEXTS_AT_ONCE):
        await store.write(erasure.rewrite, changes[start : start + _TEXTS_AT_ONCE])
    await store.write(erasure.rewrite, links)


def _nameless_results(traces: Traces, deals: Sequence[Text], matches: Sequence[Text]) -> Iterator[tuple[Text, str]]:
    """They are edited as plain JSON, since reading a stored deal would replay it."""
    for text in deals:
        deal = json.loads(text.body)
        others = {seat: name for seat, name in deal["players"].items() if (seat, name) not in traces.played_as}
        if others != deal["players"]:
            yield text, json.dumps(deal | {"players": others}, ensure_ascii=False)
    for text in matches:
        seats = json.loads(text.body)
        if theirs := [seat for seat, sitter in seats.items() if sitter and sitter.get("person") in traces.people]:
            yield text, json.dumps(seats | {seat: {"person": seats[seat]["person"], "name": None} for seat in theirs})
