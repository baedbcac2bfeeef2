"""The expert's choice of card."""

from __future__ import annotations

import numpy as np

from coinche.bots.club import Club
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.card_sets import PLACES, Floats, Ints
from coinche.bots.expert.extras import Extras, extras
from coinche.bots.expert.sampling import Sample, random_for, sample
from coinche.bots.expert.straying import DOUBTS
from coinche.bots.expert.worth import Scale
from coinche.bots.reasons import Decision, because
from coinche.game.actions import Action, Call, SilentCard
from coinche.game.cards import TRICK_POINTS, Card
from coinche.game.view import View
from coinche.solver.batch import card_values

_MORE_SAMPLES = (1, 2, 3)
"""What multiplies the samples in the first, second and later tricks. Each trick makes solving about 3 times cheaper."""
_CARD_POINT = 0.02
"""The score that a trick point is worth for its own sake. It decides between cards that would score the same."""
# Another card must beat the club player's by `_NOISE` standard errors and `_HABIT` points.
_NOISE = 1.0
_HABIT = 0.5


def choose_card(view: View, samples: int, seed: int) -> Decision:
    usual = Club().decide(view)
    assert usual is not None and view.contract is not None
    if len(view.legal) == 1:
        return usual
    layouts = sample(view, samples_for(view, samples), random_for(view, seed))
    points = _points(view, layouts)
    appraisal = _appraise(view, layouts, points, Scale(view, for_match=True), DOUBTS[len(view.tricks)])
    sign = 1 if view.contract.takers is view.seat.team else -1
    taken = np.minimum(points[:, [PLACES[card_of(action)] for action in appraisal.actions]], TRICK_POINTS)
    appraisal = appraisal._replace(values=appraisal.values + sign * _CARD_POINT * taken)
    return explain_card(appraisal, appraisal.preferred(usual.action, _NOISE, _HABIT), usual)


def explain_card(appraisal: Appraisal, best: Action, usual: Decision) -> Decision:
    if best is usual.action:
        return usual
    if card_of(best) is card_of(usual.action):
        return because(best, "sampled_silence" if isinstance(best, SilentCard) else "sampled_rebelote")
    gain, _ = appraisal.gain(best, over=usual.action)
    return because(best, "sampled_card", points=max(1, round(gain)), card=card_of(usual.action))


def samples_for(view: View, samples: int) -> int:
    """How many samples to take now, for no more than `samples` would cost in the first trick."""
    return samples * _MORE_SAMPLES[min(len(view.tricks), len(_MORE_SAMPLES) - 1)]


def appraise_cards(view: View, count: int, seed: int | str) -> Appraisal:
    """Every legal action, in points of this deal's score, whatever the match's totals."""
    return appraise_layouts(view, sample(view, count, random_for(view, seed)))


def appraise_layouts(view: View, layouts: Sample) -> Appraisal:
    """The same, in layouts that are already drawn."""
    return _appraise(view, layouts, _points(view, layouts), Scale(view, for_match=False), DOUBTS[len(view.tricks)])


def appraise_open(view: View, layout: Sample) -> Appraisal:
    """Every legal action, valued in one known layout with best play all round."""
    return _appraise(view, layout, _points(view, layout), Scale(view, for_match=False), doubt=0)


def card_of(action: Action) -> Card:
    return action.card if isinstance(action, SilentCard) else Card(action)


def _points(view: View, layouts: Sample) -> Ints:
    assert view.contract is not None and view.trick is not None
    return card_values(view.rules, view.contract, view.tricks, view.trick, layouts.held)


def _appraise(view: View, layouts: Sample, points: Ints, scale: Scale, doubt: float) -> Appraisal:
    """The cards come cheapest first, and a spoken rebelote before a silent one, as a person picks among equals."""
    contract = view.contract
    assert contract is not None
    ranking, taking = view.rules.ranking(contract.bid.strain), contract.takers is view.seat.team
    cards: list[Action] = [action for action in view.legal if action is not Call.DECLARE]
    cards.sort(key=lambda action: (ranking.points[card_of(action)], ranking.strength[card_of(action)]))

    def values(declaring: bool) -> Floats:
        alike: dict[Extras, list[int]] = {}
        for row, dealt in enumerate(layouts.dealt.tolist()):
            alike.setdefault(extras(view, contract, dealt, declaring), []).append(row)
        table = np.empty((len(points), len(cards)))
        for counted, rows in alike.items():
            for column, action in enumerate(cards):
                scored = counted.silenced(taking) if isinstance(action, SilentCard) else counted
                table[rows, column] = scale.margins(contract, scored, doubt)[points[rows, PLACES[card_of(action)]]]
        return table

    declared = values(declaring=True)
    if Call.DECLARE not in view.legal:
        return Appraisal(tuple(cards), declared, layouts.weights)
    then_best = declared[:, np.argmax(layouts.weights @ declared)]
    return Appraisal((Call.DECLARE, *cards), np.column_stack([then_best, values(declaring=False)]), layouts.weights)
