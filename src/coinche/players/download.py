"""All of a player's data as one JSON file. It is made as it is sent, so memory holds one match at a time."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Mapping

from pydantic_core import to_json

from coinche.live import history
from coinche.live.hub import Damaged, Hub
from coinche.players.erasure import traces_at
from coinche.store.queries import download, erasure, played
from coinche.store.store import Store
from coinche.tables.errors import NotFound
from coinche.tables.events import Said
from coinche.tables.views.history import History

Section = AsyncIterator[object]
_Items = AsyncIterator[dict[str, object]]


def sections(hub: Hub, player_id: str) -> dict[str, Section]:
    rows = {name: _rows(hub.store, name, player_id) for name in download.TABLES}
    return rows | {"chat": _by_table(hub, player_id, _chat), "records": _by_table(hub, player_id, _records)}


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


async def _by_table(hub: Hub, player_id: str, items_at: Callable[[Hub, str, str], _Items]) -> Section:
    """A table that is damaged, or pruned meanwhile, is marked as such and costs the player none of the others."""
    for table_id in await hub.store.read(erasure.tables_of, player_id):
        try:
            async for item in items_at(hub, player_id, table_id):
                yield {"table": table_id, **item}
        except (Damaged, NotFound, ValueError):
            yield {"table": table_id, "unreadable": True}


async def _chat(hub: Hub, player_id: str, table_id: str) -> _Items:
    traces, _ = await traces_at(hub.store, table_id, player_id)
    for _place, event in sorted(traces.events.items()):
        if isinstance(event, Said):
            yield {"at": event.at, "text": event.text, "phrase": event.phrase}


async def _records(hub: Hub, player_id: str, table_id: str) -> _Items:
    """The matches that they played to the end, and one that waits for them. A record has only the open deals."""
    table = await hub.stored(table_id)
    numbers = set(await hub.store.read(played.seats_at, player_id, table_id))
    if table.seat_kept_for(player_id):
        numbers.add(table.match)
    for number in sorted(numbers):
        yield {"match": number, "record": await history.record(hub, History(table, number))}
