"""One action, judged twice: on what its player could know, and with all hands open."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

import numpy as np

from coinche.bots import create
from coinche.bots.expert import manners
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.cards import appraise_open
from coinche.bots.expert.sampling import Sample
from coinche.bots.expert.worth import Scale
from coinche.coach.accounts import account
from coinche.coach.evidence import Mechanism
from coinche.coach.explanations import Explanation, percent
from coinche.coach.prospects import Line, layout_of, line_from
from coinche.coach.remarks import keeps_convention, remark
from coinche.coach.weighing import CLEAR, Weighed, weigh
from coinche.game.actions import Action, Call, Move
from coinche.game.agreements import USUAL, Agreements
from coinche.game.deal import Deal
from coinche.game.view import View

Verdict = Literal["sound", "inaccuracy", "mistake", "bad_luck"]

CARD_MISTAKE = 15
CALL_MISTAKE = 25
"""A call must lose more than a card to be a mistake, since its value also rests on a guess at the later bidding."""
_INACCURACY = 5
_USUAL = 5
"""What a customary action may lose beyond the noise."""
_LEVEL = 0.5


@dataclass(frozen=True, slots=True)
class Judgement:
    """The verdict on one action. Its costs are in score: the side's own, less the other's."""

    verdict: Verdict
    cost: float
    """What the action lost against the best one, on what the player could know."""
    error: float
    """The standard error of `cost`."""
    open_cost: int | None
    """What a card lost against `open_best`, with all hands open. It is None for any other action."""
    open_best: Action | None
    remark: Explanation | None
    luck: Explanation | None = None
    better: Action | None = None
    """The best action. It and all that follows are only for a mistake or an inaccuracy."""
    line: Line | None = None
    # The rest are an `Account`'s.
    reason: Explanation | None = None
    principle: str | None = None
    explained: float | None = None
    also: Explanation | None = None
    stakes: Explanation | None = None
    grounds: tuple[Mechanism, ...] = ()

    def to_json(self) -> dict[str, Any]:
        fields = asdict(replace(self, line=None)) | {"line": self.line and self.line.to_json()}
        del fields["grounds"]
        return fields


def judge(deal: Deal, move: Move, seed: int = 0, held: int = 0, agreements: Agreements = USUAL) -> Judgement | None:
    """The judgement of a move made in `deal`, or None if the player had no choice. `held` is from earlier litiges."""
    seat, action = move
    view = deal.view(seat, held=held).under(agreements)
    if len(view.legal) == 1 and deal.turn is seat:
        return None
    limit, usual = CARD_MISTAKE if deal.play else CALL_MISTAKE, create("club").choose(view)
    weighed = weigh(view, action, limit, seed, usual=action is usual)
    best = _best(view, weighed.appraisal, action, usual)
    cost, error = weighed.appraisal.gain(best, over=action)
    opened = _open_handed(deal, view) if deal.play and action is not Call.DECLARE else None
    open_cost = round(opened.gain(opened.best(), over=action)[0]) if opened else None
    open_best = opened.best() if opened and open_cost else None
    said = remark(view, action, weighed.appraisal)
    sound = Judgement("sound", round(cost, 1), round(error, 1), open_cost, open_best, said)
    clear = is_clear(cost, error, _USUAL * (action is usual or keeps_convention(view, action)))
    # Open-hand play never has to guess, so it can prefer a card that does no better at a real table.
    if clear and deal.play:
        clear = weighed.both_ways(view).gain(best, over=action)[0] >= _INACCURACY
    # A call's value is noisy. Where the club player's call also comes out best, less proof is needed.
    if not (clear or (best is usual and not deal.play and cost >= max(_INACCURACY, error))):
        return replace(sound, verdict="bad_luck", luck=_luck(weighed, action, open_best)) if open_best else sound
    line = None
    if opened and best is not Call.DECLARE:
        line = line_from(deal, agreements, best, round(opened.gain(best, over=action)[0]))
    grave = clear and cost >= limit
    why = account(view, weighed, action, best, seed, closely=grave)
    return replace(sound, verdict="mistake" if grave else "inaccuracy", better=best, line=line, **why._asdict())


def is_clear(cost: float, error: float, allowance: float = 0) -> bool:
    """Whether a loss is large enough to mention, and stands out from the noise by this allowance."""
    return cost >= max(_INACCURACY, CLEAR * error + allowance)


def _best(view: View, appraisal: Appraisal, chosen: Action, usual: Action | None) -> Action:
    """The best action that scores more than the one chosen, at the prices that the expert puts on the conventions.

    Where the club player's is within a standard error of it, that one is the better lesson.
    """
    means = appraisal.means()
    rivals = [action for action, mean in means.items() if mean > means[chosen] + _LEVEL]
    priced = appraisal.only([chosen, *rivals]).leaning(manners.prices(view, Scale(view, for_match=False)))
    return priced.preferred(usual, 1, _LEVEL) if usual and usual in rivals else priced.best()


def _luck(weighed: Weighed, played: Action, open_best: Action) -> Explanation:
    losses, weights = weighed.losses(played, open_best), weighed.appraisal.weights
    better, worse = (percent(float(np.average(sign * losses >= 1, weights=weights))) for sign in (1, -1))
    # The real deal is one in which it does better, even if no sampled one was.
    better = max(1, better)
    if worse := min(worse, 100 - better):
        return Explanation.of("luck", better=open_best, percent=better, other=worse)
    return Explanation.of("luck_slight", better=open_best, percent=better)


def _open_handed(deal: Deal, view: View) -> Appraisal:
    assert deal.play is not None
    left, dealt = (np.array([layout_of(hands)]) for hands in (deal.play.hands, deal.whole_hands))
    return appraise_open(view, Sample(left, dealt, np.ones(1)))
