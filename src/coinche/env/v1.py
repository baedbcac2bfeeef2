"""Layout 1: both games and every option. It begins with layout 0, and ends in spare places.

Never edit these lists. Something new takes the first spare places, and must leave them at 0 in every game that
could be played before it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from coinche.env import v0
from coinche.env.layout import Layout, Places, marked, option_values
from coinche.game.actions import parse_action
from coinche.game.view import View

OPTIONS: Places = {
    "game": ("coinche", "belote"),
    "redeal": ("next", "same"),
    "capot_points": 490,
    "jack_forced": (False, True),
    "belote_counts": (True, False),
    "belote_doubled": (False, True),
    "no_trumps_carres": ("same", "aces-tens"),
    "swept_announcements": ("kept", "lost"),
    "litige": ("held", "fails", "makes"),
    "bid_marks_belote": (False, True),
    "coinche_doubles": ("cards",),
    "round_five": ("up", "down"),
    "deals": 100,
    "win_needs_trick": (False, True),
}
_TAKES = ("takeC", "takeD", "takeH", "takeS", "takeNT", "takeAT")
_SPARE_ACTIONS = 102
_MOST_HELD = 1000


def parts(view: View) -> Iterator[Any]:
    yield from v0.parts(view)
    yield from option_values(view.rules, OPTIONS)
    yield from _take(view, v0.seats_from(view.seat))
    side, target = view.seat.team, view.rules.target
    yield [min(1, view.totals[side] / target), min(1, view.totals[side.other] / target), min(1, view.held / _MOST_HELD)]


def _take(view: View, seats: tuple[str, ...]) -> Iterator[Any]:
    calls = view.calls if view.turned else ()
    takes = [(seats.index(seat), _TAKES.index(call)) for seat, call in calls if call in _TAKES]
    yield marked((32,), [v0.CARDS[view.turned]] if view.turned else [])
    yield marked((4, len(_TAKES)), takes)
    yield marked((len(_TAKES),), [take for _, take in takes[-1:]])
    # A take can be overtaken twice, so the calls can go round the table four times.
    yield marked(
        (4, 4), ((place // 4, seats.index(seat)) for place, (seat, call) in enumerate(calls) if call == "pass")
    )


LAYOUT = Layout(
    1, (*v0.ACTIONS, *map(parse_action, _TAKES), *[None] * _SPARE_ACTIONS), 2560, (v0.OPTIONS, OPTIONS), parts
)
