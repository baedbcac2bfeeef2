"""The deal that the rules form scores afresh at each change. Its figures are chosen so that many options alter it."""

from __future__ import annotations

from typing_extensions import TypedDict

from coinche.game.cards import TRICK_POINTS
from coinche.game.rules import Rules
from coinche.game.scoring import BELOTE
from coinche.game.seats import Team
from coinche.sheets.events import Entry
from coinche.tables.views.fields import ResultShape

_TAKERS = Team.NS
_TIERCE = 20
# Coinche's takers reach their bid only with the belote, count less than the defenders, and have a five to round.
# Belote's draw level with it. Any rules allow a bid of 80.
_PLAYED = {"coinche": ("80H", 65), "belote": ("takeH", 71)}


class Sample(TypedDict):
    entry: Entry
    result: ResultShape


def sample(rules: Rules) -> Sample:
    """North and South take and hold the belote, and a defender holds a tierce. Each counts if the rules allow it."""
    bid, points = _PLAYED[rules.game]
    doubled = not rules.turns_a_card
    entry = Entry(
        _TAKERS,
        bid,
        {_TAKERS: points, _TAKERS.other: TRICK_POINTS - points},
        coinched=doubled,
        surcoinched=doubled,
        belotes={} if rules.belote == "none" else {_TAKERS: BELOTE},
        announcements={_TAKERS.other: _TIERCE} if rules.announcements else {},
    )
    return {"entry": entry, "result": entry.working(rules)}
