"""A mistake made into a puzzle, where one action is clearly best on what its player could know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coinche.bots.expert.appraisal import Appraisal
from coinche.coach.weighing import appraise, options
from coinche.game.actions import Action, Call, SilentCard
from coinche.game.cards import PACK, Card
from coinche.game.view import View

_SAMPLES = 160
_SEEDS = ("puzzle 1", "puzzle 2")
_LEAD, _ERRORS = 5, 3
"""The answer must lead every other choice by this many points, plus this many standard errors."""
_ALIKE = 3
"""Cards that touch count as one, unless one of them scores this many points more."""


class Puzzle(NamedTuple):
    choices: list[Action]
    """Any legal card, or the calls that the coach weighs."""
    answers: list[Action]
    """The best action, then the cards that are equivalent to it."""


def pose(view: View, chosen: Action, better: Action) -> Puzzle | None:
    """The puzzle in a mistake, if `better` stands clear of all else in two fresh samples of deals."""
    # A forgotten announcement or rebelote is a slip, and leaves nothing to work out.
    if Call.DECLARE in view.legal or isinstance(chosen, SilentCard) or isinstance(better, SilentCard):
        return None
    choices: list[Action] = [each for each in options(view, [chosen]) if not isinstance(each, SilentCard)]
    answers = None
    for seed in _SEEDS:
        for appraisal in appraisals(view, choices, seed):
            answers = answers or _equivalents(view, appraisal, better)
            if chosen in answers or not _stands_clear(appraisal, answers):
                return None
    return Puzzle(choices, answers) if answers else None


def appraisals(view: View, choices: Sequence[Action], seed: str) -> Iterator[Appraisal]:
    """Open-hand play never has to guess, so cards are then valued again with the hands hidden."""
    weighed = appraise(view, choices, _SAMPLES, seed)
    yield weighed.appraisal
    if view.phase == "play":
        yield weighed.both_ways(view)


def _stands_clear(appraisal: Appraisal, answers: Sequence[Action]) -> bool:
    leads = (appraisal.gain(answers[0], over=each) for each in appraisal.actions if each not in answers)
    return all(lead >= _LEAD + _ERRORS * error for lead, error in leads)


def _equivalents(view: View, appraisal: Appraisal, best: Action) -> list[Action]:
    if not isinstance(best, Card):
        return [best]
    touching = [each for each in appraisal.actions if isinstance(each, Card) and _touch(view, each, best)]
    return [best, *(each for each in touching if abs(appraisal.gain(best, over=each)[0]) <= _ALIKE)]


def _touch(view: View, first: Card, second: Card) -> bool:
    """Whether two cards of a suit have none between them that is in another hand or in this trick."""
    if first is second or first.suit is not second.suit:
        return False
    assert view.contract is not None
    strength = view.rules.ranking(view.contract.bid.strain).strength
    low, high = sorted((strength[first], strength[second]))
    harmless = {*view.hand, *(card for trick in view.tricks for card in trick.cards)}
    return all(card in harmless for card in PACK if card.suit is first.suit and low < strength[card] < high)
