"""A seat's options, valued on what it could know. Close questions get more sampled deals than plain ones."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from coinche.bots.candidates import candidates
from coinche.bots.club import bidding
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.calls import appraise_calls
from coinche.bots.expert.card_sets import Floats
from coinche.bots.expert.cards import appraise_layouts, with_playouts
from coinche.bots.expert.sampling import Sample, random_for, sample
from coinche.bots.expert.worth import Scale
from coinche.game.actions import Action, Call
from coinche.game.view import View

# A round has a fixed cost of some tens of deals, so there are few.
_CALL_ROUNDS = (16, 40, 104)
_CARD_ROUNDS = (20, 56, 160)
_LATER_CARDS = 1.5
"""What multiplies a card's rounds after the first trick, when solving is cheap."""
CLEAR = 2
"""The standard errors by which a loss must stand out from the noise."""
_SETTLED, _SETTLED_IF_USUAL = 2.0, 1.4
"""No more deals are drawn once the rest would have to be this many standard errors out to change the verdict."""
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

    def both_ways(self, view: View) -> Appraisal:
        """The appraisal as the expert would make it: for cards, with hidden hands as well as open ones."""
        if self.layouts is None:
            return self.appraisal
        return with_playouts(view, self.layouts, self.appraisal, Scale(view, for_match=False))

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


def weigh(view: View, chosen: Action, line: float, seed: int, usual: bool = False) -> Weighed:
    """Sample deals until it is plain whether `chosen` lost more than `line`. A `usual` action is cleared sooner."""
    actions, calling = options(view, [chosen]), view.phase == "auction"
    if calling and len(actions) == 1:
        return Weighed(Appraisal((chosen,), np.zeros((1, 1)), np.ones(1)))
    rounds = _CALL_ROUNDS if calling else [int(size * (_LATER_CARDS if view.tricks else 1)) for size in _CARD_ROUNDS]
    weighed = appraise(view, actions, rounds[0], f"review {seed} 0")
    for number, samples in enumerate(rounds[1:], 1):
        appraisal, done = weighed.appraisal, sum(rounds[:number]) / sum(rounds)
        settled = _SETTLED_IF_USUAL if usual else _SETTLED
        rivals, plain = [], False
        for action in appraisal.contenders(_SETTLED).actions:
            gain, error = appraisal.gain(action, over=chosen)
            # After all the rounds the error will be smaller, and only the deals still to come can move the gain.
            bar = max(line, CLEAR * error * sqrt(done))
            doubt = settled * error * sqrt(1 - done) + _UNSEEN / float(appraisal.weights.sum())
            if action is not chosen and gain + doubt > bar:
                rivals.append(action)
            plain |= gain - doubt > max(line, CLEAR * error)
        # Even a plain mistake gets a second round, so that the right action and the cost are well measured.
        if not rivals or (plain and number > 1):
            break
        # Calls that are out of the running are dropped. The solver values every card at once, so all cards stay.
        if calling:
            weighed = Weighed(appraisal.only([chosen, *rivals]))
        weighed = weighed.plus(appraise(view, weighed.appraisal.actions, samples, f"review {seed} {number}"))
    return weighed
