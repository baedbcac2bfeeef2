"""Some actions, each valued in the same sampled deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coinche.bots.expert.card_sets import Floats
from coinche.game.actions import Action


class Appraisal(NamedTuple):
    actions: tuple[Action, ...]
    values: Floats
    """[layout, action]: the side's score less the other's."""
    weights: Floats
    """[layout]: each layout's weight, as in a `Sample`."""
    contracts: NDArray[np.object_] | None = None
    """[layout, action]: the contract that a call ends in, or None if nobody plays. The coach's reasons come from it."""

    def means(self) -> dict[Action, float]:
        return dict(zip(self.actions, (self.weights @ self.values / self.weights.sum()).tolist(), strict=True))

    def best(self) -> Action:
        return self.actions[int(np.argmax(self.weights @ self.values))]

    def gain(self, action: Action, over: Action) -> tuple[float, float]:
        """The mean difference between two actions, and its standard error."""
        weights = self.weights / self.weights.sum()
        differences = self.values[:, self.actions.index(action)] - self.values[:, self.actions.index(over)]
        mean = float(weights @ differences)
        return mean, float(np.sqrt(weights @ (differences - mean) ** 2 / self.weights.sum()))

    def plus(self, other: Appraisal) -> Appraisal:
        """This appraisal with more deals, in which the same actions were valued."""
        values, weights = np.vstack([self.values, other.values]), np.hstack([self.weights, other.weights])
        if self.contracts is None or other.contracts is None:
            return Appraisal(self.actions, values, weights)
        return Appraisal(self.actions, values, weights, np.vstack([self.contracts, other.contracts]))

    def leaning(self, points: Mapping[Action, float]) -> Appraisal:
        """This appraisal with some actions worth so many points more in every deal."""
        return self._replace(values=self.values + [points.get(action, 0) for action in self.actions])

    def contenders(self, errors: float) -> Appraisal:
        """This appraisal without the actions that are more than so many standard errors behind the best."""
        best = self.best()
        gaps = (self.gain(best, over=action) for action in self.actions)
        return self.only([each for each, (gap, error) in zip(self.actions, gaps, strict=True) if gap <= errors * error])

    def only(self, actions: Sequence[Action]) -> Appraisal:
        columns = [self.actions.index(each) for each in actions]
        contracts = None if self.contracts is None else self.contracts[:, columns]
        return Appraisal(tuple(actions), self.values[:, columns], self.weights, contracts)

    def preferred(self, usual: Action, errors: float, margin: float) -> Action:
        """The usual action, unless another beats it by this margin and so many standard errors.

        Of equally good actions, the first is chosen. The margin keeps sampling noise from leading to an action that
        would surprise partner.
        """

        def sure_gain(action: Action) -> float:
            gain, error = self.gain(action, over=usual)
            return margin if action is usual else round(gain - errors * error, 6)

        return max(self.actions, key=sure_gain) if usual in self.actions else self.best()
