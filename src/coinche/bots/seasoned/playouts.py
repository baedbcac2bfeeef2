"""The last tricks, played out by `instinct` in layouts that fit the view. Effort is counted, and never timed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from math import sqrt
from random import Random
from typing import NamedTuple

from coinche.bots.club.position import Position
from coinche.bots.extras import NO_TRICK, SWEEP
from coinche.bots.seasoned import glances, layouts, stakes
from coinche.bots.seasoned.position import Column, Pack
from coinche.bots.sight import DEFENDERS_TRICKS, FIELDS, HAND, PLAYS, TABLE, TAKERS_POINTS
from coinche.game.cards import PACK, Card

_MOST_DRAWN = 150
_EFFORT = 4000
"""What one choice may cost, where a card played costs 1. It keeps the slowest move on a slow phone under a second."""
_LOOK, _THINK, _SCORE = 2, 18, 6
_HABIT = 0.7
"""How much the club player's habits count in a choice of card, beside its worth."""


class Estimate(NamedTuple):
    """Some cards, each played out in the same layouts."""

    margins: Mapping[Card, Sequence[int]]
    """In each layout, the side's score less the other's."""

    @property
    def layouts(self) -> int:
        return len(next(iter(self.margins.values())))

    def mean(self, card: Card) -> float:
        return sum(self.margins[card]) / self.layouts

    def gain(self, card: Card, over: Card) -> tuple[float, float]:
        """The mean difference between two cards, and its standard error. Whole sums make every Python agree."""
        gaps = [one - other for one, other in zip(self.margins[card], self.margins[over], strict=True)]
        count = len(gaps)
        spread = count * sum(gap * gap for gap in gaps) - sum(gaps) ** 2
        return sum(gaps) / count, sqrt(spread / max(1, count - 1)) / count


def estimate(position: Position, pack: Pack, now: Column, cards: Sequence[Card], seed: int) -> Estimate:
    """Play these cards out from the column `now`, in one layout after another until the effort is spent."""
    view, table, known = position.view, _Table(pack), {}
    random = Random(f"{seed} {view.seat} {view.hand} {view.actions}")
    margins: dict[Card, list[int]] = {card: [] for card in cards}
    for layout in islice(layouts.draw(position.chances, position.knowledge.sizes, pack.numbers, random), _MOST_DRAWN):
        if layout not in known:
            column = now.copy()
            column[FIELDS + HAND : TABLE : FIELDS] = layout
            counted = stakes.extras_in(view, pack, column)
            outcomes = (table.finish(pack.play(column, pack.numbers[card])) for card in cards)
            known[layout] = [stakes.margin(view, counted, outcome) for outcome in outcomes]
        for card, margin in zip(cards, known[layout], strict=True):
            margins[card].append(margin)
        if table.effort >= _EFFORT:
            break
    return Estimate(margins)


class _Table:
    """Four players, as `instinct` has them. Late in a deal many layouts give a seat the same choice to make."""

    def __init__(self, pack: Pack) -> None:
        self._pack, self.effort = pack, 0
        self._chosen: dict[bytes, int] = {}

    def finish(self, column: Column) -> int:
        """The takers' points at the end of the deal."""
        self.effort += _SCORE + len(PACK) - column[PLAYS]
        while column[PLAYS] < len(PACK):
            legal = self._pack.legal(column)
            card = self._choose(column, legal) if legal.bit_count() > 1 else legal.bit_length() - 1
            column = self._pack.play(column, card)
        return {0: SWEEP, 8: NO_TRICK}.get(column[DEFENDERS_TRICKS], column[TAKERS_POINTS])

    def _choose(self, column: Column, legal: int) -> int:
        seen = glances.look(column, self._pack)
        self.effort += _LOOK
        if seen not in self._chosen:
            scores = glances.instincts(seen, legal)
            self._chosen[seen] = max(scores, key=lambda card: scores[card][0] + _HABIT * scores[card][1])
            self.effort += _THINK
        return self._chosen[seen]
