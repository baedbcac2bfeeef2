"""Seats, cards and actions as people type them, in English, French or Persian.

A card is its rank then its suit, so a letter's place settles `D` (dame, diamonds), `K` (king, carreau) and `T` (ten,
trèfle). That leaves the suit `C`, clubs or cœur, which the other letters of the text must settle.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import ClassVar, NamedTuple

from coinche.game.refusals import Refusal, excerpt
from coinche.game.seats import Seat
from coinche.records.text import fold

MAX_HAND_CHARS = 1000
MAX_ACTIONS_CHARS = 100_000
BARE_TAKE = "take"
"""A take that names no suit, as "je prends" does. It means the turned one."""


class BadSpelling(Refusal):
    """Text that is no seat, card or action, or that could be two."""

    MESSAGES: ClassVar[Mapping[str, str]] = {
        "not_a_seat": "“{text}” is not a seat: use S, E, N or W",
        "not_a_card": "“{text}” is not a card: write ranks with their suit, as in JH, V♥ or J 9 A hearts",
        "not_an_action": "“{text}” is not an action: write the seat and a call or card, as in S:90H, E:pass or N:JH",
        "not_a_call": "“{text}” is not a call: write a level with its suit, as in 90H, or pass, coinche or surcoinche",
        "ambiguous_c": "C is ambiguous, clubs or cœur: “{english}” has English letters and “{french}” French ones. "
        "Keep to one language, or write ♣ and ♥",
        "which_c": "Is the C in “{text}” clubs or cœur? Write ♣ or ♥, or the suit's name",
        "card_twice": "{card} is given twice",
        "text_too_long": "The text is longer than the limit of {limit} characters",
    }


def meanings(names: Mapping[str, str]) -> dict[str, str]:
    """What each folded word means, from the words that each meaning has."""
    return {fold(word): meaning for meaning, words in names.items() for word in words.split()}


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


SEATS = meanings({"S": "s south sud جنوب", "E": "e east est شرق", "N": "n north nord شمال", "W": "w west o ouest غرب"})
RANKS = meanings(
    {
        "7": "7 seven sept هفت",
        "8": "8 eight huit هشت",
        "9": "9 nine neuf نه",
        "10": "10 t ten dix ده",
        "J": "j v jack valet سرباز",
        "Q": "q d queen dame بیبی",
        "K": "k r king roi شاه",
        "A": "a 1 ace as آس تک",
    }
)
SUITS = meanings(
    {
        "S": "s p ♠ ♤ spade spades pique piques پیک",
        "H": "h ♥ ♡ ❤ heart hearts cœur cœurs دل",
        "D": "d k ♦ ♢ diamond diamonds carreau carreaux خشت",
        "C": "c t ♣ ♧ club clubs trèfle trèfles گشنیز خاج",
    }
)
CALLS = meanings(
    {
        "pass": "pass passe پاس",
        "coinche": "coinche coinchée contre contrée double کوانش",
        "surcoinche": "surcoinche surcoinchée surcontre surcontrée redouble سورکوانش",
        "declare": "declare annonce",
    }
)
STRAINS = SUITS | meanings(
    {"NT": "nt sa notrump notrumps sansatout بیحکم", "AT": "at ta alltrump alltrumps toutatout همهحکم"}
)

_ENGLISH_RANKS, _ENGLISH_SUITS = frozenset("tjqk"), frozenset("shd")
_FRENCH_RANKS, _FRENCH_SUITS = frozenset("vdr"), frozenset("pkt")

_SEPARATORS = " ,;|/.-"
_SUIT = rf"(?:{any_of(SUITS)})(?:(?<![^\W\d])|(?![^\W\d]))"
_RANK = any_of(RANKS)
# In "AS K♥" the K begins the next card: it is not the carreau of an "as".
_CARD = re.compile(rf"(?P<rank>(?!as (?:{_RANK}) ?{_SUIT})(?:{_RANK})|a)(?: de | of | ?)(?P<suit>{_SUIT})")
_BID = re.compile(r"(?P<height>[1-9][0-9]{1,3}|capot|generale)(?: (?:a|de|en|in) | ?)(?P<strain>\D+)")
_TAKE = re.compile(r"(?:je |i )?(?:takes(?= )|take|prends|prend|prise|برداشت)(?: (?:a|de|en|in) | ?)(?P<strain>\D*)")
_SILENT = re.compile(r" ?/ ?silent$")
_SPEAKER = re.compile(r"(?<![a-z0-9])([a-z]+|جنوب|شرق|شمال|غرب) ?:")


class Typed(NamedTuple):
    """A card or an action that has been read, except that a suit `C` may still be clubs or cœur."""

    text: str
    english: str
    """Its canonical spelling if `C` is clubs."""
    french: str
    """Its canonical spelling if `C` is cœur."""
    rank: str = ""
    suit: str = ""

    def spelt(self, french: bool) -> str:
        return self.french if french else self.english


def seat_named(text: str) -> Seat | None:
    seat = SEATS.get(fold(text[:MAX_HAND_CHARS]))
    return Seat(seat) if seat else None


def read_seat(text: str) -> Seat:
    if (seat := seat_named(text)) is None:
        raise BadSpelling("not_a_seat", text=excerpt(text))
    return seat


def scan_cards(text: str) -> list[Typed]:
    """Cards that each have their own suit. `hands.scan_hand` also reads ranks that share one."""
    rest, cards = folded(text, MAX_HAND_CHARS), []
    while rest := rest.lstrip(_SEPARATORS):
        if not (found := _CARD.match(rest)):
            raise BadSpelling("not_a_card", text=quoted(re.split("[ ,;]", rest)[0]))
        cards.append(typed_card(found[0], found["rank"], found["suit"]))
        rest = rest[found.end() :]
    return cards


def split_moves(text: str) -> list[tuple[str, str]]:
    """Each seat with its action, both still to be read. Only a seat's colon ends an action, which may hold spaces."""
    before, *parts = _SPEAKER.split(folded(text, MAX_ACTIONS_CHARS))
    if stray := before.strip(_SEPARATORS):
        raise BadSpelling("not_an_action", text=quoted(stray))
    return list(zip(parts[::2], parts[1::2], strict=True))


@lru_cache(maxsize=1024)
def scan_action(text: str) -> Typed:
    """One action from `split_moves`. A bid may be of a number that no rules allow."""
    text = text.lstrip(" ").rstrip(_SEPARATORS + "!")
    if call := CALLS.get(_joined(text)):
        return Typed(text, call, call)
    played = _SILENT.sub("", text)
    if found := _CARD.fullmatch(played):
        return typed_card(text, found["rank"], found["suit"], "" if played == text else "/silent")
    found = _BID.fullmatch(text) or _TAKE.fullmatch(text)
    if found and not found["strain"]:
        return Typed(text, BARE_TAKE, BARE_TAKE)
    if found and (strain := _joined(found["strain"])) in STRAINS:
        height = found.groupdict().get("height", "take")
        return Typed(text, height + STRAINS[strain], height + ("H" if strain == "c" else STRAINS[strain]), suit=strain)
    raise BadSpelling("not_an_action", text=quoted(text))


class Letters(NamedTuple):
    """A word that shows a text to be in English letters, and one that shows it to be in French ones."""

    english: str | None
    french: str | None
    crossed: bool
    """Whether the text has one language's ranks on the other's suits, as in JP or VH. Its ranks then tell nothing."""

    @classmethod
    def of(cls, words: Iterable[Typed]) -> Letters:
        distinct = dict.fromkeys(words)
        crossed = any(
            (word.rank in _ENGLISH_RANKS and word.suit in _FRENCH_SUITS)
            or (word.rank in _FRENCH_RANKS and word.suit in _ENGLISH_SUITS)
            for word in distinct
        )
        english, french = witnesses(distinct, crossed)
        if not (english or french):
            # With nothing better to go by, a rank on any suit shows the language, as the V does in "V♥ 9C".
            english = next((word.text for word in distinct if word.rank in _ENGLISH_RANKS), None)
            french = next((word.text for word in distinct if word.rank in _FRENCH_RANKS), None)
        return cls(english, french, crossed)


def is_french(words: Collection[Typed], whole: Letters) -> bool:
    """Whether `C` is cœur in these words, which are part or all of a text with the letters `whole`."""
    if all(word.english == word.french for word in words):
        return False
    # The words' own letters count first, because each part of a file may have been typed in another language.
    english, french = witnesses(words, whole.crossed)
    if not (english or french):
        english, french = whole.english, whole.french
    if english and french:
        raise BadSpelling("ambiguous_c", english=quoted(english), french=quoted(french))
    return french is not None


def witnesses(words: Collection[Typed], crossed: bool) -> tuple[str | None, str | None]:
    """The first English word and the first French one, going by suit letters and by rank letters on a `C`."""

    def first(suits: Collection[str], ranks: Collection[str]) -> str | None:
        telling = (w for w in words if w.suit in suits or (w.suit == "c" and w.rank in ranks and not crossed))
        return next((word.text for word in telling), None)

    return first(_ENGLISH_SUITS, _ENGLISH_RANKS), first(_FRENCH_SUITS, _FRENCH_RANKS)


@lru_cache(maxsize=1024)
def typed_card(text: str, rank: str, suit: str, ending: str = "") -> Typed:
    english = RANKS[rank] + SUITS[suit] + ending
    return Typed(text, english, RANKS[rank] + "H" + ending if suit == "c" else english, rank, suit)


def folded(text: str, limit: int) -> str:
    if len(text) > limit:
        raise BadSpelling("text_too_long", limit=limit)
    return fold(text)


def _joined(text: str) -> str:
    return text.replace(" ", "").replace("-", "")


def quoted(text: str) -> str:
    return excerpt(text.upper())
