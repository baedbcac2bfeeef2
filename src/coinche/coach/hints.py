"""The best few actions for a seat now, from its view alone."""

from __future__ import annotations

from dataclasses import dataclass

from coinche.bots import Reason, create
from coinche.bots.expert import SAMPLES
from coinche.bots.expert.candidates import candidates
from coinche.bots.expert.cards import explain_card, samples_for
from coinche.bots.reasons import because
from coinche.coach.weighing import appraise, options
from coinche.game.actions import Action, Call
from coinche.game.view import View

_SHOWN = 3
# Like the expert, a hint keeps to the usual action unless another is better by more than the noise.
_NOISE, _HABIT = 1.0, 0.5


@dataclass(frozen=True, slots=True)
class Suggestion:
    action: Action
    value: int
    """The side's expected score in this deal, less the other's."""
    error: int
    """The standard error of the difference between this value and the first suggestion's."""


@dataclass(frozen=True, slots=True)
class Hint:
    suggestions: tuple[Suggestion, ...]
    """The action advised, then the best of the others."""
    reason: Reason
    """The reason for the action advised, in a bot's words."""


def hint(view: View, samples: int = 2 * SAMPLES) -> Hint:
    """The hint for the seat on turn. The same view always gets the same hint."""
    usual = create("club").decide(view)
    if usual is None:
        raise ValueError("A hint is for the seat on turn")
    appraisal = appraise(view, options(view), samples_for(view, samples), "hint")
    best, means = appraisal.preferred(usual.action, _NOISE, _HABIT), appraisal.means()
    if view.phase == "auction":
        decision = next(each for each in (usual, *candidates(view)) if each.action is best)
    elif usual.action is Call.DECLARE:
        best, decision = Call.DECLARE, because(Call.DECLARE, "declare")
    else:
        decision = explain_card(appraisal, best, usual)
    ranked = sorted(means, key=lambda action: (action is not best, -means[action]))[:_SHOWN]
    suggestions = (Suggestion(each, round(means[each]), round(appraisal.gain(best, each)[1])) for each in ranked)
    return Hint(tuple(suggestions), decision.reason)
