"""The points of a duplicate round, in which every table plays the same deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, zip_longest

Margins = Mapping[int, Sequence[int]]
"""By table, North–South's points less East–West's in each deal that it played."""


def means(margins: Margins) -> list[Fraction]:
    """Each deal's mean margin, over the tables that played it."""
    deals = ([each for each in deal if each is not None] for deal in zip_longest(*margins.values()))
    return [Fraction(sum(deal), len(deal)) for deal in deals]


def points(margins: Margins) -> dict[int, Fraction]:
    """By table, North–South's points over all the deals that it played. East–West's are the opposite."""
    usual = [Fraction(), *accumulate(means(margins))]
    return {table: sum(own) - usual[len(own)] for table, own in margins.items()}


def shown(value: Fraction | float) -> float:
    """To two decimal places, and with none if it is whole."""
    rounded = round(Fraction(value), 2)
    return int(rounded) if rounded.denominator == 1 else float(rounded)
