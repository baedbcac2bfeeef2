"""Which card to try first. This decides the speed of the search, and never its result.

A card's promise is a sum of weights, looked up by what the open hands say of it. `board.WEIGHT_TABLES` lists them.
"""

from __future__ import annotations

from coinche.solver.bits import count, highest, lowest
from coinche.solver.board import Board
from coinche.solver.compiling import compiled, variable
from coinche.solver.tricks import RUFF, Trick, force, hand, suit_of

_WORST = -1 << 40

# These are the places of the features in a row of `lead`. Four of them count points: the card's own (`_OWN`), the
# fewest that partner must add (`_GIVEN`), the fewest that the opponents must add (`_DRAWN`), and the most that partner
# can add (`_OFFERED`). `_BALANCE` and `_LEAD_AMBITION` are each the first of several places.
_OWN, _GIVEN, _DRAWN, _BALANCE, _TOP, _OFFERED, _ABOVE, _LEAD_AMBITION = 0, 1, 2, 3, 8, 9, 10, 11
# These are the places in a row of `answer`, whose places 1 to 3 stand for playing second, third and last.
_AT_STAKE, _STRENGTH, _AMBITION = 4, 5, 6


@compiled
def _length(board: Board, held: int, suit: int) -> int:
    """A hand's length in a suit, counted up to 3. A void is 4 if the hand has trumps, and 0 if not."""
    return min(count(held & suit), 3) if held & suit else 4 * (held & board.trumps != 0)


@compiled
def _note(board: Board, depth: int, card: int, promise: int) -> int:
    board.promise[depth, card & 31] = noted = promise << 5 | card
    return noted


@compiled
def _ambition(board: Board, trick: Trick, depth: int) -> int:
    """How much of the points left the side on turn needs, from 0 to 3."""
    takers: int = board.ambition[depth]
    return (takers ^ 3 * (trick.seat & 1)) & 3


@compiled
def _trump_balance(board: Board, mine: int, second: int, partner: int, fourth: int) -> int:
    """Our longest trump holding against theirs: from 1 (shorter) to 4 (two or more longer), or 0 if they have none."""
    ours = max(count(mine & board.trumps), count(partner & board.trumps))
    theirs = max(count(second & board.trumps), count(fourth & board.trumps))
    return min(max(ours - theirs, -1), 2) + 2 if theirs else 0


@compiled
def _lead_fate(card: int, second: int, partner: int, fourth: int) -> int:
    """Who can win: the card (0, or 1 if partner can too), partner (2), the next seat (4) or the last (6).

    The number is one higher when that other seat wins by a ruff.
    """
    foe = max(second, fourth)
    if card > foe:
        return int(partner > card)
    return (2 if partner > foe else 4 if second > fourth else 6) + (max(partner, foe) >= RUFF)


@compiled
def weigh_leads(board: Board, trick: Trick, cards: int, depth: int) -> int:
    """Note the promise of each lead, and give the best."""
    weights, best = board.weights, variable(_WORST)
    mine, second = hand(board, trick, variable(0)), hand(board, trick, variable(1))
    partner, fourth = hand(board, trick, variable(2)), hand(board, trick, variable(3))
    balance, ambition = _trump_balance(board, mine, second, partner, fourth), _ambition(board, trick, depth)
    while cards:
        suit = suit_of(lowest(cards))
        trump, leads = int(suit == board.trumps), cards & suit
        cards ^= leads
        shared = weights.lead_lengths[trump, 0, min(count(mine & suit), 4)]
        shared += weights.lead_lengths[trump, 1, _length(board, second, suit)]
        shared += weights.lead_lengths[trump, 2, _length(board, partner, suit)]
        shared += weights.lead_lengths[trump, 3, _length(board, fourth, suit)]
        forces = force(board, second, suit), force(board, partner, suit), force(board, fourth, suit)
        given = _cheapest(board, partner & suit)
        drawn = _cheapest(board, second & suit) + _cheapest(board, fourth & suit)
        offered = board.worth[highest(partner & suit | 1) & 31]
        while leads:
            card = lowest(leads) & 31
            leads &= leads - 1
            fate = _lead_fate(card, forces[0], forces[1], forces[2])
            above = count((second | fourth) & suit & -(1 << card))
            row = weights.lead[trump, fate]
            points = row[_OWN] * board.worth[card] + row[_GIVEN] * given + row[_DRAWN] * drawn + row[_OFFERED] * offered
            promise = shared + (points >> 3) + row[_BALANCE + balance] + row[_LEAD_AMBITION + ambition]
            promise += row[_TOP] * (leads == 0) + row[_ABOVE] * above
            best = max(best, _note(board, depth, card, promise))
    return best & 31


@compiled
def _cheapest(board: Board, cards: int) -> int:
    worth: int = board.worth[lowest(cards) & 31]  # An empty set gives card 0, a seven, which is worth nothing.
    return worth


@compiled
def _prospect(board: Board, trick: Trick, card: int) -> int:
    """If the card is kept, the opponents have none above it (0), one (1) or more (2), or can ruff it (3)."""
    suit, second, fourth = suit_of(card), hand(board, trick, variable(1)), hand(board, trick, variable(3))
    ruffed = max(force(board, second, suit), force(board, fourth, suit)) >= RUFF
    return 3 if ruffed else min(count((second | fourth) & suit & -(1 << card)), 2)


@compiled
def weigh_answers(board: Board, trick: Trick, place: int, cards: int, depth: int) -> int:
    """Note the promise of each card after the lead, and give the best."""
    weights, best, mine = board.weights, variable(_WORST), hand(board, trick, variable(0))
    foe = force(board, hand(board, trick, variable(1)), trick.led) if place < 3 else -1
    partner = force(board, hand(board, trick, variable(2)), trick.led) if place < 2 else -1
    standing = force(board, trick.best, trick.led)
    while cards:
        card = lowest(cards) & 31
        bit = 1 << card
        cards ^= bit
        takes = trick.beaters >> card & 1
        mark = force(board, bit, trick.led) if takes else standing
        holds = (takes | (trick.winner == trick.seat ^ 2)) & (mark > foe)
        # Our side is winning for good (0), partner can win (1), or the trick is lost (2).
        fate = 0 if holds else 1 if partner > max(foe, mark) else 2
        # The card follows a plain suit (0) or trumps (1), or is a discard (2) or a ruff (3).
        role = 2 * (bit & trick.led == 0) + (bit & board.trumps != 0)
        row = weights.answer[role, 2 * fate + takes]
        kept = weights.kept[role, fate >> 1, _prospect(board, trick, card)]
        points = (row[_OWN] + kept[0]) * board.worth[card] + row[_AT_STAKE] * trick.points
        promise = row[place] + row[_AMBITION + _ambition(board, trick, depth)] + kept[1] + (points >> 3)
        promise += row[_STRENGTH] * (card & 7) >> 2
        if role == 2:
            promise += weights.discard[int(mine & board.trumps != 0), min(count(mine & suit_of(card)), 4) - 1]
        best = max(best, _note(board, depth, card, promise))
    return best & 31


@compiled
def next_best(board: Board, cards: int, depth: int) -> int:
    best = variable(_WORST)
    while cards:
        best = max(best, board.promise[depth, lowest(cards) & 31])
        cards &= cards - 1
    return best & 31
