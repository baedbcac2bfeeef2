"""The cards of a recorded deal: four hands and, in Belote, the stock."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from coinche.game.cards import PACK, Card
from coinche.game.dealing import CARDS_TO_TAKE, Hands, check_cards
from coinche.game.rules import Rules
from coinche.game.seats import SEAT_NAMES, SEATS, Seat
from coinche.records.document import as_words, by_seat
from coinche.records.errors import BadShape, UnreadableRecord, at
from coinche.records.hands import scan_hand
from coinche.records.spelling import BadSpelling, Letters, Typed, is_french

_STOCK_CARDS = len(PACK) - 4 * CARDS_TO_TAKE


class TypedCards(NamedTuple):
    """The cards as they were typed, before the whole record has shown whether its suit `C` is clubs or cœur."""

    hands: Mapping[Seat, list[Typed]]
    stock: list[Typed]

    @classmethod
    def scan(cls, hands: object, stock: object, rules: Rules) -> TypedCards:
        if rules.turns_a_card:
            if stock is None:
                raise BadShape("field_missing", text="stock")
            return cls._scan(hands, stock)
        try:
            return cls._scan(hands, None)
        except UnreadableRecord:
            if stock is not None and cls._fits_belote(hands, stock):
                raise BadShape("stock_in_coinche") from None
            raise

    @property
    def piles(self) -> tuple[list[Typed], ...]:
        return (*self.hands.values(), self.stock)

    def read(self, whole: Letters, rules: Rules) -> tuple[Hands, tuple[Card, ...]]:
        hands: dict[str, list[str]] = {}
        for seat, cards in self.hands.items():
            with at(f"hands, {SEAT_NAMES[seat]}", field="hands", seat=seat):
                hands[seat] = _spelt(cards, whole)
        holders: dict[str, Seat] = {}
        for seat in SEATS:
            for card in hands[seat]:
                if card in holders:
                    raise BadShape("dealt_twice", card=card, detail=SEAT_NAMES[holders[card]], seat=seat)
                holders[card] = seat
        with at("stock", field="stock"):
            stock = _spelt(self.stock, whole)
            for place, card in enumerate(stock):
                if card in holders:
                    raise BadShape("stock_card_dealt", card=card, seat=holders[card])
                if card in stock[:place]:
                    raise BadSpelling("card_twice", card=card)
        return check_cards(rules, hands, stock)

    @classmethod
    def _fits_belote(cls, hands: object, stock: object) -> bool:
        with suppress(UnreadableRecord):
            return bool(cls._scan(hands, stock))
        return False

    @classmethod
    def _scan(cls, hands: object, stock: object) -> TypedCards:
        """The pack has one ace of spades. Where "as" would make more, it is also the French for another ace."""
        with suppress(UnreadableRecord):
            cards = cls._scan_once(hands, stock, as_is_spades=True)
            if sum(card.english == "AS" for pile in cards.piles for card in pile) == 1:
                return cards
        return cls._scan_once(hands, stock, as_is_spades=False)

    @classmethod
    def _scan_once(cls, hands: object, stock: object, as_is_spades: bool) -> TypedCards:
        scan = partial(_scan_pile, as_is_spades=as_is_spades)
        with at("hands", field="hands"):
            held = by_seat(hands, partial(scan, wanted=8 if stock is None else CARDS_TO_TAKE))
            if missing := [seat for seat in SEATS if seat not in held]:
                raise BadShape("hand_missing", seat=missing[0])
        with at("stock", field="stock"):
            return cls(held, [] if stock is None else scan(stock, wanted=_STOCK_CARDS))


def _scan_pile(value: object, wanted: int, as_is_spades: bool) -> list[Typed]:
    cards = scan_hand(as_words(value), wanted, as_is_spades)
    if len(cards) == wanted:
        return cards
    if wanted == 8:
        raise BadShape("not_eight_cards", count=len(cards))
    raise BadShape("wrong_card_count", count=len(cards), wanted=wanted)


def _spelt(cards: list[Typed], whole: Letters) -> list[str]:
    french = is_french(cards, whole)
    return [card.spelt(french) for card in cards]
