"""Runs and carrés: finding them, declaring them, and deciding which side scores its own."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import groupby
from typing import NamedTuple

from coinche.game.cards import RANKS, SUITS, Card, Strain, Suit
from coinche.game.rules import Rules
from coinche.game.seats import TEAMS, Seat

_USUAL_CARRES = {"J": 200, "9": 150, "A": 100, "10": 100, "K": 100, "Q": 100}
_ACES_AND_TENS = {"A": 200, "10": 150, "K": 100, "Q": 100, "J": 100, "9": 100}
_CARRE_HEIGHTS = ("9", "J", "Q", "K", "10", "A")
_RUN_POINTS = {3: 20, 4: 50, 5: 100}


class Combination(NamedTuple):
    seat: Seat
    kind: str
    """`carre` or `run`."""
    points: int
    cards: tuple[Card, ...]
    """Its cards, the highest first."""

    @property
    def worth(self) -> tuple[bool, int]:
        """Its kind and points, which are all that the table can compare before the cards are shown."""
        return self.kind == "carre", self.points

    def standing(self, trumps: Suit | None) -> tuple[bool, int, int, bool]:
        """What decides between shown combinations: their worth, then the top card, then being in trumps."""
        top = self.cards[0]
        if self.kind == "carre":
            return *self.worth, _CARRE_HEIGHTS.index(top.rank), False
        return *self.worth, RANKS.index(top.rank), top.suit is trumps


def carre_points(rules: Rules, strain: Strain) -> Mapping[str, int]:
    """What a carré of each rank is worth in a contract in this strain."""
    return _ACES_AND_TENS if strain is Strain.NO_TRUMPS and rules.no_trumps_carres == "aces-tens" else _USUAL_CARRES


def combinations(
    seat: Seat, hand: Collection[Card], carres: Mapping[str, int] = _USUAL_CARRES
) -> tuple[Combination, ...]:
    """What a hand holds, best first. A card counts once, in a carré before a run."""
    found, left = [], set(hand)
    for rank, points in carres.items():
        carre = tuple(Card(rank + suit) for suit in SUITS)
        if left.issuperset(carre):
            found.append(Combination(seat, "carre", points, carre))
            left.difference_update(carre)
    for suit in SUITS:
        for held, cards in groupby((Card(rank + suit) for rank in reversed(RANKS)), left.__contains__):
            run = tuple(cards)[:5]
            if held and len(run) in _RUN_POINTS:
                found.append(Combination(seat, "run", _RUN_POINTS[len(run)], run))
    return tuple(sorted(found, key=lambda combination: combination.worth, reverse=True))


class Announcements(NamedTuple):
    declared: tuple[Combination, ...] = ()
    barred: tuple[Combination, ...] = ()
    """The combinations of players who could not declare after a better one. They stay secret unless they score."""

    def against_declaring(self, seat: Seat, held: tuple[Combination, ...], rules: Rules) -> str | None:
        """The code of the refusal if this seat may not declare what it holds."""
        if any(combination.seat is seat for combination in self.declared):
            return "already_declared"
        if not held:
            return "nothing_to_declare"
        if not rules.announce_beaten and any(combination.worth > held[0].worth for combination in self.declared):
            return "declare_beaten"
        return None

    def scoring(self, trumps: Suit | None, rules: Rules) -> tuple[Combination, ...]:
        """The combinations that score, all one side's."""
        if not self.declared:
            return ()
        top = max(combination.standing(trumps) for combination in self.declared)
        sides = [combination.seat.team for combination in self.declared if combination.standing(trumps) == top]
        if rules.announcement_tie == "cancel" and set(sides) == set(TEAMS):
            return ()
        return tuple(combination for combination in self.declared + self.barred if combination.seat.team is sides[0])
