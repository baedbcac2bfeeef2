"""What a player could prove against a card. A fact is given as the reason only where it accounts for the cost."""

from __future__ import annotations

from collections.abc import Iterator

from coinche.bots.knowledge import Knowledge
from coinche.coach.evidence import Fault, Mechanism
from coinche.coach.explanations import Explanation, sides
from coinche.game.actions import GENERALE
from coinche.game.announcements import carre_points, combinations
from coinche.game.cards import Card, Suit
from coinche.game.refusals import Param
from coinche.game.seats import Seat
from coinche.game.tricks import Trick
from coinche.game.view import View


def undeclared(view: View) -> Explanation:
    assert view.contract is not None
    held = combinations(view.seat, view.hand, carre_points(view.rules, view.contract.bid.strain))
    return Explanation.of("undeclared", points=sum(each.points for each in held))


def card_faults(view: View, card: Card, better: Card) -> list[Fault]:
    facts = _Facts(view)
    return [*(facts.following(card, better) if facts.trick.cards else facts.leading(card, better))]


def _fault(code: str, *grounds: Mechanism, **params: Param) -> Fault:
    return Fault(Explanation.of(code, **params), grounds)


class _Facts:
    """Each explanation is true of the card played and not of the better one, so it is a difference between them."""

    def __init__(self, view: View) -> None:
        assert view.contract is not None and view.trick is not None
        self.view, self.contract, self.trick = view, view.contract, view.trick
        self.ranking = view.rules.ranking(view.contract.bid.strain)
        self.trumps, self.points = self.ranking.trumps, self.ranking.points
        self.holders = Knowledge.of(view).holders
        self.us, self.them = sides(view)
        self.opponents = (view.seat.next, view.seat.previous)

    def leading(self, card: Card, better: Card) -> Iterator[Fault]:
        if (seat := self._ruffer(card.suit)) and not self._ruffer(better.suit):
            ruffs = Mechanism("card_trumped_by", card, seat), Mechanism("ruff_given")
            yield _fault("shown_out", *ruffs, seat=seat, suit=card.suit, card=card)
        trumps_against = any(self._may_hold(seat, self.trumps) for seat in self.opponents)
        if card.suit is self.trumps and better.suit is not self.trumps and not trumps_against:
            yield _fault("nothing_to_draw", Mechanism("trump_trick_lost"), them=self.them, card=card)

    def following(self, card: Card, better: Card) -> Iterator[Fault]:
        seat, partner = self.view.seat, self.view.seat.partner
        played, instead = (self.trick.add(each, self.ranking) for each in (card, better))
        ours, ours_instead = self._sure(played, ours=True), self._sure(instead, ours=True)
        theirs, theirs_instead = self._sure(played, ours=False), self._sure(instead, ours=False)
        extra = self.points[card] - self.points[better]
        if self.contract.bid.height == GENERALE and self.contract.taker is partner:
            if played.winner is seat and instead.winner is partner:
                yield _fault("took_generale", Mechanism("trick_lost"), seat=partner, card=card)
            return
        if theirs and ours_instead:
            yield _fault("missed_trick", Mechanism("trick_lost"), them=self.them, better=better, card=card)
        if ours and ours_instead:
            if card.suit is self.trumps and better.suit is not self.trumps and instead.winner is partner:
                yield _fault("wasted_trump", Mechanism("spent_early"), seat=partner, card=card)
            if extra < 0:
                missed = Mechanism("trick_starved"), Mechanism("card_lost", better)
                yield _fault("missed_points", *missed, us=self.us, better=better, card=card, points=-extra)
            if played.winner is seat and card.suit is better.suit and self.ranking.beats(card, better):
                yield _fault("overpaid", Mechanism("spent_early"), better=better, card=card)
        if theirs and theirs_instead and extra > 0:
            given = Mechanism("trick_fed"), Mechanism("card_lost", card)
            yield _fault("gave_points", *given, them=self.them, card=card, better=better, points=extra)
        if played.winner is not seat and self._is_master(card) and not self._is_master(better):
            yield _fault("threw_master", Mechanism("wins_no_trick", card), card=card, suit=card.suit)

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

    def _is_master(self, card: Card) -> bool:
        return not any(other.suit is card.suit and self.ranking.beats(other, card) for other in self.holders)

    def _may_hold(self, seat: Seat, suit: Suit | None) -> bool:
        return any(card.suit is suit and seat in holders for card, holders in self.holders.items())

    def _ruffer(self, suit: Suit) -> Seat | None:
        """An opponent who has failed to follow this plain suit, and may have a trump."""
        led = (trick for trick in self.view.tricks if trick.cards[0].suit is suit is not self.trumps)
        out = {seat for trick in led for seat, card in trick.plays if card.suit is not suit}
        return next((seat for seat in self.opponents if seat in out and self._may_hold(seat, self.trumps)), None)
