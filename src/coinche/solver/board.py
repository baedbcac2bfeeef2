"""The memory that one thread searches in, and the search's own numbering of cards and seats.

A card is 8 × suit + strength, with trumps as suit 0, and a set of cards has those bits. The taker is seat 0, so the
takers are the even seats. A position between tricks is then just the cards `left` and the `leader`.
"""

from __future__ import annotations

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coinche.game.cards import PACK, SUITS, Ranking, Strain
from coinche.game.rules import Rules
from coinche.solver.weights import WEIGHTS

Ints: TypeAlias = NDArray[np.int64]
Board: TypeAlias = Any
"""One record of type `BOARD`, which compiled code passes as a bare pointer."""

# The takers' goal is the most points, every trick, or every trick won by the taker alone.
POINTS, SWEEP, ALONE = range(3)
SLOT_BITS = 14
SLOTS = 1 << SLOT_BITS

# These are the weights that make up a card's promise: see ordering.py. One that multiplies points counts in eighths.
WEIGHT_TABLES = np.dtype(
    [
        ("lead", np.int16, (2, 8, 5)),  # by whether it is a trump, who can win the trick, and the balance of trumps
        ("lead_points", np.int16, (2, 8)),
        ("lead_lengths", np.int16, (2, 4, 5)),  # by whether it is a trump, seat from the leader, and length in the suit
        ("answer", np.int16, (3, 4, 6)),  # by place after the lead, role and fate
        ("answer_points", np.int16, (4, 6)),
        ("answer_strength", np.int16, (4, 6)),  # in quarters
        ("kept", np.int16, (4, 2, 4)),  # by role, whether the trick is lost, and prospect
        ("kept_points", np.int16, (4, 2, 4)),
        ("discard", np.int16, (2, 4)),  # by whether the hand has trumps, and its length in the suit
    ]
)
BOARD = np.dtype(
    [
        # The bounds found so far: see bounds.py.
        ("bounds", np.int64, (SLOTS, 2)),
        ("fetched", np.int64),  # only written, so that the compiler keeps the reads of `bounds.fetch`
        # The rules.
        ("trumps", np.int64),
        ("high_suits", np.int64),  # the cards of the suits that must be beaten when led
        ("raised_over_partner", np.int64),  # the same if even partner must be beaten, else none
        ("undertrumps", np.int64),  # the trumps if one is owed even when it cannot win, else none
        ("beaters", np.int64, 32),  # the cards that take a trick from each card
        ("worth", np.int64, 32),  # each card's points
        ("lined_up", np.int64, (4, 256)),  # the points of any cards of a suit, a byte each, the weakest first
        ("suit_points", np.uint8, (4, 256)),  # the sum of those points
        ("numbers", np.int64, 32),  # the search's number for each card of PACK
        # The question.
        ("goal", np.int64),
        ("stakes", np.int64),  # a mask for points: all ones, or zero when only tricks matter
        ("spoilers", np.int64),  # a mask for seats: a trick won by one with any of these bits ends a sweep
        ("scorers", np.int64),  # the cards that can win a trick towards the goal
        ("hands", np.int64, 4),  # before the trick under way
        ("owners", np.int64, (4, 256)),  # who holds any cards of a suit: see bounds.py
        ("lengths", np.int64, (4, 256)),  # how many cards that is
        # The search.
        ("weights", WEIGHT_TABLES),
        ("answers", np.int16, (3, 4, 6, 4, 8)),  # promise in eighths, by place, role, fate, prospect and strength
        ("promise", np.int64, (9, 32)),  # how good each card in hand looks, by the number of tricks left
        ("nodes", np.int64),
    ],
    align=True,
)


@cache
def numbers(strain: Strain) -> Ints:
    """The search's number for each card of `PACK`. No option changes the order of the cards."""
    ranking = Rules().ranking(strain)
    suits = sorted(SUITS, key=lambda suit: suit is not ranking.trumps)
    return np.array([8 * suits.index(card.suit) + ranking.strength[card] for card in PACK], np.int64)


def family(ranking: Ranking) -> str:
    """The key of this strain's `WEIGHTS`. The four suits share one."""
    return "suit" if ranking.trumps else "AT" if ranking.high_suits else "NT"


def new_board(rules: Rules, strain: Strain) -> NDArray[np.void]:
    """An array of one board. It serves any strain of the same kind, once given that strain's `numbers`."""
    boards, ranking = np.zeros(1, BOARD), rules.ranking(strain)
    board = boards[0]
    cards = dict(sorted(zip(numbers(strain).tolist(), PACK, strict=True)))
    board["trumps"] = sum(1 << n for n, card in cards.items() if card.suit is ranking.trumps)
    board["high_suits"] = sum(1 << n for n, card in cards.items() if card.suit in ranking.high_suits)
    board["raised_over_partner"] = board["high_suits"] * rules.raise_over_partner
    board["undertrumps"] = board["trumps"] * rules.undertrump
    board["beaters"] = [sum(1 << n for n in cards if ranking.beats(cards[n], best)) for best in cards.values()]
    board["worth"] = [ranking.points[card] for card in cards.values()]
    held = np.arange(256)[:, None] >> np.arange(8) & 1
    points = held * board["worth"].reshape(4, 1, 8)
    board["lined_up"] = (points << 8 * (held.cumsum(axis=1) - held)).sum(axis=2)
    board["suit_points"] = points.sum(axis=2)
    set_weights(boards, np.array(WEIGHTS[family(ranking)]))
    return boards


def set_weights(boards: NDArray[np.void], weights: Ints) -> None:
    """Give a board the `WEIGHT_TABLES`, end to end, and add up its `answers` from them."""
    boards["weights"] = weights.astype(np.int16).view(WEIGHT_TABLES)
    board = boards[0]
    tables = board["weights"]
    place, role, fate, prospect, strength = np.indices(board["answers"].shape, sparse=True)
    kept = role, fate // 4, prospect
    worth = board["worth"][np.where(role % 2, 0, 8) + strength]  # The odd roles are those of trumps.
    board["answers"] = (
        8 * (tables["answer"][place, role, fate] + tables["kept"][kept])
        + worth * (tables["answer_points"][role, fate] + tables["kept_points"][kept])
        + 2 * strength * tables["answer_strength"][role, fate]
    )
