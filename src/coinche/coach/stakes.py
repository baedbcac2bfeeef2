"""Why a few trick points cost so much: they decide the contract, or a capot."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from coinche.bots.card_bits import PLACES
from coinche.bots.expert.card_sets import Floats
from coinche.bots.expert.cards import card_of
from coinche.bots.expert.sampling import Sample
from coinche.bots.expert.straying import DOUBTS
from coinche.bots.expert.worth import Scale
from coinche.bots.extras import SWEEP, Extras, extras
from coinche.coach.evidence import picked
from coinche.coach.explanations import Explanation, percent
from coinche.game.actions import Action, Call, SilentCard
from coinche.game.cards import TRICK_POINTS, Card
from coinche.game.view import View
from coinche.solver.batch import card_values

_LAYOUTS = 32
_VALUES = np.array([*range(TRICK_POINTS + 1), SWEEP])


class Stake(NamedTuple):
    reason: Explanation
    share: float
    """The part of the cost that comes from this change of chance."""


def stakes(
    view: View, layouts: Sample, losses: Floats, chosen: Action, instead: Action, count: int = _LAYOUTS
) -> list[Stake]:
    """What a card does to the chance of the contract, and of a capot. `losses` are its costs in the layouts."""
    contract, scale = view.contract, Scale(view, for_match=False)
    assert contract is not None and view.trick is not None
    sizes = np.abs(losses)
    rows, chances = picked(layouts.weights, sizes + np.average(sizes, weights=layouts.weights), count)
    values = card_values(view.rules, contract, view.tricks, view.trick, layouts.held[rows])

    @cache
    def prizes(counted: Extras) -> tuple[Floats, Floats]:
        """The chance of each prize for each of the solver's values, and what the prize is worth to this side."""
        margins, made = scale.margins(contract, counted, 0)[_VALUES], scale.figures(contract, counted, 0)[_VALUES, 2]
        steps, turning = np.diff(margins), np.diff(made)
        likely = scale.figures(contract, counted, DOUBTS[len(view.tricks)])[:, 2]
        # A capot that was bid is the contract, and counts only as that.
        worth = np.array([steps @ turning, steps[-1] * (1 - turning[-1])])
        return np.column_stack([likely, np.arange(SWEEP + 1) == SWEEP]), worth

    def counted(action: Action, dealt: list[int]) -> Extras:
        said = extras(view, contract, dealt, declaring=action is Call.DECLARE or Call.DECLARE not in view.legal)
        return said.silenced(contract.takers is view.seat.team) if isinstance(action, SilentCard) else said

    cards = [card_of(chosen if each is Call.DECLARE else each) for each in (chosen, instead)]
    odds, swings, costs = np.zeros((2, 2)), np.zeros(2), np.zeros(2)
    for dealt, chance, solved in zip(layouts.dealt[rows].tolist(), chances / chances.sum(), values, strict=True):
        (first, worth), (second, worth_instead) = prizes(counted(chosen, dealt)), prizes(counted(instead, dealt))
        both = np.array([first[solved[PLACES[cards[0]]]], second[solved[PLACES[cards[1]]]]])
        # A contract may be out of reach without an announcement, and so be worth nothing.
        worth = np.where(worth != 0, worth, worth_instead)
        odds += chance * both
        swings = np.maximum(swings, np.abs(worth))
        costs += chance * worth * (both[1] - both[0])
    shares = np.clip(costs / max(np.average(losses[rows], weights=chances), 1e-9), 0, 1)
    codes = ("said_chance",) if cards[0] is cards[1] else ("contract_chance", "capot_chance")
    return [
        Stake(_worded(code, cards, float(swing), after.tolist()), float(share))
        for code, swing, after, share in zip(codes, swings, odds.T, shares, strict=False)
    ]


def _worded(code: str, cards: list[Card], swing: float, chances: list[float]) -> Explanation:
    # Rounding by fives must not hide the gap between the two chances.
    near = abs(chances[0] - chances[1]) < 0.075
    after, instead = (round(100 * each) if near else percent(each) for each in chances)
    known = {"card": cards[0], "better": cards[1], "points": 10 * round(swing / 10), "percent": after, "other": instead}
    return Explanation.drawing_on(code, known)
