"""Taking a seat that a concours keeps, and what the concours asks of its tables."""

from __future__ import annotations

from dataclasses import replace

from coinche.game.seats import Seat
from coinche.tables.callers import Caller
from coinche.tables.commands import seating
from coinche.tables.commands.devices import Device
from coinche.tables.errors import Forbidden, Taken
from coinche.tables.events import Abandoned, Event, TimeCalled, Unsealed
from coinche.tables.state import Table


def take_kept_seat(
    table: Table,
    caller: Caller,
    now: float,
    team: int,
    seat: Seat,
    name: str | None,
    key: str,
    entropy: str | None,
    device: Device | None = None,
) -> list[Event]:
    """A team's token takes one of its seats while nobody is there, unless that is kept for another player."""
    reserved, person = table.format.reservation(), table.people.get(seat)
    if reserved is None or reserved.team_in(seat) != team:
        raise Forbidden("other_teams_seat")
    if seating.person_with_claim(table, seating.join_claim(seat, key)):
        return []
    if person is None or person.away_since is None or person.player not in (None, device and device.player):
        raise Taken("seat_taken", seat=seat)
    vacated = replace(table, seats={other: sitter for other, sitter in table.seats.items() if other is not seat})
    return seating.join(vacated, caller, now, seat, name or person.name, key, entropy, device=device)


def call_time(table: Table, _: Caller, now: float) -> list[Event]:
    return [] if table.phase == "over" or table.time_called else [TimeCalled(at=now)]


def end(table: Table, _: Caller, now: float) -> list[Event]:
    return [] if table.phase == "over" else [Abandoned(at=now)]


def clear(table: Table, caller: Caller, now: float) -> list[Event]:
    """Its round is over, or was drawn again."""
    return [*end(table, caller, now), *([Unsealed(at=now)] if table.format.opened() else [])]
