"""A player's erasure."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from coinche.game.seats import Seat
from coinche.tables.events.event import Event, change_person
from coinche.tables.state import Table


class Erased(Event):
    """The table forgets who some people were, and what they said. The event itself must not tell."""

    type: Literal["erased"] = "erased"
    people: tuple[str, ...]
    notices: tuple[int, ...]
    """The versions of the notices that name them."""
    leavers: tuple[Seat, ...]
    """The seats that were kept for them."""
    host: bool
    """Whether the host's token was theirs."""

    def apply(self, table: Table) -> Table:
        for seat, person in table.people.items():
            if person.id in self.people:
                table = change_person(table, seat, name=None)
        if self.host:
            table = replace(table, host_player=None, host_devices={})
        return replace(
            table,
            chat=tuple(line for line in table.chat if line.person not in self.people),
            notices=tuple(replace(each, name=None) if each.version in self.notices else each for each in table.notices),
            leavers={seat: leaver for seat, leaver in table.leavers.items() if seat not in self.leavers},
        )
