"""Hands as the bit sets of `bots/card_bits.py`, many at a time."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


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
