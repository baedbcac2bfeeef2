"""From a pack to four hands: the shuffle or the gathering, the cut, and the packets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from coinche.game.cards import PACK, Card, in_pack_order
from coinche.game.draws import Draws
from coinche.game.rules import Rules
from coinche.game.seats import SEAT_NAMES, SEATS, Seat

Hands = Mapping[Seat, tuple[Card, ...]]
Pile = Sequence[Sequence[Card]]
"""Tricks or hands lying one on another, the top one first."""

EARLY_CARDS = 6
"""How many cards a player holds during the auction of a deal in two stages."""
_SMALLEST_CUT = 3


class Dealt(NamedTuple):
    """A deal's cards as they lie before anyone speaks."""

    listed: Hands
    """The hands as `Deal.new` takes them and a record lists them."""
    early: Hands
    """What each seat holds during the calls."""
    stock: tuple[Card, ...] = ()
    """The cards that are dealt only after the calls, the top one first."""

    @classmethod
    def of(cls, rules: Rules, dealer: Seat, hands: Hands) -> Dealt:
        """In a deal in two stages, the last two cards listed in each hand are still in the stock."""
        if not rules.two_stage:
            return cls(hands, hands)
        early = {seat: hand[:EARLY_CARDS] for seat, hand in hands.items()}
        return cls(hands, early, tuple(card for seat in dealer.next.round for card in hands[seat][EARLY_CARDS:]))


def check_hands(hands: Mapping[str, str | Iterable[str]]) -> Hands:
    """Four hands in canonical spelling, which must be the whole pack."""
    if not isinstance(hands, Mapping) or set(hands) != set(SEATS):
        raise ValueError("There must be one hand for each of S, E, N and W")
    checked: dict[Seat, tuple[Card, ...]] = {}
    holders: dict[Card, Seat] = {}
    for seat in SEATS:
        hand, name = hands[seat], SEAT_NAMES[seat]
        if not isinstance(hand, Iterable):
            raise ValueError(f"{name}'s hand must be a string or a list of cards")
        checked[seat] = tuple(map(Card, hand.split() if isinstance(hand, str) else hand))
        if len(checked[seat]) != 8:
            raise ValueError(f"{name} has {len(checked[seat])} cards, not 8")
        for card in checked[seat]:
            if card in holders:
                raise ValueError(f"{card} is dealt twice, to {SEAT_NAMES[holders[card]]} and to {name}")
            holders[card] = seat
    return checked


def draw_dealer(draws: Draws) -> Seat:
    return SEATS[draws.below(4)]


def deal_hands(rules: Rules, dealer: Seat, draws: Draws, piles: Sequence[Pile] | None = None) -> Hands:
    """Shuffle a new pack, or gather the last deal's `piles`; then cut and deal."""
    pack = draws.shuffled(PACK) if piles is None else _gather(piles, draws)
    cut = _SMALLEST_CUT + draws.below(len(pack) - 2 * _SMALLEST_CUT + 1)
    cards = iter(pack[cut:] + pack[:cut])
    hands: dict[Seat, tuple[Card, ...]] = dict.fromkeys(SEATS, ())
    for packet in ("3-3-2" if rules.two_stage else rules.packets).split("-"):
        for seat in dealer.next.round:
            hands[seat] += tuple(islice(cards, int(packet)))
    return hands


def _gather(piles: Sequence[Pile], draws: Draws) -> list[Card]:
    # The cards within a trick fall at random, or a player could work out every hand.
    return [card for pile in draws.shuffled(piles) for cards in pile for card in draws.shuffled(in_pack_order(cards))]
