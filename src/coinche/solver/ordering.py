"""Which card to try first. This decides the speed of the search, and never its result.

A card's promise is a sum of weights, looked up by what the open hands say of it. `board.WEIGHT_TABLES` lists them.
"""

from __future__ import annotations

from coinche.solver.bits import count, lowest
from coinche.solver.board import Board
from coinche.solver.compiling import compiled, pick, variable
from coinche.solver.tricks import NOT_TOPS, RUFF, Trick, force, partner_wins, suit_of

_WORST = -1 << 40


@compiled
def _length(board: Board, held: int, suit: int) -> int:
    """A hand's length in a suit, counted up to 3. A void is 4 if the hand has trumps, and 0 if not."""
    return pick(held & suit, min(count(held & suit), 3), 4 * (held & board.trumps != 0))


@compiled
def _note(board: Board, trick: Trick, card: int, promise: int) -> int:
    board.promise[count(trick.mine), card & 31] = noted = promise << 5 | card
    return noted


@compiled
def _trump_balance(board: Board, trick: Trick) -> int:
    """Our longest trump holding against theirs: from 1 (shorter) to 4 (two or more longer), or 0 if they have none."""
    ours = max(count(trick.mine & board.trumps), count(trick.partner & board.trumps))
    theirs = max(count(trick.second & board.trumps), count(trick.fourth & board.trumps))
    return pick(theirs, min(max(ours - theirs, -1), 2) + 2, 0)


@compiled
def _lead_fate(card: int, second: int, partner: int, fourth: int) -> int:
    """Who can win: the card (0, or 1 if partner can too), partner (2), the next seat (4) or the last (6).

    The number is one higher when that other seat wins by a ruff.
    """
    foe = max(second, fourth)
    other = pick(partner > foe, 2, pick(second > fourth, 4, 6)) + (max(partner, foe) >= RUFF)
    return pick(1 << card > foe, partner > 1 << card, other)


@compiled
def weigh_leads(board: Board, trick: Trick, cards: int) -> int:
    """Note the promise of each lead, and give the best."""
    weights, best, balance = board.weights, variable(_WORST), _trump_balance(board, trick)
    while cards:
        suit = suit_of(lowest(cards))
        trump, leads = int(suit == board.trumps), cards & suit
        cards ^= leads
        shared = weights.lead_lengths[trump, 0, min(count(trick.mine & suit), 4)]
        shared += weights.lead_lengths[trump, 1, _length(board, trick.second, suit)]
        shared += weights.lead_lengths[trump, 2, _length(board, trick.partner, suit)]
        shared += weights.lead_lengths[trump, 3, _length(board, trick.fourth, suit)]
        second, fourth = force(board, trick.second, suit), force(board, trick.fourth, suit)
        partner = force(board, trick.partner, suit)
        while leads:
            card = lowest(leads) & 31
            leads &= leads - 1
            fate = _lead_fate(card, second, partner, fourth)
            flat = shared + weights.lead[trump, fate, balance]
            best = max(best, _note(board, trick, card, 8 * flat + weights.lead_points[trump, fate] * board.worth[card]))
    return best & 31


@compiled
def _ruffs(board: Board, held: int) -> int:
    """The cards of the suits that a hand can ruff. Adding carries into the top bit of each suit that it holds."""
    empty = ~((held & NOT_TOPS) + NOT_TOPS | held) >> 7 & 0x01010101
    return pick(held & board.trumps, 255 * empty, 0)


@compiled
def _weigh_answers(board: Board, trick: Trick, place: int, cards: int, following: int) -> int:
    """`weigh_answers`, told whether the cards are of the suit led."""
    best, led = variable(_WORST), trick.led
    foe = force(board, trick.second, led) if place < 3 else 0
    partner = force(board, trick.partner, led) if place < 2 else 0
    standing = force(board, trick.best, led)
    ruffed, theirs = _ruffs(board, trick.second) | _ruffs(board, trick.fourth), trick.second | trick.fourth
    while cards:
        card, bit = lowest(cards) & 31, cards & -cards
        cards ^= bit
        suit = led if following else suit_of(card)
        trump, takes = int(suit == board.trumps), trick.beaters >> card & 1
        mark = pick(takes, bit if following else bit * RUFF, standing)
        holds = (takes | partner_wins(trick)) & ((place == 3) | (mark > foe))
        # Our side is winning for good (0), partner can win (2), or the trick is lost (4). Taking it adds 1.
        fate = pick(holds, 0, pick(partner > max(foe, mark), 2, 4)) + takes
        # The card follows a plain suit (0) or trumps (1), or is a discard (2) or a ruff (3).
        role = trump if following else 2 + trump
        # If the card is kept, the opponents have none above it (0), one (1) or more (2), or can ruff it (3).
        prospect = pick(ruffed & suit, 3, min(count(theirs & suit & -bit), 2))
        promise = board.answers[place - 1, role, fate, prospect, card & 7]
        if not following:
            length = (min(count(trick.mine & suit), 4) - 1) & 3
            promise += pick(trump, 0, 8 * board.weights.discard[int(trick.mine & board.trumps != 0), length])
        best = max(best, _note(board, trick, card, promise))
    return best & 31


@compiled
def weigh_answers(board: Board, trick: Trick, place: int, cards: int) -> int:
    """Note the promise of each card after the lead, and give the best."""
    # Each case gets its own copy of the code, from which the compiler drops what only the other needs.
    if cards & trick.led:
        return _weigh_answers(board, trick, place, cards, variable(1))
    return _weigh_answers(board, trick, place, cards, variable(0))


@compiled
def next_best(board: Board, trick: Trick, cards: int) -> int:
    best = variable(_WORST)
    while cards:
        best = max(best, board.promise[count(trick.mine), lowest(cards) & 31])
        cards &= cards - 1
    return best & 31
