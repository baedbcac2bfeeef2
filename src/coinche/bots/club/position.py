"""The play as a club player sizes it up: who will win this trick, and what each card is worth keeping for."""

from __future__ import annotations

from math import prod

from coinche.bots.club.odds import chances
from coinche.bots.knowledge import Knowledge
from coinche.game.actions import CAPOT
from coinche.game.cards import SUITS, Card, Suit
from coinche.game.seats import Seat
from coinche.game.tricks import Trick
from coinche.game.view import View

# These are chances, from 0 to 1.
SURE = 0.999
LIKELY = 0.5
# These weights give values in trick points. They were tuned against open-hand play.
_CARD_TO_COME = 4.0
_MASTER = 6.0
_TRUMP = 8.0
_TOP_TRUMP = 5.0
_GUARDED = 0.7
_BARE = 0.25
_SHORT = 1.0
_RANK = 0.2
_DRAWN = 0.4
_NEXT_ROUND = 0.7
_CAPOT_TRICK = 100.0


class Position:
    def __init__(self, view: View) -> None:
        assert view.contract is not None and view.trick is not None
        self.view, self.contract, self.trick = view, view.contract, view.trick
        self.ranking = view.rules.ranking(self.contract.bid.strain)
        self.trumps = self.ranking.trumps
        self.partner, self.opponents = view.seat.partner, (view.seat.next, view.seat.previous)
        self.taking = self.contract.takers is view.seat.team
        self.tricks_after = 7 - len(view.tricks)
        self.knowledge = Knowledge.of(view)
        self.chances = chances(view, self.knowledge)
        self.cards = self._best_first([action for action in view.legal if isinstance(action, Card)])[::-1]
        """The cards that may be played, lowest first."""
        self.mine = {suit: self._best_first([card for card in view.hand if card.suit is suit]) for suit in SUITS}
        self.hidden = {
            suit: self._best_first([card for card in self.knowledge.holders if card.suit is suit]) for suit in SUITS
        }
        takers_won_all = all(trick.winner and trick.winner.team is self.contract.takers for trick in view.tricks)
        self.for_capot = self.contract.bid.height >= CAPOT and takers_won_all
        """Whether a capot or générale is still on. One trick then decides the deal, so points do not matter."""
        self._voids = {(seat, suit): self._void(seat, suit) for seat in self.chances for suit in SUITS}
        self._above: dict[Card, list[Card]] = {}
        self._against = sum(map(self.trumps_with, self.opponents))

    def above(self, card: Card) -> list[Card]:
        """The hidden cards of its suit that beat it, best first."""
        if card not in self._above:
            self._above[card] = [other for other in self.hidden[card.suit] if self.ranking.beats(other, card)]
        return self._above[card]

    def lacks(self, seat: Seat, cards: list[Card]) -> float:
        """The chance that another seat holds none of these cards."""
        held = self.chances[seat]
        return prod([1 - held.get(card, 0) for card in cards])

    def ruffs(self, seat: Seat, suit: Suit) -> float:
        """The chance that another seat has a trump and none of this plain suit."""
        return self._voids[seat, suit] * (1 - self._voids[seat, self.trumps]) if self.trumps else 0

    def trumps_against(self) -> float:
        """How many trumps the opponents can be expected to hold."""
        return self._against

    def trumps_with(self, seat: Seat) -> float:
        """How many trumps another seat can be expected to hold."""
        held = self.chances[seat]
        return sum([held.get(card, 0) for card in self.hidden[self.trumps]]) if self.trumps else 0

    def chance(self, card: Card) -> float:
        """The chance that our side wins the trick if this card is played."""
        return self._chance(self.trick.add(card, self.ranking))

    def value(self, card: Card) -> float:
        """Our points less theirs from this trick, and from the cards kept."""
        chance, spent = self.chance(card), self.spent(card)
        if self.for_capot:
            return _CAPOT_TRICK * chance - spent
        points = sum(self.ranking.points[played] for played in (*self.trick.cards, card))
        return (2 * chance - 1) * (points + _CARD_TO_COME * (3 - len(self.trick.cards))) - spent

    def spent(self, card: Card) -> float:
        """What the hand loses for later tricks by playing this card."""
        kept = self._worth(card.suit, [other for other in self.mine[card.suit] if other is not card])
        return self._worth(card.suit, self.mine[card.suit]) - kept + _RANK * self.ranking.strength[card]

    def _best_first(self, cards: list[Card]) -> list[Card]:
        return sorted(cards, key=self.ranking.strength.__getitem__, reverse=True)

    def _void(self, seat: Seat, suit: Suit) -> float:
        """The chance that a seat has none of this suit. Each card that it lacks makes it likelier to hold the next."""
        held, size = self.chances[seat], self.knowledge.sizes[seat]
        left, void = len(held), 1.0
        for card in self.hidden[suit]:
            if card in held:
                void *= (1 - held[card]) ** (len(held) / left) if left > size else 0
                left -= 1
        return void

    def _chance(self, trick: Trick) -> float:
        """The chance that our side wins this trick.

        Each seat still to play is taken to win it as high as it can, unless it is last and its partner is winning.
        """
        assert trick.winner is not None and trick.best is not None
        ours = trick.winner.team is self.view.seat.team
        if len(trick.cards) == 4 or (len(trick.cards) == 3 and trick.winner is trick.turn.partner):
            return ours
        seat, led, best = trick.turn, trick.cards[0].suit, trick.best
        held = self.chances[seat]
        branches = [(1.0, self.above(best) if best.suit is led else [])]
        if self.trumps and led is not self.trumps:
            trumps = self.above(best) if best.suit is self.trumps else self.hidden[self.trumps]
            branches.append((self._voids[seat, led], trumps))
        chance, unbeaten = 0.0, 1.0
        for likelihood, winners in branches:
            for card in winners:
                if beats := min(unbeaten, likelihood * held.get(card, 0)):
                    chance += beats * self._chance(Trick(trick.leader, (*trick.cards, card), seat, card))
                    likelihood -= beats
                    unbeaten -= beats
        # If this seat cannot win, which card it plays does not matter, so the best card stands in for it.
        return chance + unbeaten * self._chance(trick._replace(cards=(*trick.cards, best)))

    def _worth(self, suit: Suit, cards: list[Card]) -> float:
        """What these cards of one suit, best first, should bring in later tricks."""
        worth = 0.0
        for place, card in enumerate(cards):
            points = 0 if self.for_capot else self.ranking.points[card]
            higher = self.above(card)
            guards = len(cards) - place - 1
            holds = 1 if not higher else (_GUARDED if guards >= len(higher) else _BARE) / len(higher)
            if suit is self.trumps:
                worth += _TRUMP + holds * (points + _TOP_TRUMP)
                continue
            holds *= self._unruffed(suit, rounds=place + len(higher))
            worth += holds * (2 * points + _MASTER) - points
        if cards and suit is not self.trumps and self.trumps and self.mine[self.trumps]:
            worth -= _SHORT * min(len(cards), 2)
        return worth

    def _unruffed(self, suit: Suit, rounds: int) -> float:
        """The chance that no opponent trumps the suit after this many more rounds of it."""
        trumps = min(1.0, self.trumps_against()) * (_DRAWN if self.taking else 1)
        if not trumps:
            return 1
        followed = prod(1 - self._voids[seat, suit] for seat in self.opponents) * _NEXT_ROUND**rounds
        return 1 - trumps * (1 - followed)
