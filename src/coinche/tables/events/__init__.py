"""Everything that can happen at a table, and what each event does to it.

Events are stored. Add kinds, and fields with defaults; any other change needs a step in `upgrades.py`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, TypeAdapter

from coinche.tables.events.concours import Forfeited, TimeCalled, Unsealed
from coinche.tables.events.conduct import noted
from coinche.tables.events.devices import Admitted, Adopted, Dismissed, FaceChosen, Merged, Renamed
from coinche.tables.events.erasing import Erased
from coinche.tables.events.event import Event
from coinche.tables.events.playing import (
    Abandoned,
    Acted,
    Agreed,
    Configured,
    Dealt,
    Hinted,
    LaidOut,
    Opened,
    Started,
    Withdrawn,
)
from coinche.tables.events.seating import (
    HostPresence,
    Presence,
    Seated,
    StandIn,
    Swapped,
    TransferOffered,
    Transferred,
    Unseated,
)
from coinche.tables.events.talking import ChatAllowed, Said
from coinche.tables.state import Table

__all__ = [
    "Abandoned",
    "Acted",
    "Admitted",
    "Adopted",
    "Agreed",
    "ChatAllowed",
    "Configured",
    "Dealt",
    "Dismissed",
    "Erased",
    "Event",
    "FaceChosen",
    "Forfeited",
    "Hinted",
    "HostPresence",
    "LaidOut",
    "Merged",
    "Opened",
    "Presence",
    "Renamed",
    "Said",
    "Seated",
    "StandIn",
    "Started",
    "Swapped",
    "TimeCalled",
    "TransferOffered",
    "Transferred",
    "Unsealed",
    "Unseated",
    "Withdrawn",
    "after",
    "read_event",
    "write_event",
]

_Seating = Seated | Unseated | Swapped | Presence | HostPresence | StandIn | Erased
_Devices = TransferOffered | Transferred | Admitted | Adopted | FaceChosen | Renamed | Dismissed | Merged
_Playing = Opened | Configured | Started | Abandoned | Dealt | LaidOut | Acted | Withdrawn | Agreed | Hinted
_Talking = Said | ChatAllowed
_Concours = TimeCalled | Forfeited | Unsealed
_EVENTS: TypeAdapter[Event] = TypeAdapter(
    Annotated[_Seating | _Devices | _Playing | _Talking | _Concours, Field(discriminator="type")]
)


def read_event(body: str) -> Event:
    return _EVENTS.validate_json(body)


def write_event(event: Event) -> str:
    return event.model_dump_json()


def after(table: Table, events: Iterable[Event]) -> Table:
    for event in events:
        wait = table.phase, table.paused
        table = noted(table, event, event.apply(table.moved_on(version=table.version + 1)))
        if wait != (table.phase, table.paused):
            # The clock starts again with each phase, and after a pause.
            table = table.moved_on(waiting_since=event.at)
    return table
