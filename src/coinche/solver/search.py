"""The search: can the takers still get `need` points? Alpha-beta with a null window, a trick at each depth.

Every answer is a bound on the points still to come: a lower one if it is at least `need`, else an upper one.
When the goal is a sweep, the cards count nothing and a lost trick ends the play, so the takers get the last 10 or 0.
"""

from __future__ import annotations

from collections.abc import Callable

from coinche.game.cards import LAST_TRICK
from coinche.solver.bits import count, lowest
from coinche.solver.board import Board
from coinche.solver.bounds import locate, points_left, recall, remember
from coinche.solver.compiling import call, compiled, itself, pick, recursive, variable
from coinche.solver.ending import UNTRIED, last_two_tricks, spoils_sweep
from coinche.solver.ordering import next_best, weigh_answers, weigh_leads
from coinche.solver.pruning import hopeless, worth_trying
from coinche.solver.tricks import Trick, add, begin, playable, target_for, value_for

Step = Callable[[Board, Trick, int, int, int], int]
"""A step takes the board, the trick so far, `forced`, a target, and `again`, which is the address of `search`.

The target and the result are those of the seat on turn: see `tricks.value_for`.
"""


@compiled
def _first_choice(board: Board, trick: Trick, place: int, forced: int) -> tuple[int, int]:
    """The card to try first, and all those to try."""
    cards = forced & trick.mine or playable(board, trick)
    if cards & (cards - 1):
        cards = worth_trying(board, trick, place, cards)
        if cards & (cards - 1):
            if place:
                return weigh_answers(board, trick, place, cards), cards
            return weigh_leads(board, trick, cards), cards
    return lowest(cards), cards


def _turn(place: int, then: Step) -> Step:
    """The search for the seat that plays at `place` in the trick, which goes on with `then`."""

    @compiled
    def turn(board: Board, trick: Trick, forced: int, target: int, again: int) -> int:
        card, cards = _first_choice(board, trick, variable(place), forced)
        best = UNTRIED
        while True:
            board.nodes += 1
            value = -then(board, add(board, trick, card), forced, 1 - target, again)
            cards ^= 1 << card
            # One card that reaches the target answers the question. Failing that, the bound must cover every card.
            if value >= target or not cards:
                return max(best, value)
            failing, gain = hopeless(board, trick, card, cards, target - value)
            best = max(best, value + gain)
            cards ^= failing
            if not cards:
                return best
            card = next_best(board, trick, cards) if cards & (cards - 1) else lowest(cards)

    return turn


@compiled
def _gather(board: Board, trick: Trick, forced: int, target: int, again: int) -> int:
    if spoils_sweep(board, trick.winner):
        return 0
    won = pick(trick.winner & 1, 0, trick.points)
    if not trick.left:
        return value_for(trick.seat, pick(trick.winner & 1, 0, won + LAST_TRICK))
    # The search goes on even if `need` is now reached or out of reach, since a tighter bound speeds up later searches.
    need = target_for(trick.seat, target) - won
    return value_for(trick.seat, won + call(again, (board, trick.left, trick.winner & 3, variable(0), need)))


_play_trick = _turn(0, _turn(1, _turn(2, _turn(3, _gather))))


@recursive
def search(board: Board, left: int, leader: int, forced: int, need: int) -> int:
    """A bound from the start of a trick, in which whoever holds a card of `forced` plays it."""
    total = points_left(board, left)
    if count(left) <= 8 and not forced:
        return last_two_tricks(board, left, leader, total, need)
    slot, owners, lengths = locate(board, left, leader)
    low, high = recall(board, slot, owners, lengths, left, total)
    # Forced cards change the position's value, so the remembered bounds are then neither used nor updated.
    if not forced:
        if low >= need:
            return low
        if high < need:
            return high
    trick = begin(board, left, leader)
    value = value_for(leader, _play_trick(board, trick, forced, target_for(leader, need), itself()))
    if not forced:
        reached = value >= need
        remember(board, slot, owners, lengths, left, pick(reached, value, low), pick(reached, high, value))
    return value
