"""The club player's takes. They need only five cards and the calls so far, so they can also model another seat."""

from __future__ import annotations

from coinche.bots import custom, takes
from coinche.bots.reasons import Decision, because
from coinche.bots.valuation import Hand
from coinche.game.actions import Call
from coinche.game.cards import Strain
from coinche.game.taking import Taking

# These are trick points, as `takes.worth` counts them. They were tuned by duplicate play.
_TO_TAKE = 98
_IN_SECOND_ROUND = 0
_WITHOUT_RUFFS = 8
_WITH_THE_LEAD = 2
_OVER_OPPONENTS = 0
_OVER_PARTNER = 15
_WORTH_WAITING = 25
"""How much better another suit must be for a hand that could take the turned one to wait for the second round."""


def bar(taking: Taking, strain: Strain) -> float:
    """What a hand must be worth for the seat on turn to take in this strain."""
    assert taking.turn is not None
    points = _TO_TAKE + _IN_SECOND_ROUND * taking.second_round + _WITHOUT_RUFFS * (strain not in custom.SUIT_STRAINS)
    if taking.contract:
        points += _OVER_PARTNER if taking.contract.takers is taking.turn.team else _OVER_OPPONENTS
    return points - _WITH_THE_LEAD * (len(taking.calls) % 4 == 0)


def choose_take(hand: Hand, taking: Taking) -> Decision:
    """The call of the seat on turn."""
    six, rules, declining = (*hand, taking.turned), taking.rules, takes.declining(taking)
    spare = {bid: takes.worth(six, bid.strain, rules) - bar(taking, bid.strain) for bid in takes.open_to(taking)}
    best = max(spare, key=spare.__getitem__)
    if spare[best] < 0:
        return declining
    if declining.action is Call.PASS and not (taking.second_round or taking.contract):
        worths = {strain: takes.worth(six, strain, rules) for strain in custom.SUIT_STRAINS}
        better = max(worths, key=worths.__getitem__)
        if worths[better] >= takes.worth(six, best.strain, rules) + _WORTH_WAITING:
            return because(Call.PASS, "pass_waiting", suit=better)
    return takes.take(six, best, rules)
