"""Unbiased random draws from a key. Seeds and proofs rest on this method, so it can never change."""

from __future__ import annotations

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Draws:
    """Reads the bytes of HMAC-SHA256(key, "0"), HMAC-SHA256(key, "1"), … in order."""

    def __init__(self, key: bytes) -> None:
        self._bytes: Iterator[int] = (byte for n in count() for byte in hmac.digest(key, b"%d" % n, "sha256"))

    @classmethod
    def from_seed(cls, seed: int | str, deal: int = 0) -> Draws:
        if isinstance(seed, bool) or not isinstance(seed, int | str):
            raise ValueError(f"A seed is a whole number or a string, not {type(seed).__name__}")
        return cls(hashlib.sha256(f"coinche seed {seed} deal {deal}".encode()).digest())

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, for a bound up to 256."""
        # A byte past the last whole multiple of the bound is skipped, since it would favour the low numbers.
        limit = 256 - 256 % bound
        while (byte := next(self._bytes)) >= limit:
            pass
        return byte % bound

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in random order, by a Fisher-Yates shuffle that runs from the last place down."""
        order = list(items)
        for place in range(len(order) - 1, 0, -1):
            other = self.below(place + 1)
            order[place], order[other] = order[other], order[place]
        return order
