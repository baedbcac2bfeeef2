"""The points of score that the expert gives up to be a partner whom a club player can trust.

Its samples show what an action scores in this deal. They cannot show what it tells partner, or what it costs in trust.
"""

from __future__ import annotations

from coinche.bots.conventions import custom, signals
from coinche.bots.expert.candidates import lowest_jump, stretched_raise
from coinche.bots.expert.extras import Extras
from coinche.bots.expert.straying import SWEEP
from coinche.bots.expert.worth import Scale
from coinche.bots.knowledge import plain_losers
from coinche.game.actions import Action, Call
from coinche.game.view import View

_OWED_RAISE = 130.0
_STRETCHED_RAISE = -20.0
_JUMP = -10.0
_COINCHE = -12.0
_SURCOINCHE = -0.7
"""This is a share of what the surcoinche adds to a made contract, so that it must succeed about 17 times in 20."""
_TRUE_CALL = 20.0
_FALSE_SIGNAL = -8.0
_ANSWER = 8.0
_OTHER_LOSER = -12.0
"""Drawing trumps or cashing a winner only puts the answer off. Leading a loser elsewhere ignores the call."""


def prices(view: View, scale: Scale) -> dict[Action, float]:
    """What to add to the value of some actions."""
    return for_cards(view) if view.phase == "play" else {} if view.turned else _for_calls(view, scale)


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


def for_cards(view: View) -> dict[Action, float]:
    points: dict[Action, float] = {}
    for card, signal in signals.open_to(view).items():
        points[card] = _TRUE_CALL * signal.is_call if signal.is_true(view.hand) else _FALSE_SIGNAL
    if view.trick and not view.trick.cards and (request := signals.asked(view)) and request.is_call:
        points |= dict.fromkeys(plain_losers(view), _OTHER_LOSER)
        points |= {card: _ANSWER for card in view.hand if card.suit is request.asks}
    return points
