"""A seat's options, valued on what it could know. Close questions get more sampled deals than plain ones."""

from __future__ import annotations

from collections.abc import Sequence

from coinche.bots.club import bidding
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.calls import appraise_calls
from coinche.bots.expert.candidates import candidates
from coinche.bots.expert.cards import appraise_cards, samples_for
from coinche.game.actions import Action, Call
from coinche.game.view import View

_CALL_ROUNDS = (16, 16, 32, 64, 192)
_CARD_ROUNDS = (24, 24, 48, 96, 256)
_SETTLED = 2.5
"""No more deals are needed once a loss lies this many standard errors from the line that makes it a mistake."""
_UNSEEN = 100.0
"""The points that a layout not yet drawn might swing. A few deals that all agree prove less than they seem to."""


def options(view: View, also: Sequence[Action] = ()) -> list[Action]:
    """The actions that are worth comparing.  Off turn, a pass stands for saying nothing."""
    # Belote has few takes, and none is a message that partner could misread.
    if view.phase == "play" or view.turned:
        return list(view.legal)
    if view.turn is not view.seat:
        return [Call.PASS, *view.legal]
    usual = bidding.choose_call(view.hand, view.auction())
    return list(dict.fromkeys([*(each.action for each in (*candidates(view), usual)), *also]))


def appraise(view: View, actions: Sequence[Action], samples: int, seed: int | str) -> Appraisal:
    if view.phase == "auction":
        return appraise_calls(view, actions, samples, seed)
    return appraise_cards(view, samples, seed).only(actions)


def weigh(view: View, chosen: Action, line: float, seed: int) -> Appraisal:
    """Sample deals until it is plain whether `chosen` lost more than `line`, keeping only it and its rivals."""
    first, *later = _CALL_ROUNDS if view.phase == "auction" else [samples_for(view, size) for size in _CARD_ROUNDS]
    appraisal = appraise(view, options(view, [chosen]), first, f"review {seed} 0")
    for number, samples in enumerate(later, 1):
        unseen = _UNSEEN / appraisal.weights.sum()
        gains = {action: appraisal.gain(action, over=chosen) for action in appraisal.contenders(_SETTLED).actions}
        rivals = [a for a, (gain, error) in gains.items() if a != chosen and gain + _SETTLED * error + unseen > line]
        gain, error = gains[appraisal.best()]
        # Even a plain mistake gets two more rounds, so that the right action and the cost are well measured.
        if not rivals or (number > 2 and gain - _SETTLED * error - unseen > line):
            break
        appraisal = appraisal.only([chosen, *rivals])
        appraisal = appraisal.plus(appraise(view, appraisal.actions, samples, f"review {seed} {number}"))
    return appraisal
