"""The network `instinct` in plain Python. It gives exactly the scores that `bots/expert/instinct.py` does.

A row of weights is packed into one large integer, 32 bits to each. One multiplication then does a whole row's work.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import compress
from operator import getitem, mul
from struct import Struct, unpack
from zipfile import ZipFile

from coinche.bots import sight
from coinche.bots.seasoned.position import Column, Pack
from coinche.bots.sight import HEADS, SIGNAL_UNIT, SUIT_BYTES, WEIGHT_UNIT

_WIDTH = 64
_ZERO = 1 << 30
"""Each of a row's sums starts here, so that a negative one borrows nothing from its neighbour."""
_WORDS, _SIGNALS, _SCORES = Struct(f"<{SUIT_BYTES}I"), Struct(f"<{_WIDTH}I"), Struct(f"<{8 * HEADS}I")
_ONES = int.from_bytes(_SIGNALS.pack(*[1] * _WIDTH), "little")
_SHIFT = WEIGHT_UNIT.bit_length() - 1
_SIGNAL_BITS = (_ZERO >> _SHIFT) - 1


def look(column: Column, pack: Pack) -> bytes:
    """All that the network sees."""
    by_suit, whole = sight.seen(column, pack.trumps, pack.high_suits, _translate)
    return _WORDS.pack(*by_suit) + bytes(whole)


def scores(seen: bytes, cards: int) -> dict[int, tuple[float, float]]:
    """The two logits of each of these cards, by its number."""
    end = _WORDS.size
    shared = sum(map(getitem, _OF_DEAL, seen[end:]), _FIRST_BIAS)
    signals = [_rectified(sum(map(getitem, _OF_SUIT, seen[suit:end:4]), shared)) for suit in range(4)]
    shared = _shared(signals, _SECOND_OTHERS, _SECOND_BIAS)
    signals = [_rectified(_times(each, _SECOND, shared)) for each in signals]
    shared, found = _shared(signals, _THIRD_OTHERS, _THIRD_BIAS), {}
    for suit, each in enumerate(signals):
        if holding := cards >> 8 * suit & 0xFF:
            sums = _times(_rectified(_times(each, _THIRD, shared)), _LAST, _LAST_BIAS)
            logits = _SCORES.unpack(sums.to_bytes(_SCORES.size, "little"))
            for rank in range(8):
                if holding >> rank & 1:
                    found[8 * suit + rank] = (logits[rank] - _ZERO) / _UNIT, (logits[8 + rank] - _ZERO) / _UNIT
    return found


def _translate(word: int, table: bytes) -> int:
    return int.from_bytes(word.to_bytes(4).translate(table))


def _rectified(sums: int) -> int:
    """Each sum as a signal: rounded down, and 0 if it is negative."""
    return sums >> _SHIFT & (sums >> 30 & _ONES) * _SIGNAL_BITS


def _times(signals: int, rows: Sequence[int], start: int) -> int:
    each = _SIGNALS.unpack(signals.to_bytes(_SIGNALS.size, "little"))
    total: int = sum(map(mul, compress(rows, each), filter(None, each)), start)
    return total


def _shared(signals: list[int], rows: Sequence[int], bias: int) -> int:
    """What each suit is told of the trumps, and of all four."""
    return _times(signals[0], rows, _times(sum(signals), rows[_WIDTH:], bias))


def _packed(weights: Sequence[int]) -> int:
    lifted = Struct(f"<{len(weights)}I").pack(*[_ZERO + weight for weight in weights])
    return int.from_bytes(lifted, "little") - _ZERO * (_ONES & (1 << 32 * len(weights)) - 1)


def _arrays() -> Iterable[list[int]]:
    """The packed rows of each array. A `.npy` file is a line of text, and then its numbers."""
    with files("coinche.bots.expert").joinpath("instinct.npz").open("rb") as file, ZipFile(file) as stored:
        names = stored.namelist()
        for place, name in enumerate(names):
            raw = stored.read(name).partition(b"\n")[2]
            weights, width = unpack(f"<{len(raw) // 2}h", raw), _WIDTH if place < len(names) - 3 else 8 * HEADS
            yield [_packed(weights[at : at + width]) for at in range(0, len(weights), width)]


def _by_byte(rows: list[int]) -> list[list[int]]:
    """For each byte of input, the sum of the rows that each of its 256 values picks."""
    tables = []
    for at in range(0, len(rows), 8):
        sums = [0]
        for row in rows[at : at + 8]:
            sums += [each + SIGNAL_UNIT * row for each in sums]
        tables.append(sums)
    return tables


def _start(bias: list[int], width: int = _WIDTH) -> int:
    return SIGNAL_UNIT * bias[0] + _packed([_ZERO] * width)


_UNIT = WEIGHT_UNIT * SIGNAL_UNIT
_own, _others, _b1, _SECOND, _SECOND_OTHERS, _b2, _THIRD, _THIRD_OTHERS, _b3, _LAST, _, _b4 = _arrays()
_OF_SUIT, _OF_DEAL = _by_byte(_own), _by_byte(_others)
_FIRST_BIAS, _SECOND_BIAS, _THIRD_BIAS, _LAST_BIAS = _start(_b1), _start(_b2), _start(_b3), _start(_b4, 8 * HEADS)
