"""What a concours does to one of its tables."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from coinche.game.seats import Team
from coinche.tables.events.event import Event
from coinche.tables.events.playing import Abandoned
from coinche.tables.state import Table


class TimeCalled(Event):
    """Between two deals, this ends the match at once."""

    type: Literal["time_called"] = "time_called"

    def apply(self, table: Table) -> Table:
        final = None if table.turn else table.format.standing_at_time(table.standing)
        return replace(table, time_called=True, standing=final or table.standing)


class Forfeited(Event):
    type: Literal["forfeited"] = "forfeited"
    sides: tuple[Team, ...]

    def apply(self, table: Table) -> Table:
        return replace(Abandoned(at=self.at).apply(table), forfeited=self.sides)


class Unsealed(Event):
    """Every table has played these hands, so outsiders may look."""

    type: Literal["unsealed"] = "unsealed"

    def apply(self, table: Table) -> Table:
        return replace(table, format=table.format.opened() or table.format)
