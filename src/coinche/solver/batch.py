"""Many layouts of the cards solved in one call, for the bots. Private.

`hands` has a row for each layout and a column for each of `SEATS`, in which bit i means `PACK[i]`.
Any number of threads may call at once, and no result depends on what was solved before.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from coinche.game.actions import GENERALE
from coinche.game.cards import PACK, Card, Strain
from coinche.game.contract import Contract
from coinche.game.play import Play
from coinche.game.rules import Rules
from coinche.game.seats import SEATS, Seat
from coinche.game.tricks import Trick
from coinche.solver import warmup
from coinche.solver.board import ALONE, POINTS, SWEEP, Ints, new_board, numbers

_PLACES = {card: place for place, card in enumerate(PACK)}
_BITS = {card: 1 << place for card, place in _PLACES.items()}


def card_values(rules: Rules, contract: Contract, tricks: Sequence[Trick], trick: Trick, hands: Ints) -> Ints:
    """For each layout of the cards still held, what `solve` gives each card of `PACK`: -1 if it is not legal."""
    return _values(rules, contract, tricks, trick, _checked(hands, tricks, trick), len(PACK))


def contract_values(rules: Rules, contract: Contract, leader: Seat, hands: Ints) -> Ints:
    """For each full deal, the takers' final trick points before the opening lead."""
    trick = Trick(Seat(leader))
    return _values(rules, contract, (), trick, _checked(hands, (), trick), 1)[:, 0]


def play_values(play: Play) -> dict[Card, int]:
    """The value of each legal card, as `solve` gives it. The hands come from the engine, so they are not checked."""
    hands = np.array([[sum(map(_BITS.__getitem__, play.hands[seat])) for seat in SEATS]], np.int64)
    values = _values(play.rules, play.contract, play.tricks, play.trick, hands, len(PACK))[0].tolist()
    return {card: value for card, value in zip(PACK, values, strict=True) if value >= 0}


class _Boards(threading.local):
    """A thread's boards: one for each kind of play it has met, of which there are nine."""

    def __init__(self) -> None:
        self._by_kind: dict[object, NDArray[np.void]] = {}

    def get(self, rules: Rules, strain: Strain) -> NDArray[np.void]:
        ranking = rules.ranking(strain)
        kind: object = strain
        if ranking.trumps:
            kind = rules.undertrump, rules.raise_over_partner
        elif ranking.high_suits:
            kind = rules.all_trumps_values, rules.raise_over_partner
        if kind not in self._by_kind:
            self._by_kind[kind] = new_board(rules, strain)
        board = self._by_kind[kind]
        board["numbers"] = numbers(strain)
        return board


boards = _Boards()


def _values(rules: Rules, contract: Contract, tricks: Sequence[Trick], trick: Trick, hands: Ints, width: int) -> Ints:
    values = np.full((len(hands), width), -1, np.int64)
    points = rules.ranking(contract.bid.strain).points
    taken = [done for done in tricks if done.winner and done.winner.team is contract.takers]
    won = sum(points[card] for done in taken for card in done.cards)
    generale = contract.bid.height == GENERALE
    goal = ALONE if generale else SWEEP if len(taken) == len(tricks) else POINTS
    taker = SEATS.index(contract.taker)
    leader = (SEATS.index(trick.leader) - taker) % 4
    played = np.array([_PLACES[card] for card in trick.cards], np.int64)
    warmup.kernel()(boards.get(rules, contract.bid.strain), hands, taker, leader, played, won, goal, values)
    if generale and any(done.winner is not contract.taker for done in tricks):
        values[values > 0] = 0
    return values


def _checked(hands: Ints, tricks: Sequence[Trick], trick: Trick) -> Ints:
    """A copy of the layouts, or `ValueError` if one is impossible.

    Compiled code checks nothing, and it would remember false bounds from such a layout and use them for later ones.
    """
    if not isinstance(hands, np.ndarray) or hands.dtype != np.int64 or hands.shape[1:] != (4,):
        raise ValueError("hands must be an int64 array with a row for each layout and a column for each seat")
    if len(tricks) > 7 or len(trick.cards) > 3:
        raise ValueError("There is no card to play: the trick is complete or the deal is over")
    gone = {card for each in (*tricks, trick) for card in each.cards}
    unplayed = sum(bit for card, bit in _BITS.items() if card not in gone)
    sizes = [8 - len(tricks) - (seat in trick.leader.round[: len(trick.cards)]) for seat in SEATS]
    wrong = (np.bitwise_or.reduce(hands, axis=1) != unplayed) | (np.bitwise_count(hands) != sizes).any(axis=1)
    if wrong.any() or sum(sizes) != unplayed.bit_count():
        raise ValueError(f"Layout {wrong.argmax()} does not share out the unplayed cards in hands of {sizes}")
    return np.array(hands, order="C")
