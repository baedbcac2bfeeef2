"""The expert's choice of card."""

from __future__ import annotations

import numpy as np

from coinche.bots.card_bits import PLACES
from coinche.bots.club import Club
from coinche.bots.conventions import signals
from coinche.bots.expert import playouts
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.card_sets import Floats, Ints
from coinche.bots.expert.layouts import by_extras
from coinche.bots.expert.sampling import Sample, random_for, sample
from coinche.bots.expert.straying import DOUBTS
from coinche.bots.expert.worth import Scale
from coinche.bots.prices import card_prices
from coinche.bots.reasons import Decision, because
from coinche.game.actions import CAPOT, Action, Call, SilentCard
from coinche.game.cards import TRICK_POINTS, Card
from coinche.game.view import View
from coinche.solver.batch import card_values

_MORE_SAMPLES = (1, 2, 3)
"""What multiplies the samples in the first, second and later tricks. Each trick makes solving about 3 times cheaper."""
_CARD_POINT = 0.02
"""The score that a trick point is worth for its own sake. It decides between cards that would score the same."""
_PLAYED_OUT = 0.65
"""The share of a card's value that comes from play-outs, and not from the solver."""
# Another card must beat the club player's by `_NOISE` standard errors and `_HABIT` points.
_NOISE = 0.6
_HABIT = 0.5
_CONVENTIONAL_NOISE = 1.5
"""In place of `_NOISE`, where the club player's card is a call or the answer to one."""


def choose_card(view: View, samples: int, seed: int) -> Decision:
    usual = Club().decide(view)
    assert usual is not None and view.contract is not None
    if len(view.legal) == 1:
        return usual
    layouts = sample(view, samples_for(view, samples), random_for(view, seed))
    points, scale = _points(view, layouts), Scale(view, for_match=True)
    appraisal = with_playouts(view, layouts, _appraise(view, layouts, points, scale, DOUBTS[len(view.tricks)]), scale)
    sign = 1 if view.contract.takers is view.seat.team else -1
    taken = np.minimum(points[:, [PLACES[card_of(action)] for action in appraisal.actions]], TRICK_POINTS)
    return pick_card(view, appraisal._replace(values=appraisal.values + sign * _CARD_POINT * taken), usual)


def with_playouts(view: View, layouts: Sample, solved: Appraisal, scale: Scale) -> Appraisal:
    """A solved appraisal, blended with play-outs of the same layouts. Each makes up for the other's errors."""
    assert view.contract is not None
    # A play-out is for points, and a capot or générale is not. In the first trick it costs most and gains nothing.
    if view.contract.bid.height >= CAPOT or not view.tricks:
        return solved
    cards = [each for each in view.legal if isinstance(each, Card)]
    points = playouts.after_cards(view, layouts.held, cards)
    played = _appraise(view, layouts, points, scale, DOUBTS[len(view.tricks)]).only(solved.actions)
    return solved._replace(values=(1 - _PLAYED_OUT) * solved.values + _PLAYED_OUT * played.values)


def pick_card(view: View, appraisal: Appraisal, usual: Decision) -> Decision:
    """The club player's card or a conventional one, unless another is clearly better."""
    leanings = card_prices(view)
    noise = _CONVENTIONAL_NOISE if leanings.get(usual.action, 0) > 0 else _NOISE
    best = appraisal.leaning(leanings).preferred(usual.action, noise, _HABIT)
    return _explained(view, appraisal, best, usual)


def _explained(view: View, appraisal: Appraisal, best: Action, usual: Decision) -> Decision:
    if best is usual.action:
        return usual
    if isinstance(best, Card) and (signal := signals.explained(view, best)):
        return signal
    if card_of(best) is card_of(usual.action):
        return because(best, "sampled_silence" if isinstance(best, SilentCard) else "sampled_rebelote")
    gain, _ = appraisal.gain(best, over=usual.action)
    return because(best, "sampled_card", points=max(1, round(gain)), card=card_of(usual.action))


def samples_for(view: View, samples: int) -> int:
    """How many samples to take now, for no more than `samples` would cost in the first trick."""
    return samples * _MORE_SAMPLES[min(len(view.tricks), len(_MORE_SAMPLES) - 1)]


def appraise_layouts(view: View, layouts: Sample) -> Appraisal:
    """Every legal action with open hands, in points of this deal's score, whatever the match's totals."""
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
        table = np.empty((len(points), len(cards)))
        for counted, rows in by_extras(view, contract, layouts.dealt, declaring):
            for column, action in enumerate(cards):
                scored = counted.silenced(taking) if isinstance(action, SilentCard) else counted
                table[rows, column] = scale.margins(contract, scored, doubt)[points[rows, PLACES[card_of(action)]]]
        return table

    declared = values(declaring=True)
    if Call.DECLARE not in view.legal:
        return Appraisal(tuple(cards), declared, layouts.weights)
    then_best = declared[:, np.argmax(layouts.weights @ declared)]
    return Appraisal((Call.DECLARE, *cards), np.column_stack([then_best, values(declaring=False)]), layouts.weights)
