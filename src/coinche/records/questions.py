"""A hand and the auction so far, as someone types them to ask what to bid."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from coinche.game.cards import Card
from coinche.game.refusals import excerpt
from coinche.game.seats import Seat
from coinche.records.spelling import (
    MAX_HAND_CHARS,
    BadSpelling,
    Letters,
    Typed,
    is_french,
    read_seat,
    scan_action,
    scan_cards,
    split_moves,
)
from coinche.records.text import fold

_LONGEST_CALL = 4
"""The most words that one call can take, as in "100 à sans atout"."""


def read_question(hand: str, auction: str) -> tuple[tuple[Card, ...], list[tuple[Seat | None, str]]]:
    """The cards, and each call with its seat if seats were given. Either text may settle what `C` is in the other."""
    if len(auction) > MAX_HAND_CHARS:
        raise BadSpelling("text_too_long", limit=MAX_HAND_CHARS)
    typed, calls = scan_cards(hand), list(_scan_calls(fold(auction)))
    said = [call for _, call in calls]
    whole = Letters.of([*typed, *said])
    french_cards, french_calls = is_french(typed, whole), is_french(said, whole)
    cards = tuple(Card(card.spelt(french_cards)) for card in typed)
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise BadSpelling("card_twice", card=card)
    return cards, [(seat, call.spelt(french_calls)) for seat, call in calls]


def _scan_calls(text: str) -> Iterator[tuple[Seat | None, Typed]]:
    if ":" in text:
        yield from ((read_seat(seat.upper()), scan_action(call)) for seat, call in split_moves(text))
        return
    words = re.findall(r"[^\s,;|/]+", text.replace(" - ", " "))
    while words:
        size, call = _first_call(words)
        yield None, call
        del words[:size]


def _first_call(words: list[str]) -> tuple[int, Typed]:
    for size in range(min(_LONGEST_CALL, len(words)), 0, -1):
        with suppress(BadSpelling):
            return size, scan_action(" ".join(words[:size]))
    raise BadSpelling("not_a_call", text=excerpt(words[0].upper()))
