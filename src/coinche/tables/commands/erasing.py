"""Erasing a player from a table as it stands."""

from __future__ import annotations

from coinche.game.seats import Seat
from coinche.tables.callers import Caller
from coinche.tables.commands.seating import leave
from coinche.tables.events import Erased, Event, Presence
from coinche.tables.sitters import Leaver
from coinche.tables.state import Table
from coinche.tables.traces import Traces


def erase(table: Table, _: Caller, now: float, traces: Traces) -> list[Event]:
    """Their seats go as if they had left. Even a table that shows nothing of them gets the event, for its snapshot."""
    # A seat that they have moved to someone else's device only loses their name.
    seats = [seat for seat, person in table.people.items() if person.player in traces.players]
    erased = Erased(
        at=now,
        people=tuple(sorted(traces.people | {table.people[seat].id for seat in seats})),
        notices=tuple(each.version for each in table.notices if (each.seat, each.name) in traces.names),
        leavers=tuple(seat for seat, leaver in table.leavers.items() if _is_theirs(seat, leaver, traces)),
        host=table.host_player in traces.players,
    )
    events = [erased, *(event for seat in seats for event in leave(table, Caller(seat), now))]
    if seats and len(seats) == len(table.people):
        # Otherwise the bots would play on for a minute at every table that the player once left unfinished.
        events.append(Presence(at=now, seat=None, present=False))
    return events


def _is_theirs(seat: Seat, leaver: Leaver, traces: Traces) -> bool:
    return leaver.player in traces.players or (leaver.name is not None and (seat, leaver.name) in traces.played_as)
