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
CARDS_TO_TAKE = 5
"""How many cards a player holds during the take of Belote."""
_SMALLEST_CUT = 3

Cards = str | Iterable[str]
"""Cards as a program gives them: `"JH 9H"` or `["JH", "9H"]`."""


class Dealt(NamedTuple):
    """A deal's cards as they lie before anyone speaks."""

    listed: Hands
    """The hands as `Deal.new` takes them and a record lists them."""
    early: Hands
    """What each seat holds during the calls."""
    stock: tuple[Card, ...] = ()
    """The cards that are dealt only after the calls, the top one first."""

    @classmethod
    def of(cls, rules: Rules, dealer: Seat, hands: Hands, stock: tuple[Card, ...] = ()) -> Dealt:
        """Belote lists its stock apart. In a Coinche in two stages, it is the last two cards listed in each hand."""
        if rules.turns_a_card or not rules.two_stage:
            return cls(hands, hands, stock)
        early = {seat: hand[:EARLY_CARDS] for seat, hand in hands.items()}
        return cls(hands, early, tuple(card for seat in dealer.next.round for card in hands[seat][EARLY_CARDS:]))


def cards_when_calling(rules: Rules) -> int:
    """How many cards a player holds when the calls begin."""
    return CARDS_TO_TAKE if rules.turns_a_card else EARLY_CARDS if rules.two_stage else 8


def check_cards(rules: Rules, hands: Mapping[str, Cards], stock: Cards | None) -> tuple[Hands, tuple[Card, ...]]:
    """Four hands and Belote's stock, in canonical spelling. Together they must be the whole pack."""
    if not isinstance(hands, Mapping) or set(hands) != set(SEATS):
        raise ValueError("There must be one hand for each of S, E, N and W")
    if rules.turns_a_card and stock is None:
        raise ValueError("A deal of Belote needs its stock: the twelve cards not dealt, the turned card first")
    if not rules.turns_a_card and stock:
        raise ValueError('Only Belote has a stock: give eight cards a hand, or use rules with game="belote"')
    size = CARDS_TO_TAKE if rules.turns_a_card else 8
    holders: dict[Card, str] = {}

    def check(cards: Cards, wanted: int, holder: str, whose: str) -> tuple[Card, ...]:
        if not isinstance(cards, Iterable):
            raise ValueError(f"{whose} must be a string or a list of cards")
        checked = tuple(map(Card, cards.split() if isinstance(cards, str) else cards))
        if len(checked) != wanted:
            raise ValueError(f"{holder.capitalize()} has {len(checked)} cards, not {wanted}")
        for card in checked:
            if card in holders:
                raise ValueError(f"{card} is dealt twice, to {holders[card]} and to {holder}")
            holders[card] = holder
        return checked

    listed = {seat: check(hands[seat], size, SEAT_NAMES[seat], f"{SEAT_NAMES[seat]}'s hand") for seat in SEATS}
    return listed, check(stock or (), len(PACK) - 4 * size, "the stock", "The stock")


def draw_dealer(draws: Draws) -> Seat:
    return SEATS[draws.below(4)]


def next_dealer(rules: Rules, dealer: Seat, passed_out: bool) -> Seat:
    return dealer if passed_out and rules.redeal == "same" else dealer.next


def deal_cards(
    rules: Rules, dealer: Seat, draws: Draws, piles: Sequence[Pile] | None = None
) -> tuple[Hands, tuple[Card, ...]]:
    """Shuffle a new pack, or gather the last deal's `piles`; then cut and deal. Gives the hands, and Belote's stock."""
    pack = draws.shuffled(PACK) if piles is None else _gather(piles, draws)
    cut = _SMALLEST_CUT + draws.below(len(pack) - 2 * _SMALLEST_CUT + 1)
    cards = iter(pack[cut:] + pack[:cut])
    hands: dict[Seat, tuple[Card, ...]] = dict.fromkeys(SEATS, ())
    for packet in _packets(rules).split("-"):
        for seat in dealer.next.round:
            hands[seat] += tuple(islice(cards, int(packet)))
    return hands, tuple(cards)


def _packets(rules: Rules) -> str:
    if rules.turns_a_card:
        return "2-3" if rules.packets == "2-3-3" else "3-2"
    return "3-3-2" if rules.two_stage else rules.packets


def _gather(piles: Sequence[Pile], draws: Draws) -> list[Card]:
    # The cards within a trick fall at random, or a player could work out every hand.
    return [card for pile in draws.shuffled(piles) for cards in pile for card in draws.shuffled(in_pack_order(cards))]
