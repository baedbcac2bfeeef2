"""The expert's choice of call, in either game."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from coinche.bots.candidates import candidates
from coinche.bots.club import Club
from coinche.bots.conventions import custom
from coinche.bots.expert import manners, outcomes
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.sampling import random_for, sample
from coinche.bots.expert.worth import Scale
from coinche.bots.reasons import Decision, because
from coinche.game.actions import CAPOT, Action, Bid, Call
from coinche.game.view import View

# Another call must beat the club player's by `_NOISE` standard errors and `_HABIT` points.
_NOISE = 0.3
_HABIT = 1.0
_EDGE = 4
"""The trick points by which its side does better than in a play-out, since it thinks about each card for longer."""
_MORE_SAMPLES = 2
"""A deal is played out more quickly than it is solved, so a call gets this many times the samples of a first card."""
_ROUNDS = (0, 1, 3, 8)
"""The eighths of the samples after which calls that are plainly behind are dropped."""
_BEATEN = 1.5
"""The standard errors behind the best call at which another is dropped."""


def choose_call(view: View, samples: int, seed: int) -> Decision:
    """The call that scores best. Most calls are plainly bad, so they are dropped after the first few deals."""
    usual = Club().decide(view)
    assert usual is not None
    options = {decision.action: decision for decision in (*candidates(view), usual)}
    if len(options) == 1:
        return usual
    # A coinche, a surcoinche or a capot can swing hundreds of points, and must not turn on the seed.
    costly = any(_is_costly(action) for action in options)
    random, scale = random_for(view, "costly" if costly else seed), Scale(view, for_match=True)
    layouts = sample(view, samples * _MORE_SAMPLES, random)
    appraisal = Appraisal(tuple(options), np.empty((0, len(options))), np.empty(0))
    leanings = manners.prices(view, scale)
    for first, last in pairwise(_ROUNDS):
        more = outcomes.appraise(view, appraisal.actions, layouts.eighths(first, last), random, scale, _EDGE)
        appraisal = appraisal.plus(more.leaning(leanings)).contenders(_BEATEN)
        if len(appraisal.actions) == 1:
            break
    best = appraisal.preferred(usual.action, _NOISE, _HABIT)
    if best is Call.PASS and (owed := custom.owed(view)):
        return because(best, "pass_withheld", bid=owed.action)
    return options[best]


def _is_costly(call: Action) -> bool:
    return call in (Call.COINCHE, Call.SURCOINCHE) or (isinstance(call, Bid) and call.height >= CAPOT)


def appraise_calls(view: View, actions: Sequence[Action], samples: int, seed: int | str) -> Appraisal:
    """These calls, valued by this deal's score and not the match's. Off turn, a pass stands for saying nothing."""
    random = random_for(view, seed)
    return outcomes.appraise(view, actions, sample(view, samples, random), random, Scale(view, for_match=False))
