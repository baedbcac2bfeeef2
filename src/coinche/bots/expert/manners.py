"""The expert's prices for keeping the conventions: those of `bots/prices.py`, and one for a surcoinche."""

from __future__ import annotations

from coinche.bots.expert.worth import Scale
from coinche.bots.extras import SWEEP, Extras
from coinche.bots.prices import call_prices, card_prices
from coinche.game.actions import Action, Call
from coinche.game.view import View

_SURCOINCHE = -0.7
"""This is a share of what the surcoinche adds to a made contract, so that it must succeed about 17 times in 20."""


def prices(view: View, scale: Scale) -> dict[Action, float]:
    """What to add to the value of some actions."""
    if view.phase == "play":
        return card_prices(view)
    points = {} if view.turned else call_prices(view)
    if view.contract and Call.SURCOINCHE in view.legal:
        coinched, surcoinched = (
            scale.margins(view.contract._replace(surcoinched=said), Extras((0, 0), (0, 0)), doubt=0)[SWEEP]
            for said in (False, True)
        )
        points[Call.SURCOINCHE] = _SURCOINCHE * (surcoinched - coinched)
    return points
