"""One deal played a card at a time, as the column of numbers that `bots/sight.py` describes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from coinche.bots import sight
from coinche.bots.sight import (
    BEATERS,
    BEST,
    DEFENDERS_POINTS,
    DEFENDERS_TRICKS,
    DENIED,
    FIELDS,
    HAND,
    LED,
    PLAYED,
    PLAYS,
    POINTS,
    ROLE,
    TABLE,
    TAKERS_POINTS,
    TAKING,
    WINNER,
)
from coinche.game.cards import LAST_TRICK, PACK, Card, Strain
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.game.tricks import Trick, playable
from coinche.game.view import View

Column = list[int]


class Pack:
    """The cards under one strain and one set of rules. What may be played is learnt by asking the engine."""

    def __init__(self, rules: Rules, strain: Strain) -> None:
        self._rules, self._ranking = rules, rules.ranking(strain)
        self.numbers = sight.numbering(strain)
        self.cards = tuple(sorted(PACK, key=self.numbers.__getitem__))
        self.trumps = self.bits(card for card in PACK if card.suit is self._ranking.trumps)
        self.high_suits = self.bits(card for card in PACK if card.suit in self._ranking.high_suits)
        self.points = [self._ranking.points[card] for card in self.cards]
        self._beaters = [self.bits(card for card in PACK if self._ranking.beats(card, best)) for best in self.cards]
        self._known_duties: dict[tuple[int, int, bool], list[int]] = {}

    def bits(self, cards: Iterable[Card]) -> int:
        return sum([1 << self.numbers[card] for card in cards])

    def legal(self, column: Column) -> int:
        hand = column[HAND]
        return next(hand & duty for duty in self._duties(column) if hand & duty)

    def play(self, before: Column, card: int) -> Column:
        """The column after the seat on turn plays the card with this number."""
        column, bit, place = before.copy(), 1 << card, before[PLAYS] % 4
        for duty in self._duties(before):
            if bit & duty:
                break
            column[DENIED] |= duty
        if not place:
            column[LED] = 0xFF << (card & 24)
        if not place or bit & column[BEATERS]:
            column[BEST], column[BEATERS], column[WINNER] = bit, self._beaters[card], place
        column[HAND] &= ~bit
        column[PLAYED] |= bit
        column[TABLE] |= bit
        column[POINTS] += self.points[card]
        column[PLAYS] += 1
        turn = FIELDS * (1 if place < 3 else (column[WINNER] + 1) % 4)
        column[:TABLE] = column[turn:TABLE] + column[:turn]
        if place == 3:
            taken, points = column[ROLE] & TAKING, column[POINTS] + LAST_TRICK * (column[PLAYS] == len(PACK))
            column[TAKERS_POINTS if taken else DEFENDERS_POINTS] += points
            column[DEFENDERS_TRICKS] += 1 - taken
            column[TABLE:PLAYS] = [0] * (PLAYS - TABLE)
        return column

    def _duties(self, column: Column) -> list[int]:
        """Sets of cards that share out the pack. The seat on turn must play from the first in which it holds any."""
        key = column[LED], column[BEST], column[WINNER] + 2 == column[PLAYS] % 4
        if key not in self._known_duties:
            self._known_duties[key] = list(self._ask(*key))
        return self._known_duties[key]

    def _ask(self, led: int, best: int, partner_wins: bool) -> Iterator[int]:
        trick, left = Trick(Seat.S), PACK
        if led:
            # Only the suit led, the best card and its player count, so any trick that has those will do.
            first, winning = self.cards[led.bit_length() - 1], self.cards[best.bit_length() - 1]
            trick = Trick(Seat.S, (first, winning), Seat.S if partner_wins else Seat.E, winning)
        while left:
            allowed = playable(left, trick, self._ranking, self._rules)
            yield self.bits(allowed)
            left = tuple(card for card in left if card not in allowed)


pack_for = lru_cache(maxsize=64)(Pack)


def column_of(view: View, pack: Pack) -> Column:
    """What the seat on turn knows. The other hands are left empty."""
    assert view.contract is not None and view.trick is not None
    column = list(sight.opening_column(view.rules, view.dealer, view.calls, view.contract, view.turned))
    for card in (card for trick in (*view.tricks, view.trick) for card in trick.cards):
        column = pack.play(column, pack.numbers[card])
    column[HAND] = pack.bits(view.hand)
    return column
