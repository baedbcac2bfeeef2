"""How likely a hand makes the takes and passes of Belote that were heard from it.

A player is the likelier to take the further their five cards and the turned one are above the club player's bar.
In the play nobody knows which five of a hand's cards came first, so every choice of five is tried.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations

import numpy as np

from coinche.bots import takes
from coinche.bots.card_bits import PLACES, cards_of
from coinche.bots.club.taking import bar
from coinche.bots.expert.card_sets import Floats, Ints
from coinche.game.actions import Action, Call
from coinche.game.cards import Card, Strain
from coinche.game.dealing import CARDS_TO_TAKE
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.game.taking import Taking
from coinche.game.view import View

_BLUR = 4.5
"""The points of worth that multiply the odds of a take by e. Players differ in what they take on."""
_UNEXPLAINED = 0.03
"""The share of calls that owe nothing to the hand, so that no hand is ever ruled out."""


def likelihood(view: View, seat: Seat, hands: Ints) -> Floats:
    """The likelihood of one seat's calls, for each hand: five cards during the take, and eight after it."""
    assert view.turned is not None
    total = np.ones(len(hands))
    if any(caller is seat for caller, _ in view.calls):
        distinct, places = np.unique(hands & ~(1 << PLACES[view.turned]), return_inverse=True)
        fives = _fives(distinct)
        chances, taking = np.ones(fives.shape), Taking(view.rules, view.turned, view.dealer.next)
        for caller, call in view.calls:
            if caller is seat:
                chances *= _chances(taking, call, fives)
            taking = taking.act(caller, call)
        total = chances.mean(axis=0)[places]
    return total


def _fives(hands: Ints) -> Ints:
    """[choice, hand]: every five cards of each hand. The hands are all of one size."""
    cards, left = [], hands
    while left.any():
        cards.append(left & -left)
        left = left ^ cards[-1]
    return np.stack([hands - sum(late) for late in combinations(cards, len(cards) - CARDS_TO_TAKE)])


def _chances(taking: Taking, call: Action, fives: Ints) -> Floats:
    assert taking.turn is not None
    low, high = fives & 0xFFFF, fives >> 16
    odds: dict[Action, Floats] = {Call.PASS: np.ones(1)} if Call.PASS in taking.legal(taking.turn) else {}
    for bid in takes.open_to(taking):
        empty, of_low, of_high = _odds(taking.rules, bid.strain, taking.turned)
        odds[bid] = np.exp((empty - bar(taking, bid.strain)) / _BLUR) * of_low.take(low) * of_high.take(high)
    chances: Floats = (1 - _UNEXPLAINED) * odds[call] / sum(odds.values()) + _UNEXPLAINED / len(odds)
    return chances


@lru_cache(maxsize=12)
def _odds(rules: Rules, strain: Strain, turned: Card) -> tuple[float, Floats, Floats]:
    """The worth of no cards, and what multiplies a take's odds for each holding in two suits, then the other two."""
    empty, suits = _worths(rules, strain)
    turned_in = (1 << PLACES[turned] >> shift & 0xFF for shift in range(0, 32, 8))
    odds = [np.exp(worths[np.arange(256) | bit] / _BLUR) for worths, bit in zip(suits, turned_in, strict=True)]
    return empty, np.outer(odds[1], odds[0]).ravel(), np.outer(odds[3], odds[2]).ravel()


@lru_cache(maxsize=64)
def _worths(rules: Rules, strain: Strain) -> tuple[float, Floats]:
    """The worth of no cards, and [suit, holding]: what each holding adds. Only a carré is not the sum of its suits."""
    empty = takes.worth((), strain, rules)
    holdings = [[cards_of(holding << shift) for holding in range(256)] for shift in range(0, 32, 8)]
    return empty, np.array([[takes.worth(cards, strain, rules) for cards in suit] for suit in holdings]) - empty
