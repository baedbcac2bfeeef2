"""What an open-hand result is worth at a real table: in score, under the rules in force, to players who err."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from coinche.bots.expert.card_sets import Floats, product
from coinche.bots.expert.straying import endings, outcomes
from coinche.bots.extras import NO_TRICK, SWEEP, Extras, scored
from coinche.game.actions import GENERALE, Bid
from coinche.game.cards import Strain
from coinche.game.contract import Contract
from coinche.game.rules import Rules
from coinche.game.seats import Seat, Team
from coinche.game.view import View

_MATCH = 500.0
"""What winning the match is worth, in points of score."""
_NEAR_THE_END = 250.0


class Scale:
    """Turns the solver's values into what the viewer's side can expect. Each array is indexed by that value."""

    def __init__(self, view: View, for_match: bool) -> None:
        # In a match of so many deals every point counts alike, and there is no target to reach.
        self._view, self._for_match = view, for_match and not view.rules.deals
        # The auction scores tens of contracts, so it counts points by fives. That error is small beside the doubt.
        # A take scores few, and has to tell a litige from the points on either side of it.
        self._step = 5 if view.phase == "auction" and not view.turned else 1
        self._within_reach = self._reach()
        self._known: dict[tuple[Contract, Extras, float], Floats] = {}

    def margins(self, contract: Contract, counted: Extras, doubt: float) -> Floats:
        """Our score less theirs, with any held points won, or for a match how we then stand in it."""
        if (contract, counted, doubt) not in self._known:
            view, side = self._view, self._view.seat.team
            takers, defenders, made, failed = self._scores(contract, counted)
            # What a litige holds is as likely to go to either side later, so it counts for neither.
            takers, defenders = takers + view.held * made, defenders + view.held * failed
            ours, theirs = (takers, defenders) if contract.takers is side else (defenders, takers)
            margins = self._valued(ours, theirs, self._swept_by() * (1 if contract.takers is side else -1))
            self._known[contract, counted, doubt] = product(self._endings(contract, doubt), margins)
        return self._known[contract, counted, doubt]

    def passed_out(self) -> float:
        """What `margins` would give for a deal that nobody plays."""
        return float(self._valued(np.zeros(1), np.zeros(1), np.zeros(1))[0])

    def figures(self, contract: Contract, counted: Extras, doubt: float) -> Floats:
        """[value]: the takers' score, the defenders', and the chance that the contract is made."""
        return product(self._endings(contract, doubt), self._scores(contract, counted)[:3].T)

    def _valued(self, ours: Floats, theirs: Floats, swept_by: Floats) -> Floats:
        """The worth of these scores. `swept_by` is 1 where our side won every trick, and -1 where theirs did."""
        if not self._for_match:
            return ours - theirs
        rules, totals, side = self._view.rules, self._view.totals, self._view.seat.team
        ours, theirs = totals[side] + ours, totals[side.other] + theirs
        return _standing(rules.target, ours, theirs, rules.win_needs_trick & (swept_by * (ours - theirs) < 0))

    def _swept_by(self) -> Floats:
        """[outcome]: 1 where the takers won every trick, and -1 where the defenders did."""
        reached = np.array(outcomes(self._step))[self._within_reach]
        swept_by: Floats = 1.0 * (reached == SWEEP) - (reached == NO_TRICK)
        return swept_by

    def _endings(self, contract: Contract, doubt: float) -> Floats:
        return endings(self._step, doubt, contract.bid.height == GENERALE)

    def _scores(self, contract: Contract, counted: Extras) -> Floats:
        # Seat and strain change no score, so one table serves them all.
        plain = contract._replace(taker=Seat.S, bid=Bid.of(contract.bid.height, Strain.HEARTS))
        return _scores(self._view.rules, plain, counted, self._step)[:, self._within_reach]

    def _reach(self) -> list[int]:
        """For each outcome, the index of the nearest outcome that the tricks so far still allow."""
        view, count = self._view, len(outcomes(self._step))
        low, high = 0, count - 1
        for trick in view.tricks:
            assert view.contract is not None and trick.winner is not None
            points = sum(view.rules.ranking(view.contract.bid.strain).points[card] for card in trick.cards)
            if trick.winner.team is view.contract.takers:
                low = max(low, 1) + points
            else:
                high = min(high, count - 2) - points
            if view.contract.bid.height == GENERALE and trick.winner is not view.contract.taker:
                high = min(high, count - 2)
        reach = [min(max(place, low), high) for place in range(count)]
        if self._step == 1 and _swept_takers_pay(view.rules):
            # The solver gives 0 for no trick and for tricks worth nothing. The first is far likelier.
            reach[1] = reach[0]
        return reach


def _swept_takers_pay(rules: Rules) -> bool:
    """Whether takers who win no trick can lose more than the contract."""
    return rules.unbid_capot == "both" or rules.win_needs_trick


@lru_cache(maxsize=4096)
def _scores(rules: Rules, contract: Contract, counted: Extras, step: int) -> Floats:
    """[figure, outcome]: the takers' score, the defenders', 1 if made, and 1 if failed. A litige is neither."""
    rows = []
    for outcome in outcomes(step):
        result = scored(rules, contract, counted, outcome)
        rows.append((*result.scores.values(), result.made, result.winner is Team.EW))
    return np.array(rows, dtype=np.float64).T


def _standing(target: int, ours: Floats, theirs: Floats, goes_on: NDArray[np.bool]) -> Floats:
    """The lead, in which points past the target count for nothing, and the prospect of winning as the end nears.

    The match `goes_on` past its target where the side ahead needed a trick to win it, and took none.
    """
    left = np.maximum(0, target - np.maximum(ours, theirs))
    lead = np.where((left == 0) & ~goes_on, np.sign(ours - theirs), 0.8 * np.tanh((ours - theirs) / _NEAR_THE_END))
    prospects = lead * np.exp(-left / _NEAR_THE_END)
    standing: Floats = np.minimum(ours, target) - np.minimum(theirs, target) + _MATCH * prospects
    return standing
