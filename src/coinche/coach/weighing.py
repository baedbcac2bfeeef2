"""A seat's options, valued on what it could know. Close questions get more sampled deals than plain ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from coinche.bots.club import bidding
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.calls import appraise_calls
from coinche.bots.expert.candidates import candidates
from coinche.bots.expert.card_sets import Floats
from coinche.bots.expert.cards import appraise_layouts, samples_for
from coinche.bots.expert.sampling import Sample, random_for, sample
from coinche.game.actions import Action, Call
from coinche.game.view import View

_CALL_ROUNDS = (16, 16, 32, 48, 64)
_CARD_ROUNDS = (24, 24, 48, 64, 96)
_SETTLED = 2.5
"""No more deals are needed once a loss lies this many standard errors from the line that makes it a mistake."""
_UNSEEN = 100.0
"""The points that a layout not yet drawn might swing. A few deals that all agree prove less than they seem to."""


class Weighed(NamedTuple):
    appraisal: Appraisal
    layouts: Sample | None = None
    """In the play, the layouts behind the appraisal."""

    def losses(self, chosen: Action, better: Action) -> Floats:
        """[layout]: what one action loses against another."""
        values = self.appraisal.only([chosen, better]).values
        return values[:, 1] - values[:, 0]

    def plus(self, other: Weighed) -> Weighed:
        appraisal = self.appraisal.plus(other.appraisal)
        if self.layouts is None or other.layouts is None:
            return Weighed(appraisal)
        held, dealt = (
            np.vstack([self.layouts.held, other.layouts.held]),
            np.vstack([self.layouts.dealt, other.layouts.dealt]),
        )
        return Weighed(appraisal, Sample(held, dealt, appraisal.weights))


def options(view: View, also: Sequence[Action] = ()) -> list[Action]:
    """The actions that are worth comparing.  Off turn, a pass stands for saying nothing."""
    # Belote has few takes, and none is a message that partner could misread.
    if view.phase == "play" or view.turned:
        return list(view.legal)
    if view.turn is not view.seat:
        return [Call.PASS, *view.legal]
    usual = bidding.choose_call(view.hand, view.auction(), agreements=view.agreements)
    return list(dict.fromkeys([*(each.action for each in (*candidates(view), usual)), *also]))


def appraise(view: View, actions: Sequence[Action], samples: int, seed: int | str) -> Weighed:
    if view.phase == "auction":
        return Weighed(appraise_calls(view, actions, samples, seed))
    layouts = sample(view, samples, random_for(view, seed))
    return Weighed(appraise_layouts(view, layouts).only(actions), layouts)


def weigh(view: View, chosen: Action, line: float, seed: int) -> Weighed:
    """Sample deals until it is plain whether `chosen` lost more than `line`."""
    first, *later = _CALL_ROUNDS if view.phase == "auction" else [samples_for(view, size) for size in _CARD_ROUNDS]
    weighed = appraise(view, options(view, [chosen]), first, f"review {seed} 0")
    for number, samples in enumerate(later, 1):
        appraisal = weighed.appraisal
        unseen = _UNSEEN / appraisal.weights.sum()
        gains = {action: appraisal.gain(action, over=chosen) for action in appraisal.contenders(_SETTLED).actions}
        rivals = [a for a, (gain, error) in gains.items() if a != chosen and gain + _SETTLED * error + unseen > line]
        gain, error = gains[appraisal.best()]
        # Even a plain mistake gets two more rounds, so that the right action and the cost are well measured.
        if not rivals or (number > 2 and gain - _SETTLED * error - unseen > line):
            break
        # Calls that are out of the running are dropped. The solver values every card at once, so all cards stay.
        if view.phase == "auction":
            weighed = Weighed(appraisal.only([chosen, *rivals]))
        weighed = weighed.plus(appraise(view, weighed.appraisal.actions, samples, f"review {seed} {number}"))
    return weighed
