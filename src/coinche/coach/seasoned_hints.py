"""The seasoned player's hints, for a table with no server. Like that player, they are plain Python."""

from __future__ import annotations

from coinche.bots.seasoned import Seasoned
from coinche.coach.suggestions import Hint, Suggestion
from coinche.game.view import View


def hint(view: View) -> Hint:
    """The hint for the seat on turn. The same view always gets the same hint."""
    decision = Seasoned().decide(view)
    if decision is None:
        raise ValueError("A hint is for the seat on turn")
    return Hint((Suggestion(decision.action, None, None),), decision.reason, None, None)
