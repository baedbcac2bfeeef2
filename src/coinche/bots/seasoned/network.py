"""Networks of the shape of `bots/expert/instinct.py`, run in plain Python. Their sums are whole numbers, and exact.

A row of weights is packed into one large integer, 32 bits to each. One multiplication then does a whole row's work.
"""

from __future__ import annotations

from ast import literal_eval
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import compress
from operator import getitem, mul
from struct import Struct, pack, unpack
from zipfile import ZipFile

from coinche.bots.sight import SIGNAL_UNIT, WEIGHT_UNIT

_SIGN = 30
_ZERO = 1 << _SIGN
"""Each of a row's sums starts here, so that a negative one borrows nothing from its neighbour."""
_SHIFT = WEIGHT_UNIT.bit_length() - 1
_SIGNAL_BITS = (_ZERO >> _SHIFT) - 1
_UNIT = WEIGHT_UNIT * SIGNAL_UNIT


class Network:
    """Three layers that each suit goes through, told of the first suit and of all four, and then its outputs."""

    def __init__(self, package: str, name: str) -> None:
        (own, width), (shared, _), (bias, _), *later = _arrays(package, name)
        self._of_suit, self._of_deal, self._start = _by_byte(own), _by_byte(shared), _start(bias, width)
        self._second, self._third, self._last = (
            (own, shared[:width], shared[width:], _start(bias, size))
            for (own, size), (shared, _), (bias, _) in zip(*[iter(later)] * 3, strict=True)
        )
        self._ones, (_, outputs) = _packed([1] * width), later[-1]
        self._signals, self._outputs = Struct(f"<{width}I"), Struct(f"<{outputs}I")

    def outputs(self, seen: bytes, suits: Sequence[int]) -> list[list[float]]:
        """The outputs for each of these suits. `seen` has four bytes for each fact about the suits, then the deal's."""
        end = 4 * len(self._of_suit)
        shared = sum(map(getitem, self._of_deal, seen[end:]), self._start)
        signals = [self._rectified(sum(map(getitem, self._of_suit, seen[suit:end:4]), shared)) for suit in range(4)]
        for (own, of_trumps, of_all, start), wanted in ((self._second, range(4)), (self._third, suits)):
            shared = self._times(signals[0], of_trumps, self._times(sum(signals), of_all, start))
            signals = [self._rectified(self._times(signals[suit], own, shared)) for suit in wanted]
        own, _, _, start = self._last
        sums = (self._times(each, own, start).to_bytes(self._outputs.size, "little") for each in signals)
        return [[(total - _ZERO) / _UNIT for total in self._outputs.unpack(each)] for each in sums]

    def _rectified(self, sums: int) -> int:
        """Each sum as a signal: rounded down, and 0 if it is negative."""
        return sums >> _SHIFT & (sums >> _SIGN & self._ones) * _SIGNAL_BITS

    def _times(self, signals: int, rows: Sequence[int], start: int) -> int:
        each = self._signals.unpack(signals.to_bytes(self._signals.size, "little"))
        total: int = sum(map(mul, compress(rows, each), filter(None, each)), start)
        return total


def _arrays(package: str, name: str) -> Iterator[tuple[list[int], int]]:
    """The packed rows of each array, and their width. A `.npy` file is a line with its shape, and then its numbers."""
    with files(package).joinpath(name).open("rb") as file, ZipFile(file) as stored:
        for raw in map(stored.read, stored.namelist()):
            header, _, numbers = raw[raw.index(b"{") :].partition(b"\n")
            weights, width = unpack(f"<{len(numbers) // 2}h", numbers), literal_eval(header.decode())["shape"][-1]
            yield [_packed(weights[at : at + width]) for at in range(0, len(weights), width)], width


def _packed(weights: Sequence[int]) -> int:
    row = int.from_bytes(pack(f"<{len(weights)}i", *weights), "little")
    # A negative weight was written as 2³² more, which its neighbour must give back.
    return row - ((row & int.from_bytes(b"\0\0\0\x80" * len(weights), "little")) << 1)


def _start(bias: list[int], width: int) -> int:
    return SIGNAL_UNIT * bias[0] + _packed([_ZERO] * width)


def _by_byte(rows: list[int]) -> list[list[int]]:
    """For each byte of input, the sum of the rows that each of its 256 values picks."""
    tables = []
    for at in range(0, len(rows), 8):
        sums = [0]
        for row in (SIGNAL_UNIT * row for row in rows[at : at + 8]):
            sums += [each + row for each in sums]
        tables.append(sums)
    return tables
