"""Warnings of what is allowed, but is more likely a slip."""

from __future__ import annotations

from coinche.concours import stages
from coinche.concours.errors import Doubt
from coinche.concours.state import Concours, Draw, Scores
from coinche.game.rules import Rules

_DEAL_MARKS = {"belote": (160, 215), "points": (150, 330), "bid": (80, 240), "points-and-bid": (230, 460)}
"""The least that a deal marks for both sides together, and the most that is likely on average."""
_ANNOUNCEMENTS = 80
_ONE_BIG_DEAL = 3
"""A coinched contract or a capot marks as much as about this many deals."""


def question_scores(concours: Concours, scores: Scores) -> None:
    rules, total = concours.rules, sum(scores)
    least, most = _deal_marks(rules)
    # When time is called, a table may be well short of its deals or its target.
    share = 0.5 if concours.plan.minutes else 1
    if rules.deals and total < rules.deals * least * share:
        raise Doubt("sum_too_low", sum=total)
    if rules.deals and total > (rules.deals + _ONE_BIG_DEAL) * most:
        raise Doubt("sum_too_high", sum=total)
    if not rules.deals and max(scores) < rules.target * share:
        raise Doubt("target_not_reached", target=rules.target)
    if not rules.deals and max(scores) > rules.target + _ONE_BIG_DEAL * most:
        raise Doubt("target_far_passed", target=rules.target)
    if rules.rounding and any(score % 10 for score in scores):
        raise Doubt("not_in_tens")


def question_draw(concours: Concours, altered: Draw) -> None:
    """Warn of a repeat that the last round's draw does not have already."""
    if altered.knockout:
        return
    melee = concours.plan.melee
    past, drawn = stages.together(concours.rounds[:-1], melee), stages.together(concours.rounds[-1:], melee)
    for table in altered.tables:
        for team, other in table.sides if melee else [table.teams]:
            if past.times(team, other) and not drawn.times(team, other):
                raise Doubt("together_again", team=team, other=other)
    for team in altered.byes:
        if past.byes[team] and not drawn.byes[team]:
            raise Doubt("bye_again", team=team)


def _deal_marks(rules: Rules) -> tuple[int, int]:
    least, most = _DEAL_MARKS["belote" if rules.turns_a_card else rules.scoring]
    return least, most + _ANNOUNCEMENTS * rules.announcements
