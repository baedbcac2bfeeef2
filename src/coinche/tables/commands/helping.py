"""Help for a player in mid-deal: hints, and taking an action back."""

from __future__ import annotations

from coinche.game.refusals import IllegalAction
from coinche.game.seats import Seat
from coinche.game.view import View
from coinche.tables.callers import Caller
from coinche.tables.commands.seating import come_back
from coinche.tables.errors import Forbidden, NotNow
from coinche.tables.events import Event, Hinted, Withdrawn
from coinche.tables.state import Table

MOST_TAKE_BACKS = 100
"""In one deal, which keeps them all."""


def view_for_hint(table: Table, caller: Caller, version: int) -> View:
    """All that a hint may be worked out from."""
    seat = caller.seated()
    if not table.allows_hints:
        raise Forbidden("no_hints")
    table.require_fresh(version, table.moved)
    if table.deal is None:
        raise NotNow("not_started")
    if table.turn is None:
        raise IllegalAction("deal_over")
    if table.turn is not seat:
        raise IllegalAction("not_your_turn", seat=table.turn)
    return table.deal.view(seat, table.standing.totals)


def note_hint(table: Table, caller: Caller, now: float, version: int) -> list[Event]:
    """The others are told once a turn, since asking again gives the same."""
    seat = view_for_hint(table, caller, version).seat
    return [] if table.hinted == table.moved else [Hinted(at=now, seat=seat)]


def withdrawable(table: Table, seat: Seat) -> int | None:
    """The place in the deal of the action that this seat may take back, if there is one."""
    current = table.current
    if current is None or not table.turn or not _alone(table, seat) or len(current.withdrawn) >= MOST_TAKE_BACKS:
        return None
    actions, given = current.deal.actions, len(table.given.deal.actions) if table.given else 0
    return next((place for place in reversed(range(given, len(actions))) if actions[place].seat is seat), None)


def take_back(table: Table, caller: Caller, now: float, version: int) -> list[Event]:
    seat = caller.seated()
    # The bots' answers go with the action, so they do not change what the player meant.
    table.require_fresh(version, table.chosen)
    if not _alone(table, seat):
        raise Forbidden("alone_only")
    if table.current and len(table.current.withdrawn) >= MOST_TAKE_BACKS:
        raise NotNow("too_many_take_backs", limit=MOST_TAKE_BACKS)
    if (place := withdrawable(table, seat)) is None:
        raise NotNow("nothing_to_take_back")
    return [Withdrawn(at=now, seat=seat, kept=place), *come_back(table, caller, now)]


def _alone(table: Table, seat: Seat) -> bool:
    return table.full and [*table.people] == [seat]
