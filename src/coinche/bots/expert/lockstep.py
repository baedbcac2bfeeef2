"""Many deals played at once, a card at a time, as the columns of numbers that `bots/sight.py` describes."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coinche.bots.card_bits import PLACES
from coinche.bots.expert.card_sets import Ints
from coinche.bots.extras import SWEEP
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
    numbering,
    opening_column,
)
from coinche.game.cards import LAST_TRICK, PACK, Card, Strain
from coinche.game.rules import Rules
from coinche.game.view import PublicView

Words = NDArray[np.uint32]


class Pack(NamedTuple):
    """What the play needs to know of the rules and the strain."""

    trumps: np.uint32
    high_suits: np.uint32
    undertrump: bool
    raise_over_partner: bool
    beaters: Words
    points: Words
    numbers: dict[Card, int]
    renumbered: Words
    """[suit, holding]: the same cards as a set of these numbers."""

    def sets(self, hands: Ints) -> Words:
        """Sets of `PACK`'s places, as sets of these numbers."""
        sets: Words = np.bitwise_or.reduce([self.renumbered[suit][hands >> 8 * suit & 0xFF] for suit in range(4)])
        return sets


@lru_cache(maxsize=64)
def pack_for(rules: Rules, strain: Strain) -> Pack:
    ranking = rules.ranking(strain)
    numbered = numbering(strain)
    cards = sorted(PACK, key=numbered.__getitem__)
    held = np.arange(256)[:, None] >> np.arange(8) & 1
    bits = np.array([1 << numbered[card] for card in PLACES]).reshape(4, 1, 8)
    return Pack(
        np.uint32(sum(1 << numbered[card] for card in PACK if card.suit is ranking.trumps)),
        np.uint32(sum(1 << numbered[card] for card in PACK if card.suit in ranking.high_suits)),
        rules.undertrump,
        rules.raise_over_partner,
        np.array([sum(1 << numbered[card] for card in PACK if ranking.beats(card, best)) for best in cards], np.uint32),
        np.array([ranking.points[card] for card in cards], np.uint32),
        numbered,
        (held * bits).sum(axis=2).astype(np.uint32),
    )


class Lockstep:
    """Deals under one `Pack`, each a column of `rows`. Suit contracts all play alike, so they may share one."""

    def __init__(self, pack: Pack, rows: Words) -> None:
        self.pack, self.rows = pack, rows

    @property
    def seats(self) -> Words:
        """[seat, field, deal], from the seat on turn."""
        return self.rows[:TABLE].reshape(4, FIELDS, -1)

    def columns(self, which: Ints | NDArray[np.bool]) -> Lockstep:
        return Lockstep(self.pack, np.ascontiguousarray(self.rows[:, which]))

    def legal(self) -> Words:
        """The cards that may be played, as `game.tricks.playable` has them."""
        hand, led, beaters = self.rows[HAND], self.rows[LED], self.rows[BEATERS]
        following, winning, trumps = hand & led, hand & beaters, hand & self.pack.trumps
        raising = following & beaters
        cutting = np.where(winning != 0, winning, np.where((trumps != 0) & self.pack.undertrump, trumps, hand))
        unable = np.where((led == 0) | self._partner_wins(), hand, cutting)
        able = np.where(self._must_raise() & (raising != 0), raising, following)
        legal: Words = np.where(following != 0, able, unable)
        return legal

    def play(self, cards: Ints) -> None:
        """Play a card, given by its number, in each deal. All must be at the same point of the play."""
        rows, pack, place = self.rows, self.pack, int(self.rows[PLAYS, 0]) % 4
        bits = (1 << cards).astype(np.uint32)
        if place:
            takes = bits & rows[BEATERS] != 0
            rows[DENIED] |= self._denied(bits, takes)
        else:
            takes, rows[LED] = np.True_, 0xFF << (cards & 24)
        rows[HAND] &= ~bits
        rows[PLAYED] |= bits
        rows[TABLE] |= bits
        rows[POINTS] += pack.points[cards]
        rows[PLAYS] += 1
        for row, value in ((BEST, bits), (BEATERS, pack.beaters[cards]), (WINNER, np.uint32(place))):
            np.copyto(rows[row], value, where=takes)
        self.seats[:] = self.seats[[1, 2, 3, 0]]
        if place == 3:
            self._gather()

    def takers_points(self) -> Ints:
        """The result of deals that are over, as the solver gives it."""
        return np.where(self.rows[DEFENDERS_TRICKS] == 0, SWEEP, self.rows[TAKERS_POINTS]).astype(np.int64)

    def _partner_wins(self) -> NDArray[np.bool]:
        wins: NDArray[np.bool] = self.rows[WINNER] + 2 == self.rows[PLAYS] % 4
        return wins

    def _must_raise(self) -> NDArray[np.bool]:
        high: NDArray[np.bool] = self.rows[LED] & self.pack.high_suits != 0
        return high if self.pack.raise_over_partner else high & ~self._partner_wins()

    def _denied(self, bits: Words, takes: NDArray[np.bool]) -> Words:
        """The cards that would have made this play illegal."""
        led, beaters, trumps = self.rows[LED], self.rows[BEATERS], self.pack.trumps
        follows = bits & led != 0
        failed_to_cut = ~follows & ~takes & ~self._partner_wins()
        no_trump = failed_to_cut & (bits & trumps == 0) & self.pack.undertrump
        failed_to_raise = follows & ~takes & self._must_raise()
        denied: Words = led * ~follows | beaters * (failed_to_cut | failed_to_raise) | trumps * no_trump
        return denied

    def _gather(self) -> None:
        rows = self.rows
        from_winner = (rows[WINNER] + np.arange(4)[:, None, None]) % 4
        self.seats[:] = np.take_along_axis(self.seats, from_winner, axis=0)
        taken, points = rows[ROLE] & TAKING, rows[POINTS] + np.uint32(LAST_TRICK * (rows[PLAYS, 0] == len(PACK)))
        rows[TAKERS_POINTS] += taken * points
        rows[DEFENDERS_POINTS] += (1 - taken) * points
        rows[DEFENDERS_TRICKS] += 1 - taken
        rows[TABLE:PLAYS] = 0


def replay(view: PublicView) -> Lockstep:
    """What everyone knew before each card so far, and then what they know now. The hands are left empty."""
    assert view.contract is not None and view.trick is not None
    column = opening_column(view.rules, view.dealer, view.calls, view.contract, view.turned)
    deal = Lockstep(pack_for(view.rules, view.contract.bid.strain), np.array(column, np.uint32)[:, None])
    columns = [deal.rows.copy()]
    for card in (card for trick in (*view.tricks, view.trick) for card in trick.cards):
        deal.play(np.array([deal.pack.numbers[card]]))
        columns.append(deal.rows.copy())
    return Lockstep(deal.pack, np.hstack(columns))
