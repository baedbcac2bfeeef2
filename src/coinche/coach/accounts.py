"""Why an action cost what it did: the reason that accounts for most of the loss over the sampled deals."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from coinche.bots.expert.cards import card_of
from coinche.coach import card_mechanisms
from coinche.coach.call_faults import call_fault
from coinche.coach.call_mechanisms import MISSED, call_evidence
from coinche.coach.card_faults import card_faults, undeclared
from coinche.coach.card_mechanisms import card_evidence
from coinche.coach.evidence import Evidence, Fault, Mechanism
from coinche.coach.explanations import Explanation, odds
from coinche.coach.principles import BY_CODE, OVERREACHING, call_principle, card_principle
from coinche.coach.stakes import stakes
from coinche.coach.take_faults import take_fault
from coinche.coach.weighing import Weighed
from coinche.game.actions import GENERALE, Action, Call, SilentCard
from coinche.game.cards import Card
from coinche.game.view import View

_GLANCE, _CLOSER_LOOK = 12, 32
"""The layouts that are played out. The few are enough if one mechanism is plainly at work in them."""
_PLAIN = 0.85
_ENOUGH = 0.8
"""Past this share of the cost, a reason gains more by being precise than by explaining more."""
_PRECISION = 0.2
"""The share of the cost that the most precise reason may give up to the vaguest."""
_ALONE = 0.7
"""A reason with less than this share is given a second, if that adds `_WORTH_SAYING`."""
_WORTH_SAYING = 0.15
_HIGH_STAKES = 0.45
"""The share of the cost from which a change of chance is mentioned."""


class Account(NamedTuple):
    reason: Explanation | None = None
    principle: str | None = None
    explained: float | None = None
    """The share of the cost that `reason` and `also` account for."""
    also: Explanation | None = None
    """What goes wrong in other deals, where `reason` leaves much unsaid."""
    stakes: Explanation | None = None
    """The chance of the contract or of a capot, where that is what made the action costly."""
    grounds: tuple[Mechanism, ...] = ()
    """What `explained` measures."""


def account(
    view: View, weighed: Weighed, chosen: Action, better: Action, seed: int = 0, closely: bool = True
) -> Account:
    """Unless `closely`, a card's reason comes from a glance, and a call's has no forecast."""
    if view.phase == "auction":
        return _of_call(view, weighed, chosen, better, seed, closely)
    if chosen is Call.DECLARE:
        return Account()
    assert weighed.layouts is not None
    stake = max(
        stakes(view, weighed.layouts, weighed.losses(chosen, better), chosen, better), key=lambda each: each.share
    )
    if better is Call.DECLARE:
        found = _plain(undeclared(view), lost_by_silence(weighed, chosen))
    elif card_of(chosen) is card_of(better):
        found = _plain(Explanation.of("rebelote_kept" if isinstance(chosen, SilentCard) else "rebelote_said"), 1)
    else:
        found = _of_card(view, weighed, chosen, better, closely)
    if stake.share < _HIGH_STAKES:
        return found
    return found._replace(stakes=stake.reason) if found.reason else _plain(stake.reason, stake.share)


def _plain(reason: Explanation, share: float) -> Account:
    return Account(reason, BY_CODE[reason.code], round(share, 2))


def lost_by_silence(weighed: Weighed, chosen: Action) -> float:
    """The share of the cost that the best card, played without declaring, would have had too."""
    means = weighed.appraisal.means()
    declaring = means.pop(Call.DECLARE)
    return (declaring - max(means.values())) / (declaring - means[chosen])


def _of_card(view: View, weighed: Weighed, chosen: Action, instead: Action, closely: bool) -> Account:
    assert view.contract is not None and weighed.layouts is not None
    card, better, losses = card_of(chosen), card_of(instead), weighed.losses(chosen, instead)
    facts = card_faults(view, card, better)
    if view.contract.bid.height == GENERALE:
        # A générale has no points to follow: it is made or it is not.
        return next((_plain(each.reason, 1) for each in facts if each.reason.code == "took_generale"), Account())
    evidence = card_evidence(view, weighed.layouts, losses, card, better, _GLANCE)
    if closely and max(evidence.shares().values(), default=0) < _PLAIN:
        evidence = card_evidence(view, weighed.layouts, losses, card, better, _CLOSER_LOOK)

    def worded(mechanism: Mechanism) -> Explanation:
        return card_mechanisms.worded(view, mechanism, evidence.chance(mechanism), card, better)

    found = _best(evidence, facts, lambda each: _card_order(view, each, card, better), worded)
    if found.reason and not found.principle:
        return found._replace(principle=card_principle(view, found.grounds[0], card, better))
    return found


def _card_order(view: View, mechanism: Mechanism, card: Card, better: Card) -> tuple[bool, int, bool]:
    """The most precise first. What befalls a small card that is neither of the two is mostly a side effect."""
    assert view.contract is not None
    target, points = mechanism.target, view.rules.ranking(view.contract.bid.strain).points
    aside = target not in (card, better)
    minor = aside and target is not None and points[target] < card_mechanisms.HIGH
    return minor, card_mechanisms.CODES.index(mechanism.code), aside


def _of_call(view: View, weighed: Weighed, said: Action, better: Action, seed: int, closely: bool) -> Account:
    evidence = call_evidence(weighed.appraisal, view.seat.team, said, better)
    fault = (take_fault if view.turned else call_fault)(view, said, better, seed) if closely else None

    def worded(mechanism: Mechanism) -> Explanation:
        return Explanation.of(mechanism.code, **odds(evidence.chance(mechanism)))

    def vagueness(mechanism: Mechanism) -> tuple[bool, bool]:
        """A pass is better explained by what it missed than by where partner then went."""
        return said is Call.PASS and mechanism.code in OVERREACHING, mechanism.code != "gets_coinched"

    # That a bid would be made does not say what was lost without it, so it follows the reason that does.
    follows = fault is not None and fault.reason.code == "missed_bid"
    found = _best(evidence, [fault] if fault and not follows else [], vagueness, worded)
    if found.reason:
        found = found._replace(principle=call_principle(found.reason.code, said, better))
    return found._replace(stakes=fault.reason) if fault and follows and set(found.grounds) & set(MISSED) else found


def _best(
    evidence: Evidence,
    facts: Sequence[Fault],
    vagueness: Callable[[Mechanism], Any],
    worded: Callable[[Mechanism], Explanation],
) -> Account:
    """The best of these reasons, and a second if it needs one. A fact is more precise than any mechanism."""
    ranked = sorted((each for each, share in evidence.shares().items() if share >= _WORTH_SAYING), key=vagueness)
    if not ranked:
        return Account()
    reasons = [*facts, *(Fault(worded(each), (each,)) for each in ranked)]
    merits = [min(evidence.share(each.grounds), _ENOUGH) for each in reasons]
    running = [place for place, merit in enumerate(merits) if merit >= max(merits) - _PRECISION]
    first = reasons[max(running, key=lambda place: merits[place] - _PRECISION * running.index(place) / len(running))]
    share = evidence.share(first.grounds)
    second = max(reasons, key=lambda each: round(evidence.share(first.grounds + each.grounds), 1))
    together = evidence.share(first.grounds + second.grounds)
    principle = BY_CODE.get(first.reason.code)
    if share < _ALONE and together >= share + _WORTH_SAYING:
        return Account(first.reason, principle, round(together, 2), second.reason, None, first.grounds + second.grounds)
    return Account(first.reason, principle, round(share, 2), grounds=first.grounds)
