"""What every event is, and the steps that several kinds share."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict

from coinche.game.seats import Seat
from coinche.tables.state import Notice, NoticeKind, Table

KEPT_NOTICES = 8


class Event(BaseModel):
    model_config = ConfigDict(frozen=True)

    at: float

    def apply(self, table: Table) -> Table:
        """The table after this event. The caller has already raised `table.version` to this event's."""
        raise NotImplementedError


def change_person(table: Table, seat: Seat, **changes: Any) -> Table:
    return replace(table, seats={**table.seats, seat: replace(table.people[seat], **changes)})


def change_leaver(table: Table, seat: Seat, **changes: Any) -> Table:
    return replace(table, leavers={**table.leavers, seat: replace(table.leavers[seat], **changes)})


def add_notice(table: Table, kind: NoticeKind, seat: Seat, name: str | None) -> Table:
    return replace(table, notices=(*table.notices, Notice(table.version, kind, seat, name))[-KEPT_NOTICES:])
