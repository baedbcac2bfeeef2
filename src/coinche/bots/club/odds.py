"""Where the hidden cards probably lie: what is proved, leaning the way the calls and the cards point."""

from __future__ import annotations

from collections.abc import Mapping

from coinche.bots.conventions import custom, signals
from coinche.bots.knowledge import Knowledge
from coinche.game.cards import PACK, SUITS, Card
from coinche.game.seats import Seat
from coinche.game.tricks import Trick
from coinche.game.view import View

# These say how much likelier a seat is to hold a card, given its bids. None is certain, as people break the custom.
_PROMISED = 30.0
_OWN_SUIT = 2.2
_OWN_ACE = 1.5
_NOT_PROMISED = 0.2
_NOT_RAISED = 0.3
_TAKERS_TRUMPS = {"J": 7.0, "9": 3.5}
# These say the same of a call in the play. A player may know no calls, or have had no other card to spare.
_CALLED = 8.0
_DENIED = 0.3
_THIRD_TRUMP = {"third_trump": 1.6, "no_third_trump": 0.3}
# These say it of the master of a suit that a seat led low, and of a card below one that it had to give up.
_UNDERLED = 0.25
_CHEAPER = 0.15
_FITTING_ROUNDS = 3
_SUITS = {suit: [card for card in PACK if card.suit is suit] for suit in SUITS}


def chances(view: View, knowledge: Knowledge) -> dict[Seat, dict[Card, float]]:
    """For each other seat, the chance that it holds each card that it may hold."""
    weights = {
        seat: {card: 1.0 for card, seats in knowledge.holders.items() if seat in seats} for seat in knowledge.sizes
    }
    (_lean_on_take if view.turned else _lean_on_auction)(view, weights)
    _lean_on_signals(view, weights)
    _lean_on_cards(view, weights)
    # Scale in turn until each seat has its number of cards and each card is in one hand.
    for _ in range(_FITTING_ROUNDS):
        for seat, held in weights.items():
            scale = knowledge.sizes[seat] / (sum(held.values()) or 1)
            for card in held:
                held[card] *= scale
        for card, seats in knowledge.holders.items():
            total = sum([weights[seat][card] for seat in seats])
            for seat in seats:
                weights[seat][card] /= total
    return weights


def _lean_on_signals(view: View, weights: Mapping[Seat, dict[Card, float]]) -> None:
    for signal in signals.heard(view):
        held = weights.get(signal.seat, {})
        for card in held:
            if card is signal.holds:
                held[card] *= _CALLED
            elif card is signal.lacks:
                held[card] *= _DENIED
            elif card.suit is signal.card.suit:
                held[card] *= _THIRD_TRUMP.get(signal.kind, 1)


def _lean_on_cards(view: View, weights: Mapping[Seat, dict[Card, float]]) -> None:
    """In a suit contract few players lead under a master, or give points to a lost trick while they have less."""
    assert view.contract is not None and view.trick is not None
    ranking = view.rules.ranking(view.contract.bid.strain)
    if ranking.trumps is None:
        return
    left = {suit: sorted(cards, key=ranking.strength.__getitem__) for suit, cards in _SUITS.items()}
    unlikely: dict[tuple[Seat, Card], float] = {}
    for trick in (*view.tricks, view.trick):
        before = Trick(trick.leader)
        for seat, card in trick.plays:
            suit, best = left[card.suit], before.best
            if best is None:
                unlikely.setdefault((seat, suit[-1]), _UNDERLED)
            elif card.suit is trick.cards[0].suit and before.winner is not seat.partner:
                lost = not ranking.beats(card if len(before.cards) == 3 else suit[-1], best)
                if lost and ranking.points[card]:
                    unlikely.update({(seat, lower): _CHEAPER for lower in suit[: suit.index(card)]})
            suit.remove(card)
            before = before.add(card, ranking)
    for (seat, card), lean in unlikely.items():
        if card in weights.get(seat, ()):
            weights[seat][card] *= lean


def _lean_on_take(view: View, weights: Mapping[Seat, dict[Card, float]]) -> None:
    """A take promises no card. It makes trumps likelier, the best ones most, and less so if the jack was turned."""
    assert view.contract is not None
    strain, held = view.contract.bid.strain, weights.get(view.contract.taker, {})
    needed = 0.5 if view.turned == "J" + strain else 1
    for card in held:
        if card.suit.value == strain.value:
            held[card] *= _TAKERS_TRUMPS.get(card.rank, _OWN_SUIT) ** needed
        elif card in custom.support_values(strain):
            held[card] *= _OWN_ACE if strain in custom.SUIT_STRAINS else _OWN_ACE**4


def _lean_on_silence(view: View, said: custom.Message, partners: dict[Card, float]) -> None:
    """A player who passed when custom owed a raise probably had no card to raise with."""
    owed = said.asks_raise_of(said.seat.partner) and view.agreements.of(said.seat).raises == "custom"
    if owed and custom.left_unraised(said, view.calls):
        for card in partners.keys() & custom.support_values(said.bid.strain):
            partners[card] *= _NOT_RAISED


def _lean_on_auction(view: View, weights: Mapping[Seat, dict[Card, float]]) -> None:
    plays = [play for trick in (*view.tricks, view.trick) if trick for play in trick.plays]
    for said in custom.read(view.calls, view.rules):
        _lean_on_silence(view, said, weights.get(said.seat.partner, {}))
        if said.seat is view.seat or said.kind == "rebid":
            continue
        strain, held = said.bid.strain, weights[said.seat]
        elsewhere = [*view.hand, *(card for seat, card in plays if seat is not said.seat)]
        played = [card for seat, card in plays if seat is said.seat]
        holdings = custom.holdings(said, elsewhere, view.agreements)
        # Once the jack of an 80 has been seen, that bid no longer points to the nine.
        seen = max((sum(card in played for card in cards) for cards in holdings), default=0)
        holdings = [cards for cards in holdings if sum(card in played for card in cards) == seen]
        support = custom.support_values(strain)
        for card in held:
            share = sum(card in cards for cards in holdings) / len(holdings) if holdings else 0
            if share:
                held[card] *= max(1, _PROMISED * share**3)
            elif said.kind == "raise":
                if card in support:
                    held[card] *= _NOT_PROMISED if holdings else _OWN_ACE
            elif card.suit.value == strain.value:
                honour = card.rank in ("J", "9")
                held[card] *= _OWN_SUIT if not honour else _NOT_PROMISED if holdings else _OWN_SUIT**2
            elif card in support:
                held[card] *= _OWN_ACE if strain in custom.SUIT_STRAINS else _OWN_ACE**3
