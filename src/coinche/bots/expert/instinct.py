"""A small neural network that picks a card at a glance, from what its seat knows. `benchmarks/fit_instinct.py` fits it.

It stands for the other players: in working out what their cards have shown, and in playing a deal out with hidden
hands. Each suit goes through the same layers, which also see the trumps and the sum of all four.
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from coinche.bots.expert.lockstep import Lockstep, Words
from coinche.bots.sight import HEADS, SIGNAL_UNIT, SUIT_BYTES, WEIGHT_UNIT, seen

Bytes = NDArray[np.uint8]
Singles = NDArray[np.float32]

_ROWS = 16
"""A product of so few rows is too small for BLAS to share among threads, which would spin on every core."""
_CHUNK = 256


def sight(deals: Lockstep) -> tuple[Bytes, Bytes]:
    """What the seat on turn knows, as bits: [suit, deal, byte] and [deal, byte]. It reads no other hand."""
    words, whole = seen(deals.rows, deals.pack.trumps, deals.pack.high_suits, translate)
    by_suit = np.array(words, "<u4").view(np.uint8).reshape(SUIT_BYTES, -1, 4).transpose(2, 1, 0)
    return np.ascontiguousarray(by_suit), np.stack(whole, axis=1).astype(np.uint8)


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


def translate(words: Words, table: bytes) -> Words:
    """Each byte of each word, looked up in a table."""
    return np.frombuffer(words.tobytes().translate(table), np.uint32)
