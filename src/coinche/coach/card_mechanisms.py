"""What went wrong with a card: the things that happen in best play after it, and not after the better one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from coinche.bots.card_bits import cards_of
from coinche.bots.expert.card_sets import Floats
from coinche.bots.expert.sampling import Sample
from coinche.coach.evidence import Case, Evidence, Mechanism, picked
from coinche.coach.explanations import Explanation, odds, sides
from coinche.coach.open_play import played_out
from coinche.game.cards import LAST_TRICK, SUITS, Card, Suit
from coinche.game.play import Play
from coinche.game.seats import SEATS, Seat, Team
from coinche.game.view import View

HIGH = 10
"""A card worth this many points is costly to lose."""
CODES = (
    *("card_trumped_by", "card_trumped", "card_beaten", "trick_fed", "trick_starved", "spent_early", "ruff_given"),
    *("wins_no_trick", "card_lost", "trick_lost", "ruff_missed", "card_escapes", "last_trick", "set_up"),
    *("trump_trick_given", "trump_trick_lost", "suit_trick_given", "suit_trick_lost"),
)
"""The mechanisms, the most precise first."""


def card_evidence(view: View, layouts: Sample, losses: Floats, card: Card, better: Card, count: int) -> Evidence:
    """Both cards played out, in up to `count` of the layouts where the first has a loss."""
    assert view.contract is not None and view.trick is not None
    lost = np.maximum(losses, 0)
    # Large losses make the cost, but small ones count as much in how often a thing happens.
    interest = lost + (lost > 0) * np.average(lost, weights=layouts.weights)
    cases = []
    for row, chance in zip(*picked(layouts.weights, interest, count), strict=True):
        hands = dict(zip(SEATS, map(cards_of, layouts.held[row].tolist()), strict=True))
        play = Play(view.rules, view.contract, hands, view.trick, view.tricks)
        found = mechanisms(play, played_out(play, card), played_out(play, better))
        cases.append(Case(float(chance), float(lost[row]), found))
    return Evidence(cases)


def worded(view: View, mechanism: Mechanism, chance: float, card: Card, better: Card) -> Explanation:
    assert view.contract is not None
    points, (us, them) = view.rules.ranking(view.contract.bid.strain).points, sides(view)
    code = mechanism.code + "_itself" * (mechanism.target is card)
    known = mechanism._asdict() | odds(chance) | {"card": card, "better": better, "us": us, "them": them}
    known["points"] = abs(points[card] - points[better])
    return Explanation.drawing_on(code, known)


class _Won(NamedTuple):
    cards: tuple[Card, ...]
    winner: Seat
    best: Card
    points: int

    @property
    def ruffed(self) -> bool:
        return self.best.suit is not self.cards[0].suit


class _Course:
    """One line of play, from the trick in which the choice was made."""

    def __init__(self, end: Play, first: int) -> None:
        points = end.ranking.points
        self.tricks = [
            _Won(
                trick.cards, trick.winner, trick.best, sum(map(points.__getitem__, trick.cards)) + LAST_TRICK * (n == 7)
            )
            for n, trick in enumerate(end.tricks)
            if n >= first and trick.winner and trick.best
        ]
        self.trick_of = {card: trick for trick in self.tricks for card in trick.cards}

    def won(self, team: Team, such: Callable[[_Won], bool] = bool) -> list[int]:
        """The points of each such trick that this side wins."""
        return [trick.points for trick in self.tricks if trick.winner.team is team and such(trick)]


def mechanisms(before: Play, worse: Play, better: Play) -> dict[Mechanism, float]:
    """What tells two finished lines apart, each thing with its part, up to 1, of the trick points between them."""
    contrast = _Contrast(before, worse, better)
    swing = max(1, sum(contrast.better.won(contrast.us)) - sum(contrast.worse.won(contrast.us)))
    found = (*contrast.this_trick(), *contrast.cards(), *contrast.counts(), *contrast.last_trick())
    return {mechanism: min(1, max(1, points) / swing) for mechanism, points in found}


class _Contrast:
    def __init__(self, before: Play, worse: Play, better: Play) -> None:
        self.worse, self.better = (_Course(end, len(before.tricks)) for end in (worse, better))
        self.us, self.them = before.trick.turn.team, before.trick.turn.team.other
        self.ranking = before.ranking
        self.holders = {card: seat for seat, hand in before.hands.items() for card in hand}
        self.leading = not before.trick.cards
        self.played, self.instead = (
            line.tricks[0].cards[len(before.trick.cards)] for line in (self.worse, self.better)
        )
        # Unless the side ends with fewer tricks, one that it loses here has only been swapped for another.
        self.costs_a_trick = len(self.worse.won(self.us)) < len(self.better.won(self.us))

    def this_trick(self) -> Iterator[tuple[Mechanism, int]]:
        worse, better = self.worse.tricks[0], self.better.tricks[0]
        extra = self.ranking.points[self.played] - self.ranking.points[self.instead]
        if worse.winner.team is self.them is not better.winner.team and self.costs_a_trick:
            yield Mechanism("trick_lost"), max(worse.points, better.points)
        if worse.winner.team is better.winner.team and not self.leading:
            if worse.winner.team is self.them and extra > 0 and self._changes_sides(self.played):
                yield Mechanism("trick_fed"), extra
            if worse.winner.team is self.us and extra < 0 and self._changes_sides(self.instead):
                yield Mechanism("trick_starved"), -extra
        later = self.better.trick_of[self.played]
        if self.costs_a_trick and worse.best is self.played is later.best and better.winner.team is self.us:
            yield Mechanism("spent_early"), later.points

    def _changes_sides(self, card: Card) -> bool:
        """Whether the opponents count this card after the card played, and not after the better one."""
        return self.worse.trick_of[card].winner.team is self.them is not self.better.trick_of[card].winner.team

    def cards(self) -> Iterator[tuple[Mechanism, int]]:
        for card, holder in self.holders.items():
            worse, better = self.worse.trick_of[card], self.better.trick_of[card]
            ours = holder.team is self.us
            points = self.ranking.points[card]
            # A card that wins a trick in one line only is worth that trick.
            wins, fails = (better, worse) if ours else (worse, better)
            if wins.best is card is not fails.best and self.costs_a_trick:
                points = wins.points
                yield Mechanism("wins_no_trick" if ours else "set_up", card), points
            if self.ranking.points[card] >= HIGH and self._changes_sides(card):
                for each in _losses(card, worse) if ours else [Mechanism("card_escapes", card)]:
                    yield each, points

    def counts(self) -> Iterator[tuple[Mechanism, int]]:
        trumps = self.ranking.trumps
        for team, in_trumps, ruff in (
            (self.them, "trump_trick_given", "ruff_given"),
            (self.us, "trump_trick_lost", "ruff_missed"),
        ):
            # A trump that would have won a trick anyway gains nothing by ruffing.
            for found in self._more(Mechanism(in_trumps), team, lambda trick: trick.best.suit is trumps):
                yield found
                yield from self._more(Mechanism(ruff), team, lambda trick: trick.ruffed)
        for suit in SUITS:
            if suit is not trumps:

                def in_suit(trick: _Won, suit: Suit = suit) -> bool:
                    return trick.best.suit is suit

                yield from self._more(Mechanism("suit_trick_given", suit=suit), self.them, in_suit)
                yield from self._more(Mechanism("suit_trick_lost", suit=suit), self.us, in_suit)

    def _more(self, mechanism: Mechanism, team: Team, such: Callable[[_Won], bool]) -> Iterator[tuple[Mechanism, int]]:
        """The mechanism, if the card played gives the opponents more such tricks, or its own side fewer."""
        worse, better = self.worse.won(team, such), self.better.won(team, such)
        more, fewer = (worse, better) if team is self.them else (better, worse)
        if len(more) > len(fewer) and self.costs_a_trick:
            yield mechanism, max(sum(more) - sum(fewer), sum(more) * (len(more) - len(fewer)) // len(more))

    def last_trick(self) -> Iterator[tuple[Mechanism, int]]:
        worse, better = self.worse.tricks[-1], self.better.tricks[-1]
        if worse.winner.team is self.them and better.winner.team is self.us:
            yield Mechanism("last_trick"), min(worse.points, better.points)


def _losses(card: Card, trick: _Won) -> Iterator[Mechanism]:
    """The ways to say that the opponents got one of the side's own cards in this trick."""
    yield Mechanism("card_lost", card)
    if trick.best.suit is card.suit:
        yield Mechanism("card_beaten", card)
    elif trick.cards[0].suit is card.suit:
        yield Mechanism("card_trumped", card)
        yield Mechanism("card_trumped_by", card, trick.winner)
