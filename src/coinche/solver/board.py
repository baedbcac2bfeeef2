"""The memory that one thread searches in, and the search's own numbering of cards and seats.

A card is 8 × suit + strength, with trumps as suit 0, and a set of cards has those bits. The taker is seat 0, so the
takers are the even seats. A position between tricks is then just the cards `left` and the `leader`.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coinche.game.cards import PACK, SUITS, Ranking
from coinche.game.rules import Rules
from coinche.solver.weights import WEIGHTS

Ints: TypeAlias = NDArray[np.int64]
Board: TypeAlias = Any
"""One record of type `BOARD`, which compiled code passes as a bare pointer."""

# The takers' goal is the most points, every trick, or every trick won by the taker alone.
POINTS, SWEEP, ALONE = range(3)
SLOT_BITS = 14
SLOTS = 1 << SLOT_BITS

# These are the weights that ordering.py adds up. A weight that multiplies points counts in eighths.
WEIGHT_TABLES = np.dtype(
    [
        ("lead", np.int16, (2, 8, 15)),  # by whether it is a trump, who can win the trick, and feature
        ("lead_lengths", np.int16, (2, 4, 5)),  # by whether it is a trump, seat from the leader, and length in the suit
        ("answer", np.int16, (4, 6, 10)),  # by role, fate with whether it takes the trick, and feature
        ("kept", np.int16, (4, 2, 4, 2)),  # by role, whether the trick is lost, and prospect: for points, then flat
        ("discard", np.int16, (2, 4)),  # by whether the hand has trumps, and its length in the suit
    ]
)
BOARD = np.dtype(
    [
        # The bounds found so far: see bounds.py.
        ("bounds", np.int64, (SLOTS, 2)),
        # The rules.
        ("trumps", np.int64),
        ("high_suits", np.int64),  # the cards of the suits that must be beaten when led
        ("undertrump", np.int64),
        ("raise_over_partner", np.int64),
        ("beaters", np.int64, 32),  # the cards that take a trick from each card
        ("worth", np.int64, 32),  # each card's points
        ("lined_up", np.int64, (4, 256)),  # the points of any cards of a suit, a byte each, the weakest first
        ("suit_points", np.uint8, (4, 256)),  # the sum of those points
        ("numbers", np.int64, 32),  # the search's number for each card of PACK
        # The question.
        ("goal", np.int64),
        ("stakes", np.int64),  # a mask for points: all ones, or zero when only tricks matter
        ("hands", np.int64, 4),  # before the trick under way
        ("owners", np.int64, (4, 256)),  # who holds any cards of a suit: see bounds.py
        ("lengths", np.int64, (4, 256)),  # how many cards that is
        # The search.
        ("weights", WEIGHT_TABLES),
        ("promise", np.int64, (9, 32)),  # how good each card in hand looks, by the number of tricks left
        ("ambition", np.int64, 9),  # how many quarters of the points left the takers need, by tricks left
        ("nodes", np.int64),
    ],
    align=True,
)


def numbers(ranking: Ranking) -> list[int]:
    """The search's number for each card of `PACK`."""
    suits = sorted(SUITS, key=lambda suit: suit is not ranking.trumps)
    return [8 * suits.index(card.suit) + ranking.strength[card] for card in PACK]


def family(ranking: Ranking) -> str:
    """The key of this strain's `WEIGHTS`. The four suits share one."""
    return "suit" if ranking.trumps else "AT" if ranking.high_suits else "NT"


def new_board(rules: Rules, ranking: Ranking) -> NDArray[np.void]:
    """An array of one board. It serves every strain of the same kind, once given that strain's `numbers`."""
    boards = np.zeros(1, BOARD)
    board = boards[0]
    cards = dict(sorted(zip(numbers(ranking), PACK, strict=True)))
    board["numbers"] = numbers(ranking)
    board["trumps"] = sum(1 << n for n, card in cards.items() if card.suit is ranking.trumps)
    board["high_suits"] = sum(1 << n for n, card in cards.items() if card.suit in ranking.high_suits)
    board["undertrump"], board["raise_over_partner"] = rules.undertrump, rules.raise_over_partner
    board["beaters"] = [sum(1 << n for n in cards if ranking.beats(cards[n], best)) for best in cards.values()]
    board["worth"] = [ranking.points[card] for card in cards.values()]
    held = np.arange(256)[:, None] >> np.arange(8) & 1
    points = held * board["worth"].reshape(4, 1, 8)
    board["lined_up"] = (points << 8 * (held.cumsum(axis=1) - held)).sum(axis=2)
    board["suit_points"] = points.sum(axis=2)
    boards["weights"] = np.array(WEIGHTS[family(ranking)], np.int16).view(WEIGHT_TABLES)
    return boards
