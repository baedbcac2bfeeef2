"""Cards that need not be tried.

Cards of one hand and suit are a run when no card that still matters lies between them in strength. Whichever of a
run is played, the same plays follow with the same winners. Only the points change places: with two cards that differ
by d, one choice puts d more on this trick, and the other puts d more on a later one.
"""

from __future__ import annotations

from coinche.solver.bits import highest, lowest
from coinche.solver.board import Board
from coinche.solver.compiling import compiled, pick
from coinche.solver.tricks import NOT_TOPS, Trick, add, force, playable, points_of, rivals, run_of


@compiled
def _last_word(board: Board, held: int, led: int) -> int:
    """The force that the last seat is obliged to reach, so that it must take the trick from any weaker card.

    That seat must ruff, overruff and beat a high suit if it can. In a plain suit it may duck with its weakest card.
    """
    ducking = held & led & ~board.high_suits
    return pick(ducking, ducking & -ducking, force(board, held, led))


@compiled
def _fate(board: Board, trick: Trick, place: int, card: int) -> int:
    """1 if the side that plays `card` is sure to win the trick, -1 if it is sure to lose it, else 0."""
    after = add(board, trick, card)
    led, standing = after.led, force(board, after.best, after.led)
    # These are the strongest cards that the seats still to play can put on the trick.
    partner = force(board, trick.partner, led) if place < 2 else 0
    foe = max(force(board, trick.second, led) if place < 3 else 0, force(board, trick.fourth, led) if place == 0 else 0)
    if place == 1 and _last_word(board, trick.partner, led) > max(standing, foe):
        return 1
    if (after.winner - trick.seat) & 1:
        return -int(standing > partner)
    if standing > foe:
        return 1
    # This is the weakest card that the rules let the opponents put on it.
    allowed = playable(board, after)
    least = pick(allowed & ~after.beaters, 0, force(board, allowed & -allowed, led))
    if place == 0:
        least = max(least, _last_word(board, trick.fourth, led))
    return -int(least > max(standing, partner))


@compiled
def _linked(cards: int, others: int) -> int:
    """Those of `cards` with a weaker one in their run: adding carries each card up across the gaps in its suit."""
    gaps = ~(cards | others) & NOT_TOPS
    return ((cards & NOT_TOPS) << 1) + gaps & cards


@compiled
def worth_trying(board: Board, trick: Trick, place: int, cards: int) -> int:
    """Of each run, only the richest card on a sure win and the poorest on a sure loss.

    Gaining d now, or keeping it from the other side, is at least as good as whatever becomes of it later.
    """
    others = rivals(trick)
    linked = _linked(cards, others)
    while linked:
        run = run_of(lowest(linked), cards, others)
        linked &= ~run
        fate = _fate(board, trick, place, lowest(run))
        cards ^= pick(fate > 0, run ^ 1 << highest(run), pick(fate < 0, run & (run - 1), 0))
    return cards


@compiled
def hopeless(board: Board, trick: Trick, card: int, cards: int, shortfall: int) -> tuple[int, int]:
    """When `card` has failed by `shortfall`: those of `cards` that fail too, and the most that they might do better.

    Another card of its run does better by no more than their difference in points.
    """
    run, failing, most = run_of(card, cards, rivals(trick)), 0, 0
    while run:
        difference = abs(points_of(board, lowest(run)) - points_of(board, card))
        if difference < shortfall:
            failing |= run & -run
            most = max(most, difference)
        run &= run - 1
    return failing, most
