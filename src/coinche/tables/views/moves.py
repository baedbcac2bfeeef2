"""Views after a move, made from those before it. Most versions are one call or card, which changes few fields.

Whatever is made here is also what `public_view` and `own_view` make from nothing, and a test holds the two together.
"""

from __future__ import annotations

from dataclasses import fields
from operator import attrgetter

from coinche.game.deal import Deal
from coinche.tables.callers import Caller
from coinche.tables.deals import TableDeal
from coinche.tables.state import Table
from coinche.tables.timing import clock_deadline
from coinche.tables.views.deals import describe_trick, ranking_of
from coinche.tables.views.fields import OwnView, PageView
from coinche.tables.views.help import running_count
from coinche.tables.views.own import with_choices
from coinche.tables.views.sorting import as_held
from coinche.tables.views.table import describe_calls, describe_play

_MOVED = {"version", "current", "move_version", "bid_version", "own_move_version", "waiting_since"}
_all_but_the_move = attrgetter(
    *(field.name for field in fields(Table) if field.name not in _MOVED),
    *(f"current.{field.name}" for field in fields(TableDeal) if field.name not in ("deal", "reasons")),
)


class Move:
    """The step from one version to the next, when it is one action and the deal goes on."""

    __slots__ = ("_before", "_deal", "_mover", "_table")

    def __init__(self, before: Table, table: Table) -> None:
        assert before.current is not None and table.current is not None
        self._table, self._mover = table, before.turn
        self._before: Deal = before.current.deal
        self._deal: Deal = table.current.deal

    @classmethod
    def between(cls, before: Table, table: Table) -> Move | None:
        one_action = table.move_version == table.version == before.version + 1 and before.turn and table.turn
        # A table is immutable, so what has not changed is the same object, and comparing it costs nothing.
        return cls(before, table) if one_action and _all_but_the_move(before) == _all_but_the_move(table) else None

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
        """It returns `earlier` itself to those whom the move does not touch."""
        seat, was, play = earlier["seat"], self._before.play, self._deal.play
        if seat is None or (was and seat is not self._mover and seat is not self._table.turn):
            return earlier
        hand = earlier["hand"]
        if play and (was is None or seat is self._mover):
            hand = as_held(play.hands[seat], ranking_of(self._deal))
        return with_choices(self._table, Caller(seat, earlier["host"]), hand, earlier["page"]["may_abandon_from"])
