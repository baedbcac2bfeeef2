"""Views made from those of the version before. Nearly every version is one action, which changes few fields.

Whatever is made here is also what `public_view` and `own_view` make from nothing, and a test holds the two together.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import Any

from coinche.game.deal import Deal
from coinche.game.seats import Seat
from coinche.tables.commands.take_backs import withdrawable
from coinche.tables.deals import TableDeal
from coinche.tables.sitters import Person
from coinche.tables.state import Table
from coinche.tables.timing import clock_deadline
from coinche.tables.views.deals import describe_trick
from coinche.tables.views.fields import OwnView, PageView
from coinche.tables.views.help import running_count
from coinche.tables.views.own import NO_CHOICES, with_choices
from coinche.tables.views.sorting import as_held
from coinche.tables.views.table import describe_calls, describe_play, describe_seats


def _fields_of(kind: Any, *, but: str) -> Callable[[Any], object]:
    """A table is immutable, so what has not changed is the same object, and comparing it costs almost nothing."""
    return attrgetter(*(field.name for field in fields(kind) if field.name not in but.split()))


_table_but_a_move = _fields_of(Table, but="version current move_version bid_version own_move_version waiting_since")
_deal_but_a_move = _fields_of(TableDeal, but="deal reasons")
_table_but_its_seats = _fields_of(Table, but="version seats")
_person_but_readiness = _fields_of(Person, but="ready entropy")


def step_between(before: Table, table: Table) -> Move | Readiness | None:
    """None if anything else has happened. The views must then be made from nothing."""
    if table.version != before.version + 1:
        return None
    if before.turn and table.turn and table.move_version == table.version:
        alike = _deal_but_a_move(before.current) == _deal_but_a_move(table.current)
        return Move(before, table) if alike and _table_but_a_move(before) == _table_but_a_move(table) else None
    if before.phase == table.phase == "ready" and _table_but_its_seats(before) == _table_but_its_seats(table):
        return Readiness(table) if _sitters_but_readiness(before) == _sitters_but_readiness(table) else None
    return None


def _sitters_but_readiness(table: Table) -> dict[Seat, object]:
    return {**table.seats, **{seat: _person_but_readiness(person) for seat, person in table.people.items()}}


class Readiness:
    """Someone is ready for the next deal."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def public_view(self, earlier: PageView) -> PageView:
        return {**earlier, "version": self._table.version, "seats": describe_seats(self._table)}

    def own_view(self, earlier: OwnView) -> OwnView:
        view = with_choices(self._table, earlier)
        return earlier if view["legal"] == earlier["legal"] else view


class Move:
    """A call, a card or a declaration, after which the deal goes on."""

    def __init__(self, before: Table, table: Table) -> None:
        assert before.current is not None and table.current is not None
        self._table, self._mover = table, before.turn
        self._before: Deal = before.current.deal
        self._deal: Deal = table.current.deal

    def public_view(self, earlier: PageView) -> PageView:
        table, was, play = self._table, self._before.play, self._deal.play
        view = earlier.copy()
        view["version"], view["turn"], view["deadline"] = table.version, table.turn, clock_deadline(table)
        if (
            was
            and play
            and (was.tricks, was.belotes, was.announcements) == (play.tricks, play.belotes, play.announcements)
        ):
            view["trick"] = describe_trick(play.trick)
            return view
        seen = self._deal.public_view()
        if not was:
            view = {**view, **describe_calls(seen), "phase": table.phase}
        if play:
            view = {**view, **describe_play(seen)}
            if view["settings"]["hints"]:
                view["page"] = {**view["page"], "count": running_count(seen)}
        return view

    def own_view(self, earlier: OwnView) -> OwnView:
        """Those whom the move does not touch get `earlier` itself, and so can share one patch."""
        table, seat, was, play = self._table, earlier["seat"], self._before.play, self._deal.play
        if seat is None or (was and seat is not self._mover and seat is not table.turn):
            return earlier
        view = earlier.copy()
        view["legal"] = []
        # In the calls, whoever spoke may have done so out of turn.
        if not was or seat is self._mover:
            page = view["page"] = {**earlier["page"], **NO_CHOICES}
            page["may_take_back"] = withdrawable(table, seat) is not None
            if play:
                view["hand"] = as_held(play.hands[seat], play.ranking)
        return view if play and seat is not table.turn else with_choices(table, view)
