"""Hands as bit sets, many at a time. Bit i is `PACK[i]`, so each suit is one byte."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from coinche.game.cards import PACK, Card

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

PLACES = {card: place for place, card in enumerate(PACK)}
_CARDS = [
    [tuple(PACK[first + n] for n in range(8) if holding >> n & 1) for holding in range(256)] for first in (0, 8, 16, 24)
]


def bits_of(cards: Iterable[Card]) -> int:
    return sum(1 << PLACES[card] for card in cards)


def cards_of(bits: int) -> tuple[Card, ...]:
    spades, hearts, diamonds, clubs = _CARDS
    return spades[bits & 0xFF] + hearts[bits >> 8 & 0xFF] + diamonds[bits >> 16 & 0xFF] + clubs[bits >> 24]


def product(left: Floats, right: Floats) -> Floats:
    """The same as `left @ right`, which on large arrays would wake BLAS's threads to spin on every core."""
    result: Floats = np.einsum("...i,i->..." if right.ndim == 1 else "...i,ij->...j", left, right)
    return result


def suit_bytes(hands: Ints) -> Ints:
    """[suit, hand]: the byte that holds each hand's cards of each suit."""
    return np.stack([hands >> shift & 0xFF for shift in range(0, 32, 8)])


def holding_table(values: Floats) -> Floats:
    """For each of a suit's 256 holdings, the sum of its ranks' `values`."""
    return product(_HOLDINGS, values)


_HOLDINGS: Floats = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.float64)
