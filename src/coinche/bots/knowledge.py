"""What a seat can prove about the hidden cards during the play. Nothing here is a guess."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from coinche.game.cards import PACK, Card, Ranking
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.game.tricks import Trick, playable
from coinche.game.view import View

_OTHER_HALF = {"K": "Q", "Q": "K"}


@dataclass(frozen=True, slots=True)
class Knowledge:
    gone: frozenset[Card]
    """The cards that have been played, including those in the trick under way."""
    holders: Mapping[Card, tuple[Seat, ...]]
    """Each hidden card, in pack order, with the seats that may hold it."""
    sizes: Mapping[Seat, int]
    """How many cards each other seat still holds."""

    @classmethod
    def of(cls, view: View) -> Knowledge:
        assert view.contract is not None and view.trick is not None
        ranking = view.rules.ranking(view.contract.bid.strain)
        tricks = (*view.tricks, view.trick)
        gone = frozenset(card for trick in tricks for card in trick.cards)
        others = view.seat.round[1:]
        holders = {card: list(others) for card in PACK if card not in gone and card not in view.hand}
        hidden = tuple(holders)
        denied = [denial for trick in tricks for denial in _denied_by_duty(trick, hidden, ranking, view.rules)]
        for seat, card in (*denied, *_denied_by_silence(view, tricks, ranking)):
            if seat in holders.get(card, ()):
                holders[card].remove(seat)
        for seat, card in _placed(view):
            if card in holders:
                holders[card] = [seat]
        played = view.trick.leader.round[: len(view.trick.cards)]
        sizes = {seat: 8 - len(view.tricks) - (seat in played) for seat in others}
        _count_places(holders, sizes)
        return cls(gone, {card: tuple(seats) for card, seats in holders.items()}, sizes)


def plain_losers(view: View) -> list[Card]:
    """The plain cards in hand that a hidden card of their suit beats."""
    assert view.contract is not None
    ranking, hidden = view.rules.ranking(view.contract.bid.strain), Knowledge.of(view).holders
    plain = (card for card in view.hand if card.suit is not ranking.trumps)
    return [card for card in plain if any(other.suit is card.suit and ranking.beats(other, card) for other in hidden)]


def other_half(card: Card) -> Card:
    """The queen for a king, and the king for a queen."""
    return Card(_OTHER_HALF[card.rank] + card.suit)


def _denied_by_duty(
    trick: Trick, hidden: tuple[Card, ...], ranking: Ranking, rules: Rules
) -> Iterator[tuple[Seat, Card]]:
    """A seat holds no card that would have made its play illegal. Asking the engine keeps this true of any rules."""
    if not trick.cards:
        return
    led, before = trick.cards[0].suit, Trick(trick.leader)
    if led not in ranking.high_suits and all(card.suit is led for card in trick.cards):
        return
    binding = [card for card in hidden if card.suit is led or card.suit is ranking.trumps]
    for seat, played in trick.plays:
        yield from ((seat, card) for card in binding if played not in playable((played, card), before, ranking, rules))
        before = before.add(played, ranking)


def _denied_by_silence(view: View, tricks: tuple[Trick, ...], ranking: Ranking) -> Iterator[tuple[Seat, Card]]:
    """A seat that played a king or queen without saying "belote" lacks the other, since the word is compulsory."""
    assert view.contract is not None
    said = [belote.card for belote in view.belotes]
    for trick in tricks:
        for seat, card in trick.plays:
            if card.rank in _OTHER_HALF and card.suit in ranking.high_suits and card not in said:
                taking = seat.team is view.contract.takers
                if view.rules.belote == "both" or (view.rules.belote == "takers" and taking):
                    yield seat, other_half(card)


def _placed(view: View) -> Iterator[tuple[Seat, Card]]:
    if view.turned and view.contract:
        yield view.contract.taker, view.turned
    yield from ((belote.seat, other_half(belote.card)) for belote in view.belotes)
    yield from ((shown.seat, card) for shown in view.shown for card in shown.cards)


def _count_places(holders: dict[Card, list[Seat]], sizes: Mapping[Seat, int]) -> None:
    """Narrow down `holders` by counting.

    A seat with just enough possible cards holds them all. A seat whose certain cards fill its hand holds no other.
    """
    before = None
    while before != (before := sum(map(len, holders.values()))):
        for seat, size in sizes.items():
            possible = [card for card, seats in holders.items() if seat in seats]
            doubtful = [card for card in possible if len(holders[card]) > 1]
            if len(possible) == size:
                holders.update({card: [seat] for card in doubtful})
            elif len(possible) - len(doubtful) == size:
                for card in doubtful:
                    holders[card].remove(seat)
