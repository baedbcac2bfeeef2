"""A hand as a player holds it."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from itertools import pairwise, permutations

from coinche.game.cards import Card, Ranking, Suit

_ALTERNATING = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_RED = (Suit.HEARTS, Suit.DIAMONDS)


def as_held(hand: Collection[Card], ranking: Ranking) -> list[str]:
    """Strongest first within each suit, with the colours alternating and, where that allows, trumps first."""
    suits = _suit_order(frozenset(card.suit for card in hand), ranking.trumps)
    return [*sorted(hand, key=lambda card: (suits.index(card.suit), -ranking.strength[card]))]


@cache
def _suit_order(held: frozenset[Suit], trumps: Suit | None) -> tuple[Suit, ...]:
    first = _ALTERNATING.index(trumps) if trumps else 0
    preferred = [suit for suit in _ALTERNATING[first:] + _ALTERNATING[:first] if suit in held]
    return min(permutations(preferred), key=lambda order: sum((a in _RED) == (b in _RED) for a, b in pairwise(order)))
