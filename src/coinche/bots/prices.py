"""The points of score that a bot gives up to be a partner whom a club player can trust.

A sampled deal shows what an action scores. It cannot show what it tells partner, or what it costs in trust.
"""

from __future__ import annotations

from coinche.bots.candidates import lowest_jump, stretched_raise
from coinche.bots.conventions import custom, signals
from coinche.bots.knowledge import plain_losers
from coinche.game.actions import Action, Call
from coinche.game.view import View

_OWED_RAISE = 130.0
_STRETCHED_RAISE = -20.0
_JUMP = -10.0
_COINCHE = -12.0
_TRUE_CALL = 20.0
_FALSE_SIGNAL = -8.0
_ANSWER = 8.0
_OTHER_LOSER = -12.0
"""Drawing trumps or cashing a winner only puts the answer off. Leading a loser elsewhere ignores the call."""


def call_prices(view: View) -> dict[Action, float]:
    """What to add to the value of some calls at Coinche."""
    points: dict[Action, float] = {Call.COINCHE: _COINCHE}
    points |= {jump: _JUMP for strain in custom.SUIT_STRAINS if (jump := lowest_jump(view, strain))}
    if owed := custom.owed(view):
        points[owed.action] = _OWED_RAISE
    if stretched := stretched_raise(view):
        points[stretched] = _STRETCHED_RAISE
    return points


def card_prices(view: View) -> dict[Action, float]:
    """What to add to the value of some cards."""
    points: dict[Action, float] = {}
    for card, signal in signals.open_to(view).items():
        points[card] = _TRUE_CALL * signal.is_call if signal.is_true(view.hand) else _FALSE_SIGNAL
    if view.trick and not view.trick.cards and (request := signals.asked(view)) and request.is_call:
        points |= dict.fromkeys(plain_losers(view), _OTHER_LOSER)
        points |= {card: _ANSWER for card in view.hand if card.suit is request.asks}
    return points
