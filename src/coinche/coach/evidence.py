"""The sampled deals in which an action did worse than another, and what went wrong in each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from coinche.bots.expert.card_sets import Floats, Ints
from coinche.coach.explanations import Explanation
from coinche.game.cards import Card, Suit
from coinche.game.seats import Seat


class Mechanism(NamedTuple):
    """A way to lose points. Its code is that of the explanation which words it."""

    code: str
    target: Card | None = None
    seat: Seat | None = None
    suit: Suit | None = None


class Fault(NamedTuple):
    reason: Explanation
    grounds: tuple[Mechanism, ...]
    """The mechanisms through which it costs points."""


class Case(NamedTuple):
    chance: float
    """The share of all the deals that this one stands for."""
    loss: float
    found: Mapping[Mechanism, float]
    """Each mechanism that is at work, with the part of the loss that it makes."""


class Evidence(NamedTuple):
    cases: Sequence[Case]

    def shares(self) -> dict[Mechanism, float]:
        """Each mechanism's `share`."""
        whole, shares = sum(case.chance * case.loss for case in self.cases), defaultdict[Mechanism, float](float)
        for case in self.cases:
            for mechanism, part in case.found.items():
                shares[mechanism] += case.chance * case.loss * part / whole
        return shares

    def share(self, grounds: Collection[Mechanism]) -> float:
        """The part of all the loss that these account for. They may overlap, so each deal counts only the largest."""
        explained = sum(
            case.chance * case.loss * max((case.found.get(each, 0) for each in grounds), default=0)
            for case in self.cases
        )
        return explained and explained / sum(case.chance * case.loss for case in self.cases)

    def chance(self, mechanism: Mechanism) -> float:
        return sum(case.chance for case in self.cases if mechanism in case.found)


def picked(weights: Floats, interest: Floats, count: int) -> tuple[Ints, Floats]:
    """At most `count` rows, the more interesting more often, each with the share of all the deals that it stands for.

    A row of no interest is neither picked nor stood for.
    """
    chances = weights / weights.sum()
    if len(rows := np.flatnonzero(interest)) <= count:
        return rows, chances[rows]
    ends = np.cumsum(chances * interest)
    step = ends[-1] / count
    rows, times = np.unique(np.searchsorted(ends, (np.arange(count) + 0.5) * step), return_counts=True)
    return rows, times * step / interest[rows]
