"""How far real play ends from open-hand play. `benchmarks/fit_habits.py --straying` measures the figures here.

With some chance, the doubt, the play strays: it then ends on a bell curve, drawn a little towards the middle.
Otherwise it ends just where the solver says.
"""

from __future__ import annotations

from functools import lru_cache
from math import erf, sqrt

import numpy as np

from coinche.bots.expert.card_sets import Floats, Ints
from coinche.bots.extras import NO_TRICK, SWEEP
from coinche.game.cards import TRICK_POINTS

DOUBTS = (0.7, 0.65, 0.55, 0.45, 0.3, 0.15, 0.05, 0.0)
"""The chance that the play strays, by the number of tricks already played."""

_SPREAD = 17.0
_PULL = 0.2
_MIDDLE = 98.0
_SWEEP_AS_POINTS = 170.0
# These are the shares of straying générales that change their result. They are estimates, being too rare to measure.
_GENERALE_MISSED = 0.5
_GENERALE_GIVEN = 0.05


def outcomes(step: int) -> list[int]:
    """The takers' trick points, each standing for the `step` values around it."""
    return [NO_TRICK, *range(step // 2, TRICK_POINTS + 1, step), SWEEP]


def doubt_before_play(values: Ints) -> float:
    """The doubt of a contract with these values in some layouts. It is small if nearly all of them are sweeps."""
    share = int((values == SWEEP).sum()) / (len(values) + 1)
    return round(DOUBTS[0] * min(1, 2 * (1 - share)), 1)


@lru_cache(maxsize=64)
def endings(step: int, doubt: float, generale: bool) -> Floats:
    """[solver's value, outcome]: the chance that play without sight of the cards ends there."""
    exact = np.zeros((SWEEP + 1, len(outcomes(step))))
    exact[range(TRICK_POINTS + 1), [1 + value // step for value in range(TRICK_POINTS + 1)]] = 1
    exact[SWEEP, -1] = 1
    if not generale:
        return (1 - doubt) * exact + doubt * _strayed(step)
    exact[:, -1] = doubt * _GENERALE_GIVEN
    exact[SWEEP, -1] = 1 - doubt * _GENERALE_MISSED
    exact[:, :-1] = 0
    exact[:, -2] = 1 - exact[:, -1]
    return exact


@lru_cache(maxsize=4)
def _strayed(step: int) -> Floats:
    edges = [-np.inf, *(outcome - step / 2 for outcome in outcomes(step)[1:-1]), TRICK_POINTS + 0.5, np.inf]
    strayed = np.zeros((SWEEP + 1, len(edges) - 1))
    for value in (*range(TRICK_POINTS + 1), SWEEP):
        points = _SWEEP_AS_POINTS if value == SWEEP else value
        mean = points + _PULL * (_MIDDLE - points)
        strayed[value] = np.diff([erf((edge - mean) / (_SPREAD * sqrt(2))) for edge in edges]) / 2
    return strayed
