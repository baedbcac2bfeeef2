"""The points of a duplicate round, in which every table plays the same deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest
from statistics import mean

Margins = Mapping[int, Sequence[int]]
"""By table, North–South's points less East–West's in each deal that it played."""


def means(margins: Margins) -> list[Fraction]:
    """Each deal's mean margin, over the tables that played it."""
    return [mean(Fraction(each) for each in deal if each is not None) for deal in zip_longest(*margins.values())]


def points(margins: Margins) -> dict[int, list[Fraction]]:
    """By table, North–South's points for each deal. East–West's are the opposite."""
    usual = means(margins)
    return {table: [each - par for each, par in zip(own, usual, strict=False)] for table, own in margins.items()}


def shown(value: Fraction | float) -> float:
    """To two decimal places, and with none if it is whole."""
    rounded = round(Fraction(value), 2)
    return int(rounded) if rounded.denominator == 1 else float(rounded)
