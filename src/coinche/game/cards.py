"""The pack, and what each card is worth under each strain."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from coinche.game.seats import Notation


class Suit(Notation):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


class Strain(Notation):
    """What a contract is played in, lowest first as `ranked_suits` has them."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"
    NO_TRUMPS = "NT"
    ALL_TRUMPS = "AT"


SUITS = tuple(Suit)
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
RANKS = ("7", "8", "9", "10", "J", "Q", "K", "A")
LAST_TRICK = 10
TRICK_POINTS = 162


class Card(str):
    """One of the 32 cards. `Card("JH")` always gives the same object."""

    rank: str
    suit: Suit

    def __new__(cls, spelling: str) -> Card:
        try:
            return _CARDS[spelling]
        except (KeyError, TypeError):
            text = reprlib.repr(spelling)
            raise ValueError(f"{text} is not a card: write the rank then the suit, as in JH or 10S") from None

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def _print_card(rank: str, suit: Suit) -> Card:
    card = str.__new__(Card, rank + suit)
    card.rank, card.suit = rank, suit
    return card


PACK = tuple(_print_card(rank, suit) for suit in SUITS for rank in RANKS)
_CARDS: dict[str, Card] = {card: card for card in PACK}
_PLACES = {card: n for n, card in enumerate(PACK)}


def in_pack_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=_PLACES.__getitem__))


@dataclass(frozen=True, slots=True)
class Ranking:
    """The order and points of the cards under one strain."""

    trumps: Suit | None
    """The suit that beats the others: none at no trumps or all trumps."""
    high_suits: tuple[Suit, ...]
    """The suits that rank as trumps do, must be beaten when led, and can hold a belote."""
    points: Mapping[Card, int]
    strength: Mapping[Card, int]
    """Each card's place in its suit, from 0 for the seven to 7 for the strongest."""

    def beats(self, card: Card, best: Card) -> bool:
        """Whether `card` takes a trick that `best` is winning."""
        if card.suit is best.suit:
            return self.strength[card] > self.strength[best]
        return card.suit is self.trumps


_TRUMP_ORDER = ("J", "9", "A", "10", "K", "Q", "8", "7")
_PLAIN_ORDER = ("A", "10", "K", "Q", "J", "9", "8", "7")


@cache
def ranking_for(strain: Strain, all_trumps_values: str) -> Ranking:
    trumps = Suit(strain) if strain in SUIT_NAMES else None
    high_suits = SUITS if strain is Strain.ALL_TRUMPS else (trumps,) if trumps else ()
    trump_points = (20, 14, 11, 10, 4, 3) if trumps else tuple(map(int, all_trumps_values.split("-")))
    plain_points = (11, 10, 4, 3, 2) if trumps else (19, 10, 4, 3, 2)
    points, strength = {}, {}
    for card in PACK:
        order, values = (_TRUMP_ORDER, trump_points) if card.suit in high_suits else (_PLAIN_ORDER, plain_points)
        place = order.index(card.rank)
        points[card] = values[place] if place < len(values) else 0
        strength[card] = 7 - place
    return Ranking(trumps, high_suits, points, strength)
