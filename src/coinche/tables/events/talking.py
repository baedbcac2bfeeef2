"""What people say to each other."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from coinche.game.seats import Seat
from coinche.tables.events.event import Event
from coinche.tables.state import (
    ChatLine,
    Table,
)

KEPT_CHAT = 20


class Said(Event):
    type: Literal["said"] = "said"
    seat: Seat
    text: str | None = None
    phrase: str | None = None

    def apply(self, table: Table) -> Table:
        person = table.people[self.seat]
        line = ChatLine(table.version, self.seat, person.id, person.name, self.text, self.phrase)
        return replace(table, chat=(*table.chat, line)[-KEPT_CHAT:])
