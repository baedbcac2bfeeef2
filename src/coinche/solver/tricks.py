"""A trick as sets of bits: who is winning it, which cards are legal, and which are of like strength."""

from __future__ import annotations

from typing import NamedTuple

from coinche.solver.bits import highest
from coinche.solver.board import Board
from coinche.solver.compiling import compiled, pick, variable

RUFF = 1 << 32
NOT_TOPS = 0x7F7F7F7F
"""Every card but the strongest of each suit."""


class Trick(NamedTuple):
    """A trick under way. Before the lead, every card is of the suit led and would be winning."""

    left: int
    """The cards in the four hands."""
    mine: int
    """The hand of the seat on turn. The other three follow, in the order of play."""
    second: int
    partner: int
    fourth: int
    seat: int
    """Who is to play. It counts on past 3, as `winner` does, so that the compiler can tell how far apart they sit."""
    led: int
    """The cards of the suit led."""
    best: int
    """The winning card, as a set."""
    beaters: int
    """The cards that would take the trick."""
    winner: int
    points: int


@compiled
def begin(board: Board, left: int, leader: int) -> Trick:
    hands, every, none = board.hands, variable(-1), variable(0)
    mine, second = hands[leader & 3] & left, hands[(leader + 1) & 3] & left
    partner, fourth = hands[(leader + 2) & 3] & left, hands[(leader + 3) & 3] & left
    return Trick(left, mine, second, partner, fourth, leader, every, none, every, leader, none)


@compiled
def suit_of(card: int) -> int:
    return 255 << (card & 24)


@compiled
def points_of(board: Board, card: int) -> int:
    worth: int = board.worth[card & 31] & board.stakes
    return worth


@compiled
def add(board: Board, trick: Trick, card: int) -> Trick:
    bit = 1 << card
    takes = trick.beaters >> card & 1
    return Trick(
        trick.left ^ bit,
        trick.second,
        trick.partner,
        trick.fourth,
        trick.mine ^ bit,
        trick.seat + 1,
        pick(trick.led < 0, suit_of(card), trick.led),
        pick(takes, bit, trick.best),
        pick(takes, board.beaters[card & 31], trick.beaters),
        pick(takes, trick.seat, trick.winner),
        trick.points + points_of(board, card),
    )


@compiled
def partner_wins(trick: Trick) -> bool:
    return trick.winner == trick.seat - 2


@compiled
def playable(board: Board, trick: Trick) -> int:
    """The legal cards, as `game.tricks.playable` has them."""
    if trick.led < 0:
        return trick.mine
    following, taking = trick.mine & trick.led, trick.mine & trick.beaters
    if following:
        raising = following & taking & pick(partner_wins(trick), board.raised_over_partner, board.high_suits)
        return _either(raising, following)
    return _either(pick(partner_wins(trick), 0, _either(taking, trick.mine & board.undertrumps)), trick.mine)


@compiled
def _either(cards: int, failing_that: int) -> int:
    return pick(cards, cards, failing_that)


@compiled
def force(board: Board, held: int, led: int) -> int:
    """A hand's best on the suit led, as a number to compare with another's: 0 for a discard, `RUFF` or more for a ruff.

    It is the set of cards itself, since of two sets with no card in common, the greater has the strongest card.
    """
    return _either(held & led, (held & board.trumps) * RUFF)


@compiled
def value_for(seat: int, points: int) -> int:
    """The takers' points as the seat values them, or the reverse: the defenders count them against themselves."""
    return pick(seat & 1, -points, points)


@compiled
def target_for(seat: int, need: int) -> int:
    """The value that the seat must reach when the takers need `need` points, or the reverse."""
    return pick(seat & 1, 1 - need, need)


@compiled
def run_of(card: int, cards: int, others: int) -> int:
    """Those of `cards` in the suit of `card` that none of `others` separates from it in strength."""
    bit = 1 << card
    above = others & -bit
    below = others & (bit - 1)
    return cards & suit_of(card) & ((above & -above) - 1) & -(1 << (highest(below) + 1))


@compiled
def rivals(trick: Trick) -> int:
    """The cards whose strength still matters and that the seat on turn does not hold, the trick's best included."""
    return trick.left ^ trick.mine | trick.best
