"""Ways that the hidden cards could lie, drawn as the club player's odds lean."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from random import Random

from coinche.game.cards import Card
from coinche.game.seats import Seat

Layout = tuple[int, int, int]
"""The cards that the other three hold, in their order of play."""


def draw(
    odds: Mapping[Seat, Mapping[Card, float]],
    sizes: Mapping[Seat, int],
    numbers: Mapping[Card, int],
    random: Random,
) -> Iterator[Layout]:
    """Layouts without end, each as likely as the product of its cards' odds.

    Each card goes to a seat in proportion to the ways of placing the rest, so no draw is wasted.
    """
    hidden = [card for card in numbers if any(card in held for held in odds.values())]

    @cache
    def ways(*room: int) -> tuple[float, float, float]:
        """The ways to fill this room in the hands: with the next card in the first, in the first two, and in any."""
        if min(room) < 0 or not any(room):
            return 0, 0, not any(room)
        card, (a, b, c) = hidden[-sum(room)], room
        first, second, third = (odds[seat].get(card, 0) for seat in sizes)
        in_first = first * ways(a - 1, b, c)[2]
        in_two = in_first + second * ways(a, b - 1, c)[2]
        return in_first, in_two, in_two + third * ways(a, b, c - 1)[2]

    while True:
        room, hands = list(sizes.values()), [0, 0, 0]
        for card in hidden:
            in_first, in_two, in_any = ways(*room)
            lot = random.random() * in_any
            seat = (lot >= in_first) + (lot >= in_two)
            room[seat] -= 1
            hands[seat] |= 1 << numbers[card]
        yield hands[0], hands[1], hands[2]
