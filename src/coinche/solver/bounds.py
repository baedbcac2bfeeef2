"""Bounds on positions between tricks, keyed by who holds each suit's strongest card, its next, and so on.

Two positions with the same key allow the same plays, with the same winners. So any strategy for one serves in the
other, and its result moves by no more than the differences in the cards' points. A stored bound, widened by those,
is therefore true of any deal under the same rules, and the table is never cleared.

A slot is two words: the owners; then the suits' lengths, the upper bound, the lower bound and the cards left.
"""

from __future__ import annotations

from coinche.game.cards import LAST_TRICK
from coinche.solver.bits import count, lowest
from coinche.solver.board import SLOT_BITS, SLOTS, Board
from coinche.solver.compiling import compiled

_BYTE_TOPS = ~0x7F7F7F7F7F7F7F7F
_BYTE_ONES = 0x0101010101010101
_SCRAMBLE = 0x61C8864680B583EB
_SLOTS_A_LINE = 4
_CARDS = (1 << 32) - 1


@compiled
def fetch(board: Board) -> None:
    """Read the table in order, which fills the processor's cache far faster than scattered lookups do."""
    fetched = 0
    for slot in range(0, SLOTS, _SLOTS_A_LINE):
        fetched |= board.bounds[slot, 0]
    board.fetched = fetched


@compiled
def learn_owners(board: Board) -> None:
    """Work out each suit's part of the key, for every set of its cards that the hands can come down to."""
    hands = board.hands
    for suit in range(4):
        held = (hands[0] | hands[1] | hands[2] | hands[3]) >> 8 * suit & 255
        odd, late = (hands[1] | hands[3]) >> 8 * suit, (hands[2] | hands[3]) >> 8 * suit
        cards = held & -held
        while cards:
            weakest = lowest(cards)
            owner = (odd >> weakest & 1) | (late >> weakest & 1) << 1
            board.owners[suit, cards] = board.owners[suit, cards & (cards - 1)] << 2 | owner << 16 * suit
            board.lengths[suit, cards] = count(cards) << 4 * suit
            cards = (cards - held) & held


@compiled
def points_left(board: Board, left: int) -> int:
    total = 0
    for suit in range(4):
        total += board.suit_points[suit, left >> 8 * suit & 255]
    stakes: int = board.stakes
    return (total & stakes) + LAST_TRICK


@compiled
def locate(board: Board, left: int, leader: int) -> tuple[int, int, int]:
    """The slot for this position, and the two parts of its key: who holds the cards, and the suits' lengths."""
    owners = lengths = 0
    for suit in range(4):
        cards = left >> 8 * suit & 255
        owners |= board.owners[suit, cards]
        lengths |= board.lengths[suit, cards]
    scrambled = ((owners ^ owners >> 29) + (lengths << 20)) * _SCRAMBLE >> 64 - SLOT_BITS
    # The leader and the goal need not be stored: with the same key, each pair of them has a different slot.
    return (scrambled + leader + 4 * board.goal) & (SLOTS - 1), owners, lengths


@compiled
def _excess(these: int, those: int) -> int:
    """Byte by byte, how much `these` has over `those`, or zero."""
    difference = (these | _BYTE_TOPS) - those
    ahead = difference >> 7 & _BYTE_ONES
    return difference & ahead * 127


@compiled
def recall(board: Board, slot: int, owners: int, lengths: int, left: int, total: int) -> tuple[int, int]:
    """The least and the most that the takers are known to get of the `total` points left."""
    entry = board.bounds[slot, 1]
    if board.bounds[slot, 0] != owners or entry >> 48 & 0xFFFF != lengths:
        return 0, total
    low, high, stored = entry >> 32 & 255, entry >> 40 & 255, entry & _CARDS
    if stored == left:
        return low, high
    excess = 0
    for suit in range(4):
        excess += _excess(board.lined_up[suit, left >> 8 * suit & 255], board.lined_up[suit, stored >> 8 * suit & 255])
    richer = (excess * _BYTE_ONES >> 56 & 255) & board.stakes
    poorer = richer + points_left(board, stored) - total
    return max(low - poorer, 0), min(high + richer, total)


@compiled
def remember(board: Board, slot: int, owners: int, lengths: int, left: int, low: int, high: int) -> None:
    board.bounds[slot, 0] = owners
    board.bounds[slot, 1] = lengths << 48 | high << 40 | low << 32 | left
