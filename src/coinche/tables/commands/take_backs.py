"""Taking an action back, for someone alone with bots."""

from __future__ import annotations

from coinche.game.seats import Seat
from coinche.tables.callers import Caller
from coinche.tables.commands.seating import come_back
from coinche.tables.errors import Forbidden, NotNow
from coinche.tables.events import Event, Withdrawn
from coinche.tables.state import Table

MOST_TAKE_BACKS = 100
"""The limit for one deal, since a deal stores all that was taken back."""


def withdrawable(table: Table, seat: Seat) -> int | None:
    """The place in the deal of the action that this seat may take back, if there is one."""
    current, allowed = table.current, table.format.allows_take_backs and _alone(table, seat)
    if current is None or not table.turn or not allowed or len(current.withdrawn) >= MOST_TAKE_BACKS:
        return None
    # The actions that came with a given deal were not made at this table.
    given, actions = table.format.given_deal(current.number), current.deal.actions
    first = len(given.actions) if given else 0
    return next((place for place in reversed(range(first, len(actions))) if actions[place].seat is seat), None)


def take_back(table: Table, caller: Caller, now: float, version: int) -> list[Event]:
    table.require_unfixed()
    seat = caller.seated()
    if not table.format.allows_take_backs:
        raise Forbidden("no_take_backs")
    # The bots' later actions are taken back too, so they do not make the request stale.
    table.require_fresh(version, table.own_move_version)
    if not _alone(table, seat):
        raise Forbidden("alone_only")
    if table.current and len(table.current.withdrawn) >= MOST_TAKE_BACKS:
        raise NotNow("too_many_take_backs", limit=MOST_TAKE_BACKS)
    if (place := withdrawable(table, seat)) is None:
        raise NotNow("nothing_to_take_back")
    return [Withdrawn(at=now, seat=seat, kept=place), *come_back(table, caller, now)]


def _alone(table: Table, seat: Seat) -> bool:
    return table.full and [*table.people] == [seat]
