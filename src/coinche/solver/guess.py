"""A first guess at a position's value. This decides the speed of the search, and never its result."""

from __future__ import annotations

from coinche.solver.bits import highest
from coinche.solver.board import Board
from coinche.solver.compiling import compiled

# A card's might is roughly the points that it brings its side. Each takes a byte, from the suit's strongest card left
# downwards. They are rounded from a least-squares fit to solved deals. The fit misses by 17 points, where always
# guessing 81 would miss by 43.
_TRUMP_MIGHT = int.from_bytes([30, 16, 12, 10, 9, 8, 8, 7], "little")
_PLAIN_MIGHT = int.from_bytes([12, 3, 1], "little")
_LEAD_MIGHT = 6
_CAUTION = 16


@compiled
def first_guess(board: Board, left: int, leader: int, total: int) -> int:
    """The takers' share of the `total` points left, by the might of their cards against the defenders'."""
    takers = board.hands[0] | board.hands[2]
    edge, everyones = -_LEAD_MIGHT if leader & 1 else _LEAD_MIGHT, _CAUTION
    for suit in range(4):
        cards = left & 255 << 8 * suit
        mights = _TRUMP_MIGHT if cards & board.trumps else _PLAIN_MIGHT
        while cards:
            card, might = 1 << highest(cards), mights & 255
            edge += might if card & takers else -might
            everyones += might
            cards ^= card
            mights >>= 8
    return total // 2 + total * edge // everyones
