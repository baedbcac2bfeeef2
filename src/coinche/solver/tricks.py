"""A trick as sets of bits: who is winning it, which cards are legal, and which are of like strength."""

from __future__ import annotations

from typing import NamedTuple

from coinche.solver.bits import highest
from coinche.solver.board import Board
from coinche.solver.compiling import compiled, variable

RUFF = 32


class Trick(NamedTuple):
    """A trick under way. Before the lead, every card is of the suit led and would be winning."""

    left: int
    """The cards in the four hands."""
    seat: int
    """Who is to play."""
    led: int
    """The cards of the suit led."""
    best: int
    """The winning card, as a set."""
    beaters: int
    """The cards that would take the trick."""
    winner: int
    points: int


@compiled
def begin(left: int, leader: int) -> Trick:
    return Trick(left, leader, variable(-1), variable(0), variable(-1), leader, variable(0))


@compiled
def suit_of(card: int) -> int:
    return 255 << (card & 24)


@compiled
def hand(board: Board, trick: Trick, later: int) -> int:
    """The cards of the seat that is `later` places after the one on turn."""
    held: int = board.hands[(trick.seat + later) & 3]
    return held & trick.left


@compiled
def points_of(board: Board, card: int) -> int:
    worth: int = board.worth[card & 31] & board.stakes
    return worth


@compiled
def add(board: Board, trick: Trick, card: int) -> Trick:
    takes, beaters = trick.beaters >> card & 1, board.beaters[card & 31]
    return Trick(
        trick.left ^ 1 << card,
        (trick.seat + 1) & 3,
        suit_of(card) if trick.led < 0 else trick.led,
        1 << card if takes else trick.best,
        beaters if takes else trick.beaters,
        trick.seat if takes else trick.winner,
        trick.points + points_of(board, card),
    )


@compiled
def playable(board: Board, trick: Trick) -> int:
    """The legal cards, as `game.tricks.playable` has them."""
    held = hand(board, trick, variable(0))
    partner_wins = trick.winner == trick.seat ^ 2
    following = held & trick.led
    if following:
        must_raise = (trick.led & board.high_suits != 0) & ((board.raise_over_partner != 0) | (not partner_wins))
        raising = following & trick.beaters
        return raising if must_raise & (raising != 0) else following
    if partner_wins:
        return held
    if held & trick.beaters:
        return held & trick.beaters
    trumps: int = held & board.trumps
    return trumps if (trumps != 0) & (board.undertrump != 0) else held


@compiled
def force(board: Board, held: int, led: int) -> int:
    """A hand's best on the suit led, as a number to compare: -1 for a discard, `RUFF` or more for a ruff."""
    return highest(held & led if held & led else (held & board.trumps) << RUFF)


@compiled
def run_of(card: int, cards: int, others: int) -> int:
    """Those of `cards` in the suit of `card` that none of `others` separates from it in strength."""
    bit = 1 << card
    above = others & -bit
    below = others & (bit - 1)
    return cards & suit_of(card) & ((above & -above) - 1) & -(1 << (highest(below) + 1))


@compiled
def rivals(board: Board, trick: Trick) -> int:
    """The cards whose strength still matters and that the seat on turn does not hold, the trick's best included."""
    return trick.left & ~hand(board, trick, variable(0)) | trick.best
