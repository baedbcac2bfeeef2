"""Who may have a hint, and what the table is told of it."""

from __future__ import annotations

from coinche.game.refusals import IllegalAction
from coinche.game.view import View
from coinche.tables.callers import Caller
from coinche.tables.errors import Forbidden, NotNow
from coinche.tables.events import Event, Hinted
from coinche.tables.state import Table


def view_for_hint(table: Table, caller: Caller, version: int) -> View:
    """The caller's own view, which is all that a hint may use. It refuses if they may have no hint now."""
    seat = caller.seated()
    if not table.allows_hints:
        raise Forbidden("no_hints")
    table.require_fresh(version, table.move_version)
    if table.deal is None:
        raise NotNow("not_started")
    if table.turn is None:
        raise IllegalAction("deal_over")
    if table.turn is not seat:
        raise IllegalAction("not_your_turn", seat=table.turn)
    return table.view_of(seat)


def note_hint(table: Table, caller: Caller, now: float, version: int) -> list[Event]:
    """Tell the table that the caller had a hint. Once a turn is enough, since asking again gives the same hint."""
    seat = view_for_hint(table, caller, version).seat
    return [] if table.hinted_move_version == table.move_version else [Hinted(at=now, seat=seat)]
