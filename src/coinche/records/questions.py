"""A hand, any turned card and the calls so far, as someone types them to ask what to say."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from coinche.game.cards import Card
from coinche.game.seats import Seat
from coinche.records.calls import PASS_ROUNDS, scan_calls
from coinche.records.hands import scan_hand
from coinche.records.spelling import MAX_HAND_CHARS, BadSpelling, Letters, Typed, is_french, quoted, witnesses
from coinche.records.text import fold

LetterC = Literal["usual", "ask", "clubs", "hearts"]
"""What the suit C is. Under `usual` and `ask` the other letters decide; if they cannot, it is clubs, or a question."""

_FRENCH_WORDS = re.compile(
    r"\b(?:valet|dame|roi|piques?|coeurs?|carreaux?|trefles?|passe|prends?|une|deux|ouest|nord|sud)\b"
)
_MOST_WORDS = 40
"""No hand takes more words than this, so the search for a readable beginning stops there."""


class Heard(NamedTuple):
    seat: Seat | None
    call: str
    round: int | None = None
    """The round of Belote that a pass names, as "deux" does."""


class Question(NamedTuple):
    cards: tuple[Card, ...]
    calls: list[Heard]
    asker: Seat | None
    """The seat of whoever asks, if the calls name seats from there."""
    turned: tuple[Card, ...]
    """Whatever was given as the turned card, which may be none or too many."""


def read_question(hand: str, auction: str, size: int = 8, letter_c: LetterC = "usual", turned: str = "") -> Question:
    """Any of the texts may settle what `C` is in the others. `size` is how many cards the hand should have."""
    typed, said = scan_hand(hand, size), scan_calls(auction)
    calls, face_up = [each.call for each in said], scan_hand(turned, 1, as_is_spades=True)
    if letter_c == "usual" and _FRENCH_WORDS.search(fold(f"{hand} {auction} {turned}")):
        letter_c = "ask"
    whole = [*typed, *face_up, *calls]
    french_cards, french_calls = (_c_is_hearts(part, whole, letter_c) for part in ([*typed, *face_up], calls))
    cards = tuple(Card(card.spelt(french_cards)) for card in typed)
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise BadSpelling("card_twice", card=card)
    asker = Seat.S if any(each.beside_me for each in said) else None
    heard = [Heard(seat, call.spelt(french_calls), PASS_ROUNDS.get(call.text)) for call, seat, _ in said]
    return Question(cards, heard, asker, tuple(Card(card.spelt(french_cards)) for card in face_up))


def read_beginning(hand: str, size: int, letter_c: LetterC) -> tuple[tuple[Card, ...], str]:
    """The cards of as much of a half-typed hand as can be read, and the rest of its text."""
    ends = [word.end() for word in re.finditer(r"[^\s,;،]+", hand[:MAX_HAND_CHARS])][:_MOST_WORDS]
    for end in reversed(ends):
        with suppress(BadSpelling):
            return read_question(hand[:end], "", size, letter_c).cards, hand[end:].lstrip(" ,;،")
    return (), hand


def _c_is_hearts(part: Sequence[Typed], whole: Sequence[Typed], letter_c: LetterC) -> bool:
    if letter_c in ("clubs", "hearts"):
        return letter_c == "hearts"
    letters = Letters.of(whole)
    if is_french(part, letters):
        return True
    doubtful = next((word for word in part if word.english != word.french), None)
    if letter_c == "ask" and doubtful and not witnesses(whole, letters.crossed)[0]:
        raise BadSpelling("which_c", text=quoted(doubtful.text))
    return False
