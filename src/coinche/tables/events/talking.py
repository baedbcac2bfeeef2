"""What people say to each other."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from coinche.game.seats import Seat
from coinche.tables.events.event import Event
from coinche.tables.state import ChatLine, Table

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


class ChatAllowed(Event):
    """Someone among strangers allows free chat, or withdraws that."""

    type: Literal["chat_allowed"] = "chat_allowed"
    seat: Seat
    allowed: bool

    def apply(self, table: Table) -> Table:
        person = table.people[self.seat].id
        others = tuple(other for other in table.chat_allowed_by if other != person)
        return replace(table, chat_allowed_by=(*others, person) if self.allowed else others)
