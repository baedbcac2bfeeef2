"""Erasing a player. The wish is stored first, so that any node can finish the work if this one dies."""

from __future__ import annotations

import asyncio
import json
import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from coinche.access.tokens import digest, is_id
from coinche.live.hub import Hub
from coinche.players import identity
from coinche.players.errors import NoPlayer, NotYours
from coinche.store.logs import Conflict, Unavailable
from coinche.store.queries import erasure
from coinche.store.queries.erasure import Text
from coinche.store.store import Store
from coinche.tables.commands.erasing import erase
from coinche.tables.errors import NotFound
from coinche.tables.events import read_event, write_event
from coinche.tables.traces import CARD_PLAY, Traces, anonymous, find_traces

_PATIENCE = 5.0
"""Seconds for which a request works at its erasure. Whatever is left is done in the background."""
_REMEMBERED = 24 * 3600.0
"""Seconds for which the request can be repeated. There is then a last pass, for any row that was written late."""
_SHORTEST_PAUSE, _LONGEST_PAUSE = 2.0, 3600.0
_TEXTS_AT_ONCE = 50
_CHECKPOINT_TRIES = 3


async def ask(store: Store, player_id: str, tokens: Sequence[str]) -> str:
    """Store the wish, and return which of the tokens is the player's. It ends, but may still ask this again."""
    if player := await identity.find(store, *tokens):
        if player.id != player_id:
            raise NotYours("not_your_player")
        await store.write(erasure.begin, player_id, digest(player.secret), time.time())
        return player.secret
    asked_with = await store.read(erasure.asked_with, player_id) if is_id(player_id) else None
    for token in tokens:
        if digest(token) == asked_with:
            return token
    raise NoPlayer("no_player")


async def hasten(hub: Hub, player_id: str) -> bool:
    """Work at an erasure for as long as a request can wait, and return whether it is finished."""
    return await _carry_out(hub, player_id, until=time.monotonic() + _PATIENCE)


class Backlog:
    """The erasures that took too long for their request, or that a crash or a damaged table cut short."""

    def __init__(self) -> None:
        self._tries: dict[str, tuple[float, float]] = {}
        """For each player, the time of this node's last try, and the seconds that the next must wait."""

    async def resume(self, hub: Hub) -> None:
        now = time.time()
        due = await hub.store.read(erasure.due, now - _PATIENCE, now - _REMEMBERED)
        self._tries = {player_id: self._tries[player_id] for player_id in due if player_id in self._tries}
        for player_id in due:
            tried, pause = self._tries.get(player_id, (0, 0))
            if now >= tried + pause:
                # It is noted beforehand, so that an erasure which raises cannot hold up those behind it.
                self._tries[player_id] = now, min(max(2 * pause, _SHORTEST_PAUSE), _LONGEST_PAUSE)
                await _carry_out(hub, player_id)


async def traces_at(store: Store, table_id: str, player_id: str) -> tuple[Traces, list[Text]]:
    """What the player has left at a table, with the events that were searched."""
    formers = await store.read(erasure.formers_at, player_id, table_id)
    events = await store.read(erasure.texts, "events", table_id, without=CARD_PLAY)
    if not events:
        raise NotFound("no_such_table")
    read = (read_event(each.body) for each in events)
    return await asyncio.to_thread(find_traces, read, [player_id, *formers]), events


async def _carry_out(hub: Hub, player_id: str, until: float = math.inf) -> bool:
    store, cleared = hub.store, True
    for table_id in await store.read(erasure.tables_of, player_id):
        if time.monotonic() > until:
            return False
        try:
            await _clear_table(hub, table_id, player_id)
        except (Unavailable, ValueError):
            # One damaged table must not keep the name at all the others. It is tried again later.
            cleared = False
    while await store.write(erasure.delete_rows, player_id):
        pass
    if cleared:
        await _empty_write_ahead_log(store)
    await store.write(erasure.finish, player_id, time.time() - _REMEMBERED)
    return cleared


async def _empty_write_ahead_log(store: Store) -> None:
    """If it stays in use, the last pass tries again."""
    for _ in range(_CHECKPOINT_TRIES):
        if await store.read(erasure.empty_write_ahead_log):
            return


async def _clear_table(hub: Hub, table_id: str, player_id: str) -> None:
    """The table's state comes first. After that no node can write the name again, so the past can be rewritten."""
    store = hub.store
    with suppress(NotFound):
        room, (traces, _) = await hub.room_briefly(table_id), await traces_at(store, table_id, player_id)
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
    # The events that give the player's id go last and together, since a second try finds everything else by them.
    links: list[tuple[Text, str]] = []
    for place, text in enumerate(events):
        body = write_event(anonymous(traces.events[place])) if place in traces.events else text.body
        if (unlinked := _without_ids(body, traces.players)) != body:
            links.append((text, unlinked))
        elif body != text.body:
            changes.append((text, body))
    for start in range(0, len(changes), _TEXTS_AT_ONCE):
        await store.write(erasure.rewrite, changes[start : start + _TEXTS_AT_ONCE])
    await store.write(erasure.rewrite, links)


def _without_ids(body: str, players: Iterable[str]) -> str:
    for player_id in players:
        body = body.replace(f'"{player_id}"', '""')
    return body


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
