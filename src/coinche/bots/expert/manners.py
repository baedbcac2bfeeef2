"""The points of score that the expert gives up to be a partner whom a club player can trust.

Its samples show what an action scores in this deal. They cannot show what it tells partner, or what it costs in trust.
"""

from __future__ import annotations

from coinche.bots.conventions import custom
from coinche.bots.conventions.card_prices import card_prices
from coinche.bots.expert.candidates import lowest_jump, stretched_raise
from coinche.bots.expert.straying import SWEEP
from coinche.bots.expert.worth import Scale
from coinche.bots.extras import Extras
from coinche.game.actions import Action, Call
from coinche.game.view import View

_OWED_RAISE = 130.0
_STRETCHED_RAISE = -20.0
_JUMP = -10.0
_COINCHE = -12.0
_SURCOINCHE = -0.7
"""This is a share of what the surcoinche adds to a made contract, so that it must succeed about 17 times in 20."""


def prices(view: View, scale: Scale) -> dict[Action, float]:
    """What to add to the value of some actions."""
    return card_prices(view) if view.phase == "play" else {} if view.turned else _for_calls(view, scale)


def _for_calls(view: View, scale: Scale) -> dict[Action, float]:
    points: dict[Action, float] = {Call.COINCHE: _COINCHE}
    points |= {jump: _JUMP for strain in custom.SUIT_STRAINS if (jump := lowest_jump(view, strain))}
    if view.contract and Call.SURCOINCHE in view.legal:
        coinched, surcoinched = (
            scale.margins(view.contract._replace(surcoinched=said), Extras((0, 0), (0, 0)), doubt=0)[SWEEP]
            for said in (False, True)
        )
        points[Call.SURCOINCHE] = _SURCOINCHE * (surcoinched - coinched)
    if owed := custom.owed(view):
        points[owed.action] = _OWED_RAISE
    if stretched := stretched_raise(view):
        points[stretched] = _STRETCHED_RAISE
    return points
