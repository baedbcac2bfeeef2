"""How contracts would fare if they were played, from one seat's view of the calls."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from coinche.bots.expert.card_sets import Floats, Ints
from coinche.bots.expert.outcomes import as_played, solve_contract
from coinche.bots.expert.sampling import Sample, random_for, sample
from coinche.bots.expert.straying import doubt_before_play
from coinche.bots.expert.worth import Scale
from coinche.bots.extras import Extras, extras
from coinche.coach.explanations import percent
from coinche.game.contract import Contract
from coinche.game.view import View


class Forecast(NamedTuple):
    score: float
    """The takers' score, on average."""
    against: float
    """The defenders' score, on average."""
    chance: float

    @property
    def percent(self) -> int:
        return percent(self.chance)


class Forecasts:
    """The forecast of any contract. All are judged on the same deals, and those that play alike are solved once."""

    def __init__(self, view: View, samples: int, seed: int | str) -> None:
        self._view, self._samples, self._seed = view, samples, seed
        self._scale = Scale(view, for_match=False)
        self._solved: dict[Contract, tuple[Ints, list[Extras]]] = {}

    @cached_property
    def _layouts(self) -> Sample:
        return sample(self._view, self._samples, random_for(self._view, f"contracts {self._seed}"))

    def of(self, contract: Contract) -> Forecast:
        view = self._view
        dealt = self._layouts.taken_by(view.seat, contract.taker)
        # In Belote it matters which partner took, since the turned card goes to that one.
        played = contract if view.turned else as_played(contract)
        if played not in self._solved:
            self._solved[played] = (
                solve_contract(view, played, dealt),
                [extras(view, played, h) for h in dealt.tolist()],
            )
        values, counted = self._solved[played]
        doubt = doubt_before_play(values)
        figures: dict[Extras, Floats] = {each: self._scale.figures(contract, each, doubt) for each in set(counted)}
        rows = [figures[each][value] for each, value in zip(counted, values, strict=True)]
        return Forecast(*np.average(rows, axis=0, weights=self._layouts.weights).tolist())
