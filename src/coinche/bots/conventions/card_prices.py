"""The points of score that a bot gives up to keep the calls in the play, since no sampled deal shows their worth."""

from __future__ import annotations

from coinche.bots.conventions import signals
from coinche.bots.knowledge import plain_losers
from coinche.game.actions import Action
from coinche.game.view import View

_TRUE_CALL = 20.0
_FALSE_SIGNAL = -8.0
_ANSWER = 8.0
_OTHER_LOSER = -12.0
"""Drawing trumps or cashing a winner only puts the answer off. Leading a loser elsewhere ignores the call."""


def card_prices(view: View) -> dict[Action, float]:
    """What to add to the value of some cards."""
    points: dict[Action, float] = {}
    for card, signal in signals.open_to(view).items():
        points[card] = _TRUE_CALL * signal.is_call if signal.is_true(view.hand) else _FALSE_SIGNAL
    if view.trick and not view.trick.cards and (request := signals.asked(view)) and request.is_call:
        points |= dict.fromkeys(plain_losers(view), _OTHER_LOSER)
        points |= {card: _ANSWER for card in view.hand if card.suit is request.asks}
    return points
