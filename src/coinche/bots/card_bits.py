"""A set of cards as one number. Bit i is `PACK[i]`, so each suit is one byte."""

from __future__ import annotations

from collections.abc import Iterable

from coinche.game.cards import PACK, Card

PLACES = {card: place for place, card in enumerate(PACK)}
_CARDS = [
    [tuple(PACK[first + n] for n in range(8) if holding >> n & 1) for holding in range(256)] for first in (0, 8, 16, 24)
]


def bits_of(cards: Iterable[Card]) -> int:
    return sum(1 << PLACES[card] for card in cards)


def cards_of(bits: int) -> tuple[Card, ...]:
    spades, hearts, diamonds, clubs = _CARDS
    return spades[bits & 0xFF] + hearts[bits >> 8 & 0xFF] + diamonds[bits >> 16 & 0xFF] + clubs[bits >> 24]
