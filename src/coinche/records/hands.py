"""A hand as people type it: card by card, or with ranks that share a suit, named before or after them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from typing import NamedTuple

from coinche.records.spelling import (
    MAX_HAND_CHARS,
    RANKS,
    SUITS,
    BadSpelling,
    Typed,
    any_of,
    folded,
    quoted,
    scan_cards,
    typed_card,
)
from coinche.records.text import fold

_SHORT_SUITS = {"pi": "♠", "piq": "♠", "co": "♥", "ca": "♦", "car": "♦", "carr": "♦", "tr": "♣", "tref": "♣"}
_JOINING = frozenset(fold("de du en et le la les l j'ai of in and the و لو").split())
_VOID = frozenset(fold("rien aucun aucune chicane void none هیچ").split())
_FRENCH_SUITS = frozenset(fold("p pique piques cœur cœurs carreau carreaux trèfle trèfles").split())
_ENGLISH_SUITS = frozenset(
    {"s", "h", "d", "spade", "spades", "heart", "hearts", "diamond", "diamonds", "club", "clubs"}
)

_PIECE = re.compile(r"j'ai|\w+|[^\s.'\"()\[\]+&]")
_SHORT_RANK = r"10|[789ajqkvdrt]|(?<!\d)1(?!\d)"
_SURE_SUIT = any_of(SUITS.keys() - RANKS.keys())
_RUN = re.compile(rf"({_SURE_SUIT})?((?:{_SHORT_RANK})+|{any_of(RANKS)})({_SURE_SUIT})?")
_TIED_ACE = re.compile(rf"\bas-(?:{_SHORT_RANK})(?:-(?:{_SHORT_RANK}))* ")
"""An ace in a row of ranks whose suit follows, as in "As-10 H"."""
_CANONICAL = re.compile(r"(?:(?:10|[789jqka])[shdc]\W*){2,}")


class _Word(NamedTuple):
    kind: str
    """`rank`, `suit`, `either` for the letters D, K and T, `as`, or `comma`, `colon`, `dash` or `void`."""
    text: str


def scan_hand(text: str, size: int = 8, as_is_spades: bool = False) -> list[Typed]:
    """The cards of a hand that should have `size` of them, though it may have more or fewer.

    "As" is the French for an ace, and AS is the ace of spades. The rest of the hand tells which, unless
    `as_is_spades` asks for the ace of spades wherever it can be that.
    """
    plain = folded(text, MAX_HAND_CHARS)
    try:
        singles = scan_cards(text)
    except BadSpelling:
        return _scan_shared(text, one_by_one=False)
    if any(card.text == "as" for card in singles) and not (as_is_spades or _CANONICAL.fullmatch(plain)):
        with suppress(BadSpelling):
            if len(singles) >= size and _as_is_a_card(text, list(_words(text, one_by_one=True)), one_by_one=True):
                return singles
        return _scan_shared(text, one_by_one=True)
    # Card by card, "A D 10 cœur" would be the ace of diamonds and a heart, which leaves the hand a card short.
    if len(singles) < size and any(card.suit in RANKS for card in singles):
        with suppress(BadSpelling):
            return _scan_shared(text, one_by_one=True)
    return singles


def _scan_shared(text: str, one_by_one: bool) -> list[Typed]:
    """`one_by_one` says that the text can also be read card by card, so that a word such as AD is one card."""
    words = list(_words(text, one_by_one))
    words = _settle_letters(_settle_as(words, _as_is_a_card(text, words, one_by_one)))
    clauses = [list(clause) for comma, clause in groupby(words, lambda word: word.kind == "comma") if not comma]
    # Commas may part the suits, each named in its own way, or only the ranks, as in "as, roi et dix de cœur".
    for parts in (clauses, [*clauses[:1], [word for clause in clauses[1:] for word in clause]]):
        with suppress(BadSpelling):
            return [card for part in parts for card in _cards(part)]
    return list(_cards(words))


def _words(text: str, one_by_one: bool) -> Iterator[_Word]:
    # Folding would make an ace of the "à" in "V 9 à cœur", and a space of the end of a line.
    plain = fold(re.sub(r"(?i)à|a\u0300", " ", text).replace("\n", ",")).replace("بی بی", "بیبی")
    marks = dict.fromkeys(",;|/", "comma") | dict.fromkeys(":=", "colon") | {"-": "dash", "as": "as"}
    for found in _PIECE.finditer(plain):
        piece = _SHORT_SUITS.get(found[0], found[0])
        if piece in _JOINING:
            continue
        if piece in marks or piece in _VOID:
            yield _Word(marks.get(piece, "void"), piece)
        elif piece in RANKS or piece in SUITS:
            yield _named(piece)
        elif (card := re.fullmatch(r"(10|[1789ajqkvdrt])([dkt])", piece)) and (one_by_one or card[1].isdigit()):
            yield from (_Word("rank", card[1]), _Word("suit", card[2]))
        elif run := _RUN.fullmatch(piece):
            ranks = [run[2]] if run[2] in RANKS else re.findall(_SHORT_RANK, run[2])
            yield from (_named(name) for name in (run[1], *ranks, run[3]) if name)
        else:
            sign = plain[found.end() : found.end() + 1]
            raise BadSpelling("not_a_card", text=quoted(piece + sign * (sign in SUITS)))


def _named(name: str) -> _Word:
    return _Word("suit" if name not in RANKS else "either" if name in SUITS else "rank", name)


def _as_is_a_card(text: str, words: Sequence[_Word], one_by_one: bool) -> bool:
    """Whether an "as" with no suit of its own is the ace of spades."""
    if _TIED_ACE.search(fold(text)):
        return False
    suits = {word.text for word in words if word.kind == "suit"}
    ranks = {word.text for word in words if word.kind != "suit"}
    if suits & _ENGLISH_SUITS or (ranks & {"j", "q", "k"} and not suits & _FRENCH_SUITS):
        return True
    # Capitals mark the notation, unless all the French is in capitals, the suit that follows is named in French,
    # or a dash ties the ace to the next card.
    named = [word.text for word in words if word.kind in ("as", "suit")]
    telling = suits if text.isupper() else {suit for before, suit in pairwise(named) if before == "as"}
    in_french = bool(telling & _FRENCH_SUITS - {"p"})
    return one_by_one and not in_french and re.search(r"AS(?! ?[-–] ?\w)", text) is not None


def _settle_as(words: Sequence[_Word], is_card: bool) -> list[_Word]:
    settled: list[_Word] = []
    suits_first = bool(words) and words[0].kind == "suit"
    for place, word in enumerate(words):
        if word.kind != "as":
            settled.append(word)
            continue
        following = [each.kind for each in words[place + 1 : place + 3]]
        has_suit = following[:1] == ["suit"] or following in (["either"], ["either", "comma"])
        among_ranks = suits_first or (bool(settled) and settled[-1].kind == "rank")
        spades = is_card and not has_suit and not among_ranks
        settled += [_Word("rank", "a"), _Word("suit", "s")] if spades else [_Word("rank", "as")]
    return settled


def _settle_letters(words: Sequence[_Word]) -> list[_Word]:
    """D, K and T are each a rank in one language and a suit in the other."""
    texts = {word.text for word in words}
    english, french = bool(texts & {"j", "q", "s", "h"}), bool(texts & {"v", "r", "p", "valet", "dame", "roi"})
    suits = {word.text for word in words if word.kind == "suit"}
    suits_are_letters = not suits or bool(suits & set("shcp"))
    settled: list[_Word] = []
    for word, following in zip(words, [*(each.kind for each in words[1:]), ""], strict=False):
        if word.kind != "either":
            settled.append(word)
            continue
        if following in ("colon", "suit"):
            is_suit = following == "colon"
        elif english != french:
            is_suit = (word.text == "d") == english
        else:
            is_suit = suits_are_letters and bool(settled) and settled[-1].kind == "rank"
        settled.append(_Word("suit" if is_suit else "rank", word.text))
    return settled


def _cards(words: Sequence[_Word]) -> Iterator[Typed]:
    """The cards of words in which every suit comes before its ranks, or every suit after them."""
    suits_first = next((word.kind == "suit" for word in words if word.kind in ("rank", "suit")), False)
    groups: list[tuple[str, list[_Word]]] = [("", [])]
    for word in words if suits_first else reversed(words):
        if word.kind != "suit":
            groups[-1][1].append(word)
        elif groups[-1][1] or not _same_suit(groups[-1][0], word.text):
            groups.append((word.text, []))
    for suit, members in groups if suits_first else reversed(groups):
        ranks = [word.text for word in (members if suits_first else reversed(members)) if word.kind == "rank"]
        if ranks and not suit:
            raise BadSpelling("not_a_card", text=quoted(" ".join(ranks)))
        if suit and not ranks and not any(word.kind in ("dash", "void") for word in members):
            raise BadSpelling("not_a_card", text=quoted(suit))
        yield from (typed_card(f"{rank}{' ' * (len(suit) > 1)}{suit}", rank, suit) for rank in ranks)


def _same_suit(one: str, other: str) -> bool:
    """Whether two names in a row are one suit's sign and its name, as in "♣ trèfle"."""
    return one != other and "c" not in (one, other) and SUITS.get(one) == SUITS[other]
