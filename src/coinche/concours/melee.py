"""A mêlée's tables. New partners come first, and new opponents next."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import combinations, product
from random import Random

from coinche.concours.matching import Paired, Past, cheapest, pair_off
from coinche.concours.state import Sides, Teams

_SWAPS_A_PERSON = 400
_SETBACK = 0.03
"""The chance of keeping a swap that repeats one more opponent, since that is often the way to fewer."""
_OLD_PARTNER = 1000


def melee_games(order: Sequence[int], partners: Past, opponents: Past, later: int, lot: Random) -> list[Sides]:
    """Partners are drawn by lot, and each side faces one about as high in `order`."""
    mingle = partial(_mingled, partners, opponents, lot)
    paired = pair_off(lot.sample(order, len(order)), len(order) % 4, partners, later, lot, mingle)
    place = {person: at for at, person in enumerate(order)}
    return _facing(sorted(paired.pairs, key=lambda side: place[side[0]] + place[side[1]]), opponents)


def _facing(sides: Sequence[Teams], opponents: Past) -> list[Sides]:
    repeat = len(sides) ** 3
    costs = [
        (one, other, sum(opponents.times(*pair) for pair in product(sides[one], sides[other])))
        for one, other in combinations(range(len(sides)), 2)
    ]
    pairs = cheapest(len(sides), [(one, other, met * repeat + (other - one) ** 2) for one, other, met in costs])
    return [(sides[one], sides[other]) for one, other in pairs]


def _mingled(partners: Past, opponents: Past, lot: Random, paired: Paired) -> Paired:
    """The same people, swapped about until they can face new opponents. A matching cannot choose fours."""
    seats = [person for game in _facing(paired.pairs, opponents) for side in game for person in side]

    def cost(*tables: int) -> int:
        total = 0
        for table in set(tables):
            north, south, east, west = seats[4 * table : 4 * table + 4]
            total += _OLD_PARTNER * (partners.times(north, south) + partners.times(east, west))
            total += sum(opponents.times(*pair) for pair in product((north, south), (east, west)))
        return total

    now = least = cost(*range(len(seats) // 4))
    best = [*seats]
    for _ in range(_SWAPS_A_PERSON * len(seats)):
        if not least:
            break
        one, other = lot.randrange(len(seats)), lot.randrange(len(seats))
        before = cost(one // 4, other // 4)
        seats[one], seats[other] = seats[other], seats[one]
        worse = cost(one // 4, other // 4) - before
        if worse > 0 and lot.random() >= _SETBACK**worse:
            seats[one], seats[other] = seats[other], seats[one]
        elif (now := now + worse) < least:
            least, best = now, [*seats]
    return Paired([*zip(best[::2], best[1::2], strict=True)], paired.byes)
