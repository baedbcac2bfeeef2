"""The last two tricks, where trying the cards as they come is quicker than ordering, pruning or remembering them."""

from __future__ import annotations

from collections.abc import Callable

from coinche.solver.bits import count, highest, lowest
from coinche.solver.board import Board
from coinche.solver.compiling import compiled, pick
from coinche.solver.tricks import Trick, add, begin, playable, suit_of, target_for, value_for

Step = Callable[[Board, Trick, int, int], int]
"""A step takes the board, the trick so far, the `total` of both tricks, and the target of the seat on turn."""
UNTRIED = -1000


@compiled
def spoils_sweep(board: Board, winner: int) -> bool:
    spoiled: bool = winner & board.spoilers != 0
    return spoiled


@compiled
def _last_trick(board: Board, left: int, leader: int, points: int) -> int:
    """The last trick's `points`, if the takers get them."""
    led = suit_of(lowest(board.hands[leader & 3] & left))
    winning = 1 << highest(left & pick(left & board.trumps, board.trumps, led))
    return pick(winning & board.scorers, points, 0)


@compiled
def _gather(board: Board, trick: Trick, total: int, target: int) -> int:
    last = _last_trick(board, trick.left, trick.winner, total - trick.points)
    points = pick(trick.winner & 1, 0, trick.points) + last
    return value_for(trick.seat, pick(spoils_sweep(board, trick.winner), 0, points))


def _turn(then: Step) -> Step:
    @compiled
    def turn(board: Board, trick: Trick, total: int, target: int) -> int:
        cards, best = playable(board, trick), UNTRIED
        while True:
            card = highest(cards)
            best = max(best, -then(board, add(board, trick, card), total, 1 - target))
            cards ^= 1 << card
            if best >= target or not cards:
                return best

    return turn


_play_trick = _turn(_turn(_turn(_turn(_gather))))


@compiled
def last_two_tricks(board: Board, left: int, leader: int, total: int, need: int) -> int:
    """A bound as `search` gives it, when one or two tricks are `left`, worth `total`."""
    if count(left) == 4:
        return _last_trick(board, left, leader, total)
    return value_for(leader, _play_trick(board, begin(board, left, leader), total, target_for(leader, need)))
