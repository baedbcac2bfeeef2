"""Between a table and the store: what is written with its events, and how it is read back."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from coinche.access.tokens import digest
from coinche.game.match import Standing
from coinche.game.seats import SEATS, Seat
from coinche.store.appends import Alias, Append, Archived
from coinche.store.store import Store
from coinche.tables.errors import NotFound
from coinche.tables.events import (
    Dealt,
    Event,
    Opened,
    TransferOffered,
    after,
    read_event,
    write_event,
)
from coinche.tables.state import Table, TableDeal
from coinche.tables.timing import consequences, deadline
from coinche.tables.upgrades import upgrade_snapshot
from coinche.tables.views.table import describe_seat

_SNAPSHOT_EVERY = 200
"""Versions. Each deal has a snapshot too, but a lobby can chat for ever."""


@dataclass(frozen=True, slots=True)
class FinishedDeal:
    played: TableDeal
    standing: Standing
    players: Mapping[Seat, str]


_TABLE = TypeAdapter(Table)
_FINISHED = TypeAdapter(FinishedDeal)
read_finished = _FINISHED.validate_json


async def load(store: Store, table_id: str) -> Table:
    snapshot, bodies = await store.load(table_id)
    if snapshot is None:
        raise NotFound("no_such_table")
    return after(_TABLE.validate_python(upgrade_snapshot(json.loads(snapshot))), map(read_event, bodies))


def prepare(
    before: Table | None, events: list[Event], now: float, key: str | None = None
) -> tuple[list[Table], Append]:
    """The table after these events, then after each of their consequences, and the append that stores it all."""
    if before is None:
        assert isinstance(events[0], Opened)
        table = after(events[0].table(), events[1:])
    else:
        table = after(before, events)
    archived = (_archive(table),) if before and before.turn and not table.turn else ()
    states, events = [table], [*events]
    for event, state in consequences(table, now):
        events.append(event)
        states.append(state)
    table = states[-1]
    version = before.version if before else 0
    dealt = any(isinstance(event, Dealt) for event in events)
    overdue = version // _SNAPSHOT_EVERY != table.version // _SNAPSHOT_EVERY
    return states, Append(
        log_id=table.id,
        after=version,
        events=tuple(map(write_event, events)),
        at=now,
        key=key,
        deadline=deadline(table),
        listing=_listing(table),
        snapshot=_TABLE.dump_json(table).decode() if before is None or dealt or overdue else None,
        archived=archived,
        alias=_alias(events[0]),
    )


def _archive(table: Table) -> Archived:
    assert table.current is not None
    finished = FinishedDeal(table.current, table.standing, table.names)
    return Archived(table.match, table.current.number, _FINISHED.dump_json(finished).decode())


def _alias(event: Event) -> Alias | None:
    if isinstance(event, Opened):
        return Alias(digest(event.code), event.code_expires)
    if isinstance(event, TransferOffered):
        return Alias(event.transfer.code, event.transfer.expires)
    return None


def _listing(table: Table) -> str | None:
    """A public table's line in the list, while someone is there."""
    if not table.settings.listed or all(person.away_since is not None for person in table.people.values()):
        return None
    seats = {seat: describe_seat(table, seat) for seat in SEATS}
    return json.dumps({"id": table.id, "rules": table.rules.options(), "seats": seats, "started": table.started})
