"""A small neural network that picks a card at a glance, from what its seat knows. `benchmarks/fit_instinct.py` fits it.

It stands for the other players: in working out what their cards have shown, and in playing a deal out with hidden
hands. Each suit goes through the same layers, which also see the trumps and the sum of all four.
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from coinche.bots.expert import lockstep
from coinche.bots.expert.lockstep import BIDS, DENIED, HAND, PLAYED, ROLE, Lockstep, Words

Bytes = NDArray[np.uint8]
Singles = NDArray[np.float32]

SUIT_BYTES, DEAL_BYTES = 19, 4
HEADS = 2
"""It gives each card two scores: how well it does with open hands, and how likely the club player is to pick it."""
WEIGHT_UNIT, SIGNAL_UNIT = 256, 64
"""Weights and signals are whole numbers of these parts of 1. Their sums are then exact, and alike on every machine."""
_ROWS = 16
"""A product of so few rows is too small for BLAS to share among threads, which would spin on every core."""
_CHUNK = 256
_ONES = np.uint32(0x01010101)
_FACT_PLACES = np.arange(2, 8, dtype=np.uint32)[:, None]
_DOWNWARDS = np.array([(1 << holding.bit_length()) - 1 for holding in range(256)], np.uint8)
_AT_LEAST = np.array([(1 << holding.bit_count()) - 1 for holding in range(256)], np.uint8)
_POINTS_AT_LEAST = np.array([sum((points >= n) << i for i, n in enumerate((3, 8, 13, 20))) for points in range(99)])


def sight(deals: Lockstep) -> tuple[Bytes, Bytes]:
    """What the seat on turn knows, as bits: [suit, deal, byte] and [deal, byte]. It reads no other hand."""
    rows, seats, pack = deals.rows, deals.seats, deals.pack
    hand = rows[HAND]
    hidden = ~(np.bitwise_or.reduce(seats[:, PLAYED]) | hand)
    possible = hidden & ~seats[1:, DENIED]
    beaten = _downwards(hidden)
    twice_beaten = _downwards(hidden & beaten >> 1 & ~(_ONES << 7))
    facts = _any(np.array([rows[lockstep.LED], rows[lockstep.BEST], *possible, hand & ~beaten])) << _FACT_PLACES
    words = np.array(
        [
            *(hand, hidden, *possible, *seats[1:, PLAYED], rows[lockstep.TABLE], hand & rows[lockstep.BEATERS]),
            *(hand & ~beaten, hand & ~twice_beaten, _lengths(hand), _lengths(hidden), *seats[:, BIDS]),
            np.bitwise_or.reduce(facts) | pack.trumps & _ONES | (pack.high_suits & _ONES) << 1,
        ]
    )
    plays = rows[lockstep.PLAYS]
    place = plays % 4
    winner = (1 << (place - rows[lockstep.WINNER])) >> 1
    taker = sum((seats[later, ROLE] >> 1 & 1) << later + 2 for later in (1, 2, 3))
    whole = [rows[ROLE], (2 << plays // 4) - 1, 1 << place | _POINTS_AT_LEAST[rows[lockstep.POINTS]] << 4]
    by_suit = words.astype("<u4", copy=False).view(np.uint8).reshape(SUIT_BYTES, -1, 4).transpose(2, 1, 0)
    return np.ascontiguousarray(by_suit), np.stack([*whole, winner | taker], axis=1).astype(np.uint8)


def scores(deals: Lockstep) -> Singles:
    """[head, deal, card]: logits, whether or not the card is legal."""
    by_suit, whole = sight(deals)
    count = len(whole)
    filled = np.arange(count + -count % _ROWS) % count
    by_suit, whole = by_suit.take(filled, axis=1), whole.take(filled, axis=0)
    # A chunk's signals fit in the processor's cache.
    chunks = [_think(by_suit[:, at : at + _CHUNK], whole[at : at + _CHUNK]) for at in range(0, count, _CHUNK)]
    logits = np.concatenate(chunks, axis=1)[:, :count].reshape(4, count, HEADS, 8)
    return logits.transpose(2, 1, 0, 3).reshape(HEADS, count, 32)


def as_bits(packed: Bytes) -> Singles:
    bits = np.unpackbits(packed.ravel(), bitorder="little")
    return bits.reshape(*packed.shape[:-1], -1).astype(np.float32)


def cards_in(sets: Words) -> NDArray[np.bool]:
    """[deal, card]: whether each set has each card."""
    return np.unpackbits(sets.astype("<u4").view(np.uint8), bitorder="little").reshape(-1, 32).view(np.bool)


def context(signals: Singles) -> Singles:
    """What each suit is told of the others."""
    return np.concatenate([signals[0], signals[0] + signals[1] + signals[2] + signals[3]], axis=1)


def _think(by_suit: Bytes, whole: Bytes) -> Singles:
    *layers, (last, _, bias) = _layers()
    signals, shared = as_bits(by_suit), as_bits(whole)
    for own, others, constant in layers:
        signals = _times(signals, own)
        signals += _times(shared, others) + constant
        np.floor(np.maximum(signals, 0, out=signals), out=signals)
        shared = context(signals)
    return (_times(signals, last) + bias) / np.float32(SIGNAL_UNIT)


def _times(signals: Singles, weights: Singles) -> Singles:
    return (signals.reshape(-1, _ROWS, len(weights)) @ weights).reshape(*signals.shape[:-1], -1)


@cache
def _layers() -> list[tuple[Singles, Singles, Singles]]:
    """For each layer, its weights for a suit's own signals and for the shared ones, and its constants."""
    with files(__package__).joinpath("instinct.npz").open("rb") as file, np.load(file) as stored:
        arrays = [stored[name].astype(np.float32) / WEIGHT_UNIT for name in stored.files]
    layers = [(own, others, SIGNAL_UNIT * bias) for own, others, bias in zip(*[iter(arrays)] * 3, strict=True)]
    own, others, bias = layers[0]
    return [(SIGNAL_UNIT * own, SIGNAL_UNIT * others, bias), *layers[1:]]


def _downwards(cards: Words) -> Words:
    """These cards, and all that are weaker than one of them in its suit."""
    return _DOWNWARDS[cards.view(np.uint8)].view(np.uint32)


def _any(cards: Words) -> Words:
    """1 in the byte of each suit that has a card."""
    found: Words = (cards.view(np.uint8) != 0).view(np.uint32)
    return found


def _lengths(cards: Words) -> Words:
    """In each suit's byte, as many bits as it has cards."""
    return _AT_LEAST[cards.view(np.uint8)].view(np.uint32)
