"""All of a player's data as one JSON file. It is made as it is sent, so memory holds one match at a time."""

from __future__ import annotations

from collections.abc import AsyncIterator, Mapping

from pydantic_core import to_json

from coinche.live import history
from coinche.live.hub import Hub
from coinche.players.erasure import traces_at
from coinche.store.queries import download, erasure
from coinche.store.store import Store
from coinche.tables.events import Said
from coinche.tables.views.history import History

Section = AsyncIterator[object]


def sections(hub: Hub, player_id: str) -> dict[str, Section]:
    rows = {name: _rows(hub.store, name, player_id) for name in download.TABLES}
    return rows | {"chat": _chat(hub.store, player_id), "records": _records(hub, player_id)}


async def as_json(parts: Mapping[str, Section]) -> AsyncIterator[bytes]:
    """An object with a list for each section, and a line for each item."""
    for number, (name, items) in enumerate(parts.items()):
        yield (b",\n" if number else b"{\n") + to_json(name) + b": ["
        separator = b"\n"
        async for item in items:
            yield separator + to_json(item)
            separator = b",\n"
        yield b"]"
    yield b"\n}\n"


async def _rows(store: Store, table: str, player_id: str) -> Section:
    after: tuple[object, ...] | None = ()
    while after is not None:
        rows, after = await store.read(download.own_rows, table, player_id, after)
        for row in rows:
            yield row


async def _chat(store: Store, player_id: str) -> Section:
    for table_id in await store.read(erasure.tables_of, player_id):
        traces, _ = await traces_at(store, table_id, player_id)
        for _place, event in sorted(traces.events.items()):
            if isinstance(event, Said):
                yield {"table": table_id, "at": event.at, "text": event.text, "phrase": event.phrase}


async def _records(hub: Hub, player_id: str) -> Section:
    """The matches that they played to the end, and those that wait for them. A record has only the open deals."""
    for table_id in await hub.store.read(erasure.tables_of, player_id):
        table = await hub.stored(table_id)
        numbers = set(await hub.store.read(download.matches_at, player_id, table_id))
        if table.seat_kept_for(player_id):
            numbers.add(table.match)
        for number in sorted(numbers):
            yield {"table": table_id, "match": number, "record": await history.record(hub, History(table, number))}
