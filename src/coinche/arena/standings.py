"""The figures of a duel, kept as running sums so that any number of deals fits in memory. Private."""

from __future__ import annotations

from math import sqrt
from operator import add
from statistics import NormalDist
from typing import NamedTuple


class Side(NamedTuple):
    """What one bot did."""

    taken: int = 0
    made: int = 0
    litiges: int = 0
    """Its takes that ended in a litige, and so were neither made nor failed."""
    coinches: int = 0
    coinches_won: int = 0
    surcoinches: int = 0
    surcoinches_won: int = 0
    seconds: float = 0.0

    def plus(self, other: Side) -> Side:
        return Side(*map(add, self, other))


class Outcome(NamedTuple):
    """The figures of one deal, played twice."""

    margin: float
    sides: tuple[Side, Side]
    records: tuple[str, ...] = ()
    """The text of a record file for each team that the first bot sat at, if the duel is recorded."""


class Standings(NamedTuple):
    deals: int = 0
    # Margins are multiples of a half, so both sums are exact in any order.
    total: float = 0.0
    squares: float = 0.0
    sides: tuple[Side, Side] = (Side(), Side())

    def after(self, outcome: Outcome) -> Standings:
        first, second = map(Side.plus, self.sides, outcome.sides)
        margin = outcome.margin
        return Standings(self.deals + 1, self.total + margin, self.squares + margin**2, (first, second))

    @property
    def margin(self) -> float | None:
        return self.total / self.deals if self.deals else None

    @property
    def error(self) -> float | None:
        """The margin's standard error, or None with fewer than 2 deals."""
        if self.deals < 2:
            return None
        return sqrt(max(0.0, self.squares - self.total**2 / self.deals) / (self.deals - 1) / self.deals)

    @property
    def interval(self) -> tuple[float, float] | None:
        """The margin's 95% confidence interval. It uses Student's t, because an interrupted run may have few deals."""
        if self.margin is None or self.error is None:
            return None
        reach = _student(self.deals - 1) * self.error
        return self.margin - reach, self.margin + reach


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t. Past 4 degrees of freedom, Fisher's series is within 0.2% of it."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    z = NormalDist().inv_cdf(0.975)
    terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384)
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
