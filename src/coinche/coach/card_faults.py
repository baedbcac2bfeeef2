"""What was wrong with a card, from facts that its player could prove. Without such a fact it says nothing."""

from __future__ import annotations

from collections.abc import Iterator

from coinche.bots.expert.cards import card_of
from coinche.bots.knowledge import Knowledge
from coinche.coach.explanations import Explanation
from coinche.game.actions import GENERALE, Action, Call, SilentCard
from coinche.game.announcements import carre_points, combinations
from coinche.game.cards import Card, Suit
from coinche.game.seats import Seat
from coinche.game.tricks import Trick
from coinche.game.view import View

_RICH = 10
"""A card worth at least this many points is costly to lose."""
_because = Explanation.of


def card_fault(view: View, played: Action, better: Action) -> Explanation | None:
    if better is Call.DECLARE:
        assert view.contract is not None
        held = combinations(view.seat, view.hand, carre_points(view.rules, view.contract.bid.strain))
        return _because("undeclared", points=sum(each.points for each in held))
    if played is Call.DECLARE:
        return None
    card, other = card_of(played), card_of(better)
    if card is other:
        return _because("rebelote_kept" if isinstance(played, SilentCard) else "rebelote_said")
    facts = _Facts(view)
    return next(facts.following(card, other) if facts.trick.cards else facts.leading(card, other), None)


class _Facts:
    """Each explanation is true of the card played and not of the better one, so it is a difference between them."""

    def __init__(self, view: View) -> None:
        assert view.contract is not None and view.trick is not None
        self.view, self.contract, self.trick = view, view.contract, view.trick
        self.ranking = view.rules.ranking(view.contract.bid.strain)
        self.trumps, self.points = self.ranking.trumps, self.ranking.points
        self.holders = Knowledge.of(view).holders
        self.opponents = (view.seat.next, view.seat.previous)

    def leading(self, card: Card, better: Card) -> Iterator[Explanation]:
        if (seat := self._ruffer(card.suit)) and not self._ruffer(better.suit):
            yield _because("shown_out", seat=seat, suit=card.suit, card=card)
        trumps_against = any(self._may_hold(seat, self.trumps) for seat in self.opponents)
        if card.suit is self.trumps and better.suit is not self.trumps and not trumps_against:
            yield _because("nothing_to_draw", card=card)
        higher = [other for other in self._above(card) if set(self.holders[other]) & set(self.opponents)]
        if not self._above(better):
            if better.suit is card.suit and higher:
                yield _because("underled", better=better, suit=card.suit, card=card)
            taking = self.contract.takers is self.view.seat.team
            if better.suit is self.trumps and card.suit is not self.trumps and taking and trumps_against:
                yield _because("draw_trumps", better=better)
        if higher and self.points[card] >= _RICH > self.points[better]:
            yield _because("led_into_master", higher=higher[0], card=card)
        if higher and better.suit is not self.trumps and not self._above(better) and not trumps_against:
            yield _because("master_uncashed", better=better, suit=better.suit)

    def following(self, card: Card, better: Card) -> Iterator[Explanation]:
        seat, partner = self.view.seat, self.view.seat.partner
        played, instead = (self.trick.add(each, self.ranking) for each in (card, better))
        ours, ours_instead = self._sure(played, ours=True), self._sure(instead, ours=True)
        theirs, theirs_instead = self._sure(played, ours=False), self._sure(instead, ours=False)
        extra = self.points[card] - self.points[better]
        if self.contract.bid.height == GENERALE and self.contract.taker is partner:
            if played.winner is seat and instead.winner is partner:
                yield _because("took_generale", card=card)
            return
        if theirs and ours_instead:
            yield _because("missed_trick", better=better, card=card)
        if ours and ours_instead:
            if card.suit is self.trumps and better.suit is not self.trumps and instead.winner is partner:
                yield _because("wasted_trump")
            if extra < 0:
                yield _because("missed_points", better=better, card=card, points=-extra)
            if played.winner is seat and card.suit is better.suit and self.ranking.beats(card, better):
                yield _because("overpaid", better=better, card=card)
        if theirs and theirs_instead and extra > 0:
            yield _because("gave_points", card=card, better=better, points=extra)
        if played.winner is not seat and not self._above(card) and self._above(better):
            yield _because("threw_master", card=card, suit=card.suit)
        threat = self._threat(played, self.opponents)
        if threat and played.winner is seat and self.points[card] >= _RICH > self.points[better]:
            yield _because("exposed", seat=threat, card=card)
        if threat and ours_instead and played.winner in (seat, partner):
            yield _because("left_open", better=better, card=card, seat=threat)

    def _sure(self, trick: Trick, ours: bool) -> bool:
        """Whether that side is winning, and nobody of the other can take the trick from it."""
        assert trick.winner is not None
        leads = (trick.winner.team is self.view.seat.team) == ours
        return leads and not self._threat(trick, self.opponents if ours else (self.view.seat.partner,))

    def _threat(self, trick: Trick, seats: tuple[Seat, ...]) -> Seat | None:
        """One of these seats that is still to play, and may hold a card that takes the trick."""
        assert trick.best is not None
        led = trick.cards[0].suit
        for seat in trick.leader.round[len(trick.cards) :]:
            follows = any(card.suit is led and holders == (seat,) for card, holders in self.holders.items())
            held = (card for card, holders in self.holders.items() if seat in holders)
            if seat in seats and any(
                self.ranking.beats(c, trick.best) and (c.suit is led or not follows) for c in held
            ):
                return seat
        return None

    def _above(self, card: Card) -> list[Card]:
        """The hidden cards of its suit that beat it, best first."""
        higher = (other for other in self.holders if other.suit is card.suit and self.ranking.beats(other, card))
        return sorted(higher, key=self.ranking.strength.__getitem__, reverse=True)

    def _may_hold(self, seat: Seat, suit: Suit | None) -> bool:
        return any(card.suit is suit and seat in holders for card, holders in self.holders.items())

    def _ruffer(self, suit: Suit) -> Seat | None:
        """An opponent who has failed to follow this plain suit, and may have a trump."""
        led = (trick for trick in self.view.tricks if trick.cards[0].suit is suit is not self.trumps)
        out = {seat for trick in led for seat, card in trick.plays if card.suit is not suit}
        return next((seat for seat in self.opponents if seat in out and self._may_hold(seat, self.trumps)), None)
