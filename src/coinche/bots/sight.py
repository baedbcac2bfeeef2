"""A position in the play as a column of numbers, and what the network `instinct` sees of it.

A card's number is 8 × suit + strength, with trumps as suit 0, and a set of cards has those bits. The seats turn with
the play, so that the seat on turn is always first. The same code reads one column, or NumPy's arrays of many.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeAlias

from coinche.bots.conventions import custom
from coinche.game.actions import Move
from coinche.game.cards import PACK, SUITS, TRICK_POINTS, Card, Strain
from coinche.game.contract import Contract
from coinche.game.play import Play
from coinche.game.rules import Rules
from coinche.game.seats import Seat

Word: TypeAlias = Any
"""32 bits: an `int`, or an array with one `uint32` for each deal."""

# Each seat has a row of each of these. `DENIED` is the cards that its play proves it lacks, `BIDS` is a byte of flags
# for each suit, and `ROLE` is flags about the contract.
FIELDS = 5
HAND, DENIED, PLAYED, BIDS, ROLE = range(FIELDS)
# These rows follow the seats'. `WINNER` is a place in the trick, and `PLAYS` counts the cards played in the deal.
TABLE, LED, BEST, BEATERS, WINNER, POINTS, PLAYS, TAKERS_POINTS, DEFENDERS_POINTS, DEFENDERS_TRICKS = range(20, 30)
TAKING = 1
"""The flag in `ROLE` of both takers."""

SUIT_BYTES, DEAL_BYTES, RACE_BYTES = 19, 4, 5
HEADS = 2
"""The network gives each card two scores: how well it does with open hands, and how likely the club player picks it."""
WEIGHT_UNIT, SIGNAL_UNIT = 256, 64
"""Weights and signals are whole numbers of these parts of 1. Their sums are then exact, and alike on every machine."""

_ALL, _ONES = 0xFFFFFFFF, 0x01010101
_DOWNWARDS = bytes((1 << holding.bit_length()) - 1 for holding in range(256))
"""For each holding in a suit, its cards and all that are weaker than one of them."""
_LENGTH = bytes((1 << holding.bit_count()) - 1 for holding in range(256))
_POINTS_AT_LEAST = bytes(sum((points >= n) << i for i, n in enumerate((3, 8, 13, 20))) for points in range(256))
_GOAL = TRICK_POINTS + 1
_WITHIN = [
    bytes(sum((_GOAL - reached <= n) << i for i, n in enumerate(gaps)) for reached in range(256))
    for gaps in ((0, 3, 7, 11, 15, 20, 25, 31), (37, 44, 52, 61, 71, 82, 95, 110))
]


@cache
def numbering(strain: Strain) -> dict[Card, int]:
    """Each card's number. No option changes the order of the cards."""
    ranking = Rules().ranking(strain)
    suits = sorted(SUITS, key=lambda suit: suit is not ranking.trumps)
    return {card: 8 * suits.index(card.suit) + ranking.strength[card] for card in PACK}


def seen(
    rows: Any, trumps: Word, high_suits: Word, translate: Callable[[Word, bytes], Word]
) -> tuple[list[Word], list[Word]]:
    """What the seat on turn knows: words with a byte for each suit, then bytes about the deal. It reads no other hand.

    `translate` looks up each byte of a word in a table.
    """
    hand, played = rows[HAND], rows[PLAYED:TABLE:FIELDS]
    hidden = _ALL ^ (hand | played[0] | played[1] | played[2] | played[3])
    possible = [hidden & ~denied for denied in rows[FIELDS + DENIED : TABLE : FIELDS]]
    beaten = translate(hidden, _DOWNWARDS)
    twice_beaten = translate(hidden & beaten >> 1 & 0x7F7F7F7F, _DOWNWARDS)
    facts = trumps & _ONES | (high_suits & _ONES) << 1
    for place, cards in enumerate((rows[LED], rows[BEST], *possible, hand & ~beaten), 2):
        facts = facts | (translate(cards, _LENGTH) & _ONES) << place
    by_suit = [
        *(
            hand,
            hidden,
            *possible,
            *played[1:],
            rows[TABLE],
            hand & rows[BEATERS],
            hand & ~beaten,
            hand & ~twice_beaten,
        ),
        *(translate(hand, _LENGTH), translate(hidden, _LENGTH), *rows[BIDS:TABLE:FIELDS], facts),
    ]
    place = rows[PLAYS] % 4
    winner = (1 << (place - rows[WINNER])) >> 1
    taker = sum([(rows[FIELDS * later + ROLE] >> 1 & 1) << later + 2 for later in (1, 2, 3)])
    trick = 1 << place | translate(rows[POINTS], _POINTS_AT_LEAST) << 4
    return by_suit, [rows[ROLE], (2 << rows[PLAYS] // 4) - 1, trick, winner | taker]


def race(rows: Any, needed: Word, translate: Callable[[Word, bytes], Word]) -> list[Word]:
    """Bytes for how near each side is to winning the deal, if the takers need so many trick points, from 0 to 163."""
    taking, found = rows[ROLE] & TAKING, [1 * (rows[DEFENDERS_TRICKS] == 0)]
    takers, defenders = rows[TAKERS_POINTS] + _GOAL - needed, rows[DEFENDERS_POINTS] + needed
    for ours in (taking, 1 - taking):
        reached = ours * takers + (1 - ours) * defenders
        found += [translate(reached - (reached - _GOAL) * (reached > _GOAL), table) for table in _WITHIN]
    return found


@lru_cache(maxsize=1024)
def opening_column(
    rules: Rules, dealer: Seat, calls: tuple[Move, ...], contract: Contract, turned: Card | None
) -> tuple[int, ...]:
    """What everyone knows before the first lead. The hands are left empty."""
    numbers, column = numbering(contract.bid.strain), []
    messages, height = custom.read(calls, rules), contract.bid.height
    for seat in Play.leader(rules, contract, dealer).round:
        bids = 0
        for said in messages:
            if said.seat is seat:
                # A bid with no trump suit speaks of all four, which only matters if it is the contract.
                suit = said.bid.strain in custom.SUIT_STRAINS
                places = 1 << (numbers[Card("7" + said.bid.strain)] & 24) if suit else 0x01010101
                bids |= bid_flags(said) * places * (suit or said.bid.strain is contract.bid.strain)
        role = [seat.team is contract.takers, seat is contract.taker, contract.coinched, turned is not None]
        role += [height >= least for least in (90, 100, 120, 140)]
        denied = 1 << numbers[turned] if turned and seat is not contract.taker else 0
        column += [0, denied, 0, bids, flags(role)]
    return (*column, *[0] * (DEFENDERS_TRICKS + 1 - TABLE))


def bid_flags(said: custom.Message) -> int:
    raised = said.added * (said.kind == "raise")
    opened = [said.kind == "opening", *(said.reads_as == height for height in (90, 100, custom.JUMP))]
    return flags([*opened, raised >= 10, raised >= 20, raised >= 30, said.kind == "rebid"])


def flags(facts: list[bool]) -> int:
    return sum(fact << place for place, fact in enumerate(facts))
