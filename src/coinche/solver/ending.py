"""The last two tricks, where trying the cards as they come is quicker than ordering, pruning or remembering them."""

from __future__ import annotations

from collections.abc import Callable

from coinche.game.cards import LAST_TRICK
from coinche.solver.bits import count, highest, lowest
from coinche.solver.board import ALONE, POINTS, Board
from coinche.solver.compiling import compiled, variable
from coinche.solver.tricks import Trick, add, begin, hand, playable

Step = Callable[[Board, Trick, int], int]
UNTRIED = -1000


@compiled
def spoils_sweep(board: Board, winner: int) -> bool:
    spoiled: bool = (board.goal != POINTS) & (winner & (3 if board.goal == ALONE else 1) != 0)
    return spoiled


@compiled
def _last_trick(board: Board, left: int, leader: int) -> int:
    trick = begin(left, leader)
    for _ in range(4):
        trick = add(board, trick, lowest(hand(board, trick, variable(0))))
    return 0 if (trick.winner & 1) | spoils_sweep(board, trick.winner) else trick.points + LAST_TRICK


@compiled
def _gather(board: Board, trick: Trick, need: int) -> int:
    if spoils_sweep(board, trick.winner):
        return 0
    return (0 if trick.winner & 1 else trick.points) + _last_trick(board, trick.left, trick.winner)


def _turn(then: Step) -> Step:
    @compiled
    def turn(board: Board, trick: Trick, need: int) -> int:
        sign = 1 - 2 * (trick.seat & 1)
        target = sign * need + (trick.seat & 1)
        cards, best = playable(board, trick), UNTRIED
        while True:
            card = highest(cards)
            best = max(best, sign * then(board, add(board, trick, card), need))
            cards ^= 1 << card
            if best >= target or not cards:
                return sign * best

    return turn


_play_trick = _turn(_turn(_turn(_turn(_gather))))


@compiled
def last_two_tricks(board: Board, left: int, leader: int, need: int) -> int:
    """A bound as `search` gives it, when one or two tricks are `left`."""
    if count(left) == 4:
        return _last_trick(board, left, leader)
    return _play_trick(board, begin(left, leader), need)
