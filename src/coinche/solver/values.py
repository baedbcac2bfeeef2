"""Exact values, from searches that each give a bound."""

from __future__ import annotations

from coinche.game.cards import TRICK_POINTS
from coinche.solver.bits import lowest
from coinche.solver.board import ALONE, POINTS, Board, Ints
from coinche.solver.bounds import fetch, learn_owners, points_left
from coinche.solver.compiling import compiled, variable
from coinche.solver.guess import first_guess
from coinche.solver.search import search
from coinche.solver.tricks import add, begin, playable

ALL_TRICKS = 252
# The first stride is long after `first_guess`, which is rough, and short after the last card's value, which is
# often this card's too.
_ROUGH, _CLOSE = 4, 0
_QUICKENING = 2


@compiled
def _aim(board: Board, goal: int) -> None:
    board.goal, board.stakes = goal, -1 if goal == POINTS else 0
    board.spoilers = 0 if goal == POINTS else 3 if goal == ALONE else 1
    board.scorers = board.hands[0] if goal == ALONE else board.hands[0] | board.hands[2]


@compiled
def _points(board: Board, left: int, leader: int, forced: int, guess: int, stride: int) -> int:
    """The takers' points still to come: each search tests a number between the two bounds, until they meet.

    This is MTD(f), but a bound is often no better than the number tested, so the next test strides further, at most
    halfway to the other bound.
    """
    _aim(board, variable(POINTS))
    low, high = 0, points_left(board, left)
    while low < high:
        need = min(max(guess, low + 1), high)
        bound = search(board, left, leader, forced, need)
        if bound >= need:
            low = bound
            guess = min(low + 1 + stride, (low + high + 1) >> 1)
        else:
            high = bound
            guess = max(high - stride, (low + high + 1) >> 1)
        stride += _QUICKENING
    return low


@compiled
def _value(board: Board, left: int, leader: int, forced: int, won: int, goal: int, guess: int, stride: int) -> int:
    """The takers' final points. A sweep takes every point, so it is only looked for when they can."""
    points = 0 if goal == ALONE else won + _points(board, left, leader, forced, guess - won, stride)
    if goal == ALONE or (goal != POINTS and points == TRICK_POINTS):
        _aim(board, goal)
        if search(board, left, leader, forced, variable(1)):
            return ALL_TRICKS
    return points


@compiled
def _lay_out(board: Board, hands: Ints, taker: int, leader: int, played: Ints) -> tuple[int, int]:
    """Put the hands on the board as they were before the trick under way. Give all cards, and those `played`."""
    left = forced = 0
    for seat in range(4):
        held, cards = hands[(seat + taker) & 3], 0
        while held:
            cards |= 1 << board.numbers[lowest(held)]
            held &= held - 1
        place = (seat - leader) & 3
        if place < len(played):
            cards |= 1 << board.numbers[played[place]]
            forced |= 1 << board.numbers[played[place]]
        board.hands[seat] = cards
        left |= cards
    learn_owners(board)
    return left, forced


def value_layouts(
    boards: Board, hands: Ints, taker: int, leader: int, played: Ints, won: int, goal: int, values: Ints
) -> None:
    """Fill in a row of `values` for each row of `hands`: a column for each card of `PACK`, or one for the position.

    `leader` is counted from the taker, and `goal` is the best that the finished tricks leave open.
    """
    board = boards[0]
    fetch(board)
    for row in range(len(hands)):
        left, forced = _lay_out(board, hands[row], taker, leader, played)
        _aim(board, variable(POINTS))
        guess, stride = won + first_guess(board, left, leader, points_left(board, left)), variable(_ROUGH)
        if values.shape[1] == 1:
            values[row, 0] = _value(board, left, leader, forced, won, goal, guess, stride)
            continue
        trick = begin(board, left, leader)
        for place in range(len(played)):
            trick = add(board, trick, board.numbers[played[place]])
        legal = playable(board, trick)
        for card in range(32):
            bit = legal & 1 << board.numbers[card]
            if bit:
                values[row, card] = guess = _value(board, left, leader, forced | bit, won, goal, guess, stride)
                stride = variable(_CLOSE)
