"""One action, judged twice: on what its player could know, and with all hands open."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

import numpy as np

from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.card_sets import bits_of
from coinche.bots.expert.cards import appraise_open
from coinche.bots.expert.sampling import Sample
from coinche.coach.call_faults import call_fault
from coinche.coach.card_faults import card_fault
from coinche.coach.explanations import Explanation
from coinche.coach.prospects import Line, line_from
from coinche.coach.take_faults import take_fault
from coinche.coach.weighing import weigh
from coinche.game.actions import Action, Call, Move
from coinche.game.agreements import USUAL, Agreements
from coinche.game.deal import Deal
from coinche.game.seats import SEATS
from coinche.game.view import View

Verdict = Literal["sound", "inaccuracy", "mistake", "bad_luck"]

CARD_MISTAKE = 15
CALL_MISTAKE = 25
"""A call must lose more than a card to be a mistake, since its value also rests on a guess at the later bidding."""
_INACCURACY = 5
_CLEAR = 2
"""The standard errors by which a loss must stand out from the noise."""


@dataclass(frozen=True, slots=True)
class Judgement:
    """The verdict on one action. Its costs are in score: the side's own, less the other's."""

    verdict: Verdict
    cost: float
    """What the action lost against the best one, on what the player could know."""
    error: float
    """The standard error of `cost`."""
    better: Action | None
    """The best action, given only for a mistake or an inaccuracy."""
    reason: Explanation | None
    open_cost: int | None
    """What a card lost against `open_best`, with all hands open. It is None for any other action."""
    open_best: Action | None
    principle: str | None = None
    explained: float | None = None
    """The share of the cost that `reason` accounts for."""
    stakes: Explanation | None = None
    """How the card changed the contract's chance, where that is what made it costly."""
    remark: Explanation | None = None
    """What the conventions have to say of the action."""
    luck: Explanation | None = None
    line: Line | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(replace(self, line=None)) | {"line": self.line and self.line.to_json()}


def judge(deal: Deal, move: Move, seed: int = 0, held: int = 0, agreements: Agreements = USUAL) -> Judgement | None:
    """The judgement of a move made in `deal`, or None if the player had no choice. `held` is from earlier litiges."""
    seat, action = move
    view = deal.view(seat, held=held).under(agreements)
    if len(view.legal) == 1 and deal.turn is seat:
        return None
    line = CARD_MISTAKE if deal.play else CALL_MISTAKE
    appraisal = weigh(view, action, line, seed)
    best = appraisal.best()
    cost, error = appraisal.gain(best, over=action)
    opened = _open_handed(deal, view) if deal.play and action is not Call.DECLARE else None
    open_cost = round(opened.gain(opened.best(), over=action)[0]) if opened else None
    open_best = opened.best() if opened and open_cost else None
    if cost < max(_INACCURACY, _CLEAR * error):
        verdict: Verdict = "bad_luck" if open_cost else "sound"
        return Judgement(verdict, round(cost, 1), round(error, 1), None, None, open_cost, open_best)
    verdict = "mistake" if cost >= line else "inaccuracy"
    reason = _fault(view, action, best, seed)
    shown = line_from(deal, best, round(opened.gain(best, action)[0])) if opened and best is not Call.DECLARE else None
    return Judgement(verdict, round(cost, 1), round(error, 1), best, reason, open_cost, open_best, line=shown)


def _fault(view: View, action: Action, best: Action, seed: int) -> Explanation | None:
    if view.phase == "play":
        return card_fault(view, action, best)
    return (take_fault if view.turned else call_fault)(view, action, best, seed)


def _open_handed(deal: Deal, view: View) -> Appraisal:
    assert deal.play is not None
    left, dealt = (
        np.array([[bits_of(hands[seat]) for seat in SEATS]]) for hands in (deal.play.hands, deal.whole_hands)
    )
    return appraise_open(view, Sample(left, dealt, np.ones(1)))
