"""The best few actions for a seat now, from its view alone."""

from __future__ import annotations

from coinche.bots import Decision, create, takes
from coinche.bots.candidates import candidates
from coinche.bots.expert import SAMPLES, manners
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.cards import pick_card, samples_for
from coinche.bots.expert.worth import Scale
from coinche.coach.accounts import Account, account
from coinche.coach.suggestions import SHOWN, Hint, Suggestion
from coinche.coach.verdicts import is_clear
from coinche.coach.weighing import appraise, options
from coinche.game.actions import Bid, Call
from coinche.game.view import View

_MORE_FOR_A_TAKE = 2
"""A take rests on three cards not yet dealt, so its value varies more than a bid's."""
# Like the expert, a hint keeps to the usual action unless another is better by more than the noise.
_NOISE, _HABIT = 1.0, 0.5


def hint(view: View, samples: int = 2 * SAMPLES) -> Hint:
    """The hint for the seat on turn. The same view always gets the same hint."""
    usual = usual_decision(view)
    if view.turned and view.phase == "auction":
        samples *= _MORE_FOR_A_TAKE
    weighed = appraise(view, options(view), samples_for(view, samples), "hint")
    appraisal = weighed.both_ways(view)
    (best, reason), means = advised(view, appraisal, usual), appraisal.means()
    ranked = sorted(means, key=lambda action: (action is not best, -means[action]))[:SHOWN]
    suggestions = (Suggestion(each, round(means[each]), round(appraisal.gain(best, each)[1])) for each in ranked)
    worse = next((each for each in ranked if is_clear(*weighed.appraisal.gain(best, each))), None)
    why = account(view, weighed, worse, best, closely=False) if worse and view.phase == "play" else Account()
    return Hint(tuple(suggestions), reason, why.reason, why.principle)


def usual_decision(view: View) -> Decision:
    """What a club player would do."""
    usual = create("club").decide(view)
    if usual is None:
        raise ValueError("A hint is for the seat on turn")
    return usual


def advised(view: View, appraisal: Appraisal, usual: Decision) -> Decision:
    """The action to advise among those appraised, with its reason."""
    if view.phase == "play":
        return usual if usual.action is Call.DECLARE else pick_card(view, appraisal, usual)
    leanings = manners.prices(view, Scale(view, for_match=False))
    best = appraisal.leaning(leanings).preferred(usual.action, _NOISE, _HABIT)
    if best is usual.action:
        return usual
    if view.turned and isinstance(best, Bid):
        return takes.take((*view.hand, view.turned), best, view.rules)
    return next(each for each in candidates(view) if each.action is best)
