"""One trick: who is winning it, and which cards may be added."""

from __future__ import annotations

from typing import NamedTuple

from coinche.game.cards import Card, Ranking
from coinche.game.rules import Rules
from coinche.game.seats import Seat


class Trick(NamedTuple):
    """A trick of up to four cards, the leader's first."""

    leader: Seat
    cards: tuple[Card, ...] = ()
    winner: Seat | None = None
    """The seat that has played the best card so far."""
    best: Card | None = None
    """The winner's card."""

    @property
    def turn(self) -> Seat:
        return self.leader.round[len(self.cards)]

    @property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        return tuple(zip(self.leader.round, self.cards, strict=False))

    def add(self, card: Card, ranking: Ranking) -> Trick:
        cards = (*self.cards, card)
        if self.best is None or ranking.beats(card, self.best):
            return Trick(self.leader, cards, self.turn, card)
        return Trick(self.leader, cards, self.winner, self.best)


def playable(hand: tuple[Card, ...], trick: Trick, ranking: Ranking, rules: Rules) -> tuple[Card, ...]:
    """The cards of `hand` that the seat on turn may add to the trick."""
    best = trick.best
    if best is None:
        return hand
    led = trick.cards[0].suit
    partner_wins = trick.winner is trick.turn.partner
    if following := tuple(card for card in hand if card.suit is led):
        if led in ranking.high_suits and (rules.raise_over_partner or not partner_wins):
            return tuple(card for card in following if ranking.beats(card, best)) or following
        return following
    if partner_wins:
        return hand
    trumps = tuple(card for card in hand if card.suit is ranking.trumps)
    winning = tuple(card for card in trumps if ranking.beats(card, best))
    return winning or (trumps if trumps and rules.undertrump else hand)


def broken_duty(card: Card, allowed: tuple[Card, ...], trick: Trick, ranking: Ranking) -> str:
    """The code of the rule that keeps a held card out of `allowed`."""
    assert trick.best is not None
    led = trick.cards[0].suit
    if allowed[0].suit is led:
        return "must_raise" if card.suit is led else "must_follow"
    if trick.best.suit is not ranking.trumps:
        return "must_trump"
    return "must_overtrump" if ranking.beats(allowed[0], trick.best) else "must_undertrump"
