"""The club player's takes. They need only five cards and the calls so far, so they can also model another seat."""

from __future__ import annotations

from coinche.bots import takes
from coinche.bots.conventions import custom
from coinche.bots.reasons import Decision
from coinche.bots.valuation import Hand
from coinche.game.cards import Strain
from coinche.game.taking import Taking

# These are trick points, as `takes.worth` counts them. They were tuned by duplicate play.
_TO_TAKE = 97
_WITHOUT_RUFFS = 3
_OVER_OPPONENTS = -11
_OVER_PARTNER = 20


def bar(taking: Taking, strain: Strain) -> float:
    """What a hand must be worth for the seat on turn to take in this strain."""
    assert taking.turn is not None
    points = _TO_TAKE + _WITHOUT_RUFFS * (strain not in custom.SUIT_STRAINS)
    if taking.contract:
        points += _OVER_PARTNER if taking.contract.takers is taking.turn.team else _OVER_OPPONENTS
    return points


def choose_take(hand: Hand, taking: Taking) -> Decision:
    """The call of the seat on turn."""
    six, rules = (*hand, taking.turned), taking.rules
    spare = {bid: takes.worth(six, bid.strain, rules) - bar(taking, bid.strain) for bid in takes.open_to(taking)}
    best = max(spare, key=spare.__getitem__)
    return takes.take(six, best, rules) if spare[best] >= 0 else takes.declining(taking)
