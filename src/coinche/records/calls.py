"""Calls as people say them: "Ouest 80 pique, je coinche", or in Belote "une, je prends"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from coinche.game.actions import MIN_BID
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.records.spelling import (
    BARE_TAKE,
    CALLS,
    MAX_HAND_CHARS,
    SEATS,
    STRAINS,
    BadSpelling,
    Typed,
    any_of,
    folded,
    meanings,
    quoted,
)
from coinche.records.text import fold

SWEEP_COUNTS = (250, 252)
"""What every trick is worth, rounded or not. Players say these numbers for a capot."""


def _numbers(hundred: str, tens: str) -> dict[str, str]:
    """The names of the bids from 80 to 190, in a language whose tens run from 10 to 90."""
    by_ten = dict(zip(range(10, 100, 10), fold(tens).split(), strict=True))
    names = {by_ten[80]: 80, by_ten[90]: 90}
    for name in fold(hundred).split():
        names[name] = 100
        names |= {name + joint + ten: 100 + n for n, ten in by_ten.items() for joint in ("", "and", "و")}
    return {name: str(number) for name, number in names.items()}


_HEIGHTS = (
    _numbers("cent", "dix vingt trente quarante cinquante soixante soixantedix quatrevingt quatrevingtdix")
    | _numbers("hundred ahundred onehundred", "ten twenty thirty forty fifty sixty seventy eighty ninety")
    | _numbers("صد یکصد", "ده بیست سی چهل پنجاه شصت هفتاد هشتاد نود")
    | meanings({"80": "quatrevingts huitante", "82": "quatrevingtdeux", "90": "nonante"})
    | meanings({"capot": "capot capo کاپو کاپوت", "generale": "générale ژنرال"})
)
_STRAINS = STRAINS | {"sans": "NT"}
_CALLS = CALLS | meanings({"pass": "passes passed", "coinche": "coinches coinched doubles doubled"})
del _CALLS["declare"], _CALLS["annonce"]
PASS_ROUNDS = {"une": 1, "deux": 2}
"""At Belote, players pass by naming the round."""
_CALLS |= dict.fromkeys(PASS_ROUNDS, "pass")
_TAKE_VERBS = meanings({BARE_TAKE: "prends prend pris prise take takes took"})
_PERSIAN_TAKE_VERBS = meanings({BARE_TAKE: "برداشت برداشتم برمیدارم برمیدارد"})
_BESIDE_ME = meanings(
    {"S": "moi me", "N": "partenaire partner یار یارم", "E": "droite right راست", "W": "gauche left چپ"}
)
"""Seats as the person who asks sees them, from South."""
# "Je coinche" and "I pass" are how any player makes those calls, so they name no seat.
_PADDING = fold(
    "je j' i mon ma my a ai dit dis annonce annonces monte met puis et alors says said bids bid then and "
    "adversaire de من گفت میگوید خواند کرد داد میکنم میدهم بعد و"
).split()


def _spaced(names: Mapping[str, str]) -> str:
    """A pattern for these names, in which a space or a dash may part the words: "sans-atout"."""
    return "|".join(
        "[ -]?".join(map(re.escape, name)) if len(name) > 4 else re.escape(name) for name in _longest(names)
    )


def _longest(names: Mapping[str, str]) -> list[str]:
    return sorted(names, key=len, reverse=True)


_END = r"(?:(?<![^\W\d])|(?![^\W\d]))"
_HEIGHT = rf"(?P<height>[1-9][0-9]{{1,3}}(?![0-9])|{_spaced(_HEIGHTS)})"
_PREPOSITION = r"(?:(?:a|de|en|in|of|حکم) )?(?:(?:l')?atout )?"
_LINK = rf"[ ,-]*{_PREPOSITION}"
_NAMES = {name: strain for name, strain in _STRAINS.items() if len(name) > 2 or not name.isalpha()} | {"دل": "H"}
_BID = re.compile(rf"{_HEIGHT}{_LINK}(?P<strain>{_spaced(_STRAINS)}){_END}")
_BID_BACKWARDS = re.compile(rf"(?P<strain>{_spaced(_NAMES)}){_END} ?{_HEIGHT}{_END}")
_BARE_BID = re.compile(rf"{_HEIGHT}{_END}")
_STRAIN_AGAIN = re.compile(rf" ?(?P<strain>{_spaced(_NAMES)}){_END}")
_TAKE = re.compile(
    rf"(?:{any_of(_TAKE_VERBS)}|{_spaced(_PERSIAN_TAKE_VERBS)}){_END}"
    rf"(?: ?{_PREPOSITION}(?P<strain>{_spaced(_STRAINS)}){_END}(?! ?:))?"
)
_TAKE_BACKWARDS = re.compile(rf"(?P<strain>{_spaced(_NAMES)}) (?:را |رو )?(?:{_spaced(_PERSIAN_TAKE_VERBS)}){_END}")
_TAKE_OF_A_BID = re.compile(rf"prends?{_LINK}(?=(?:(?:{_spaced(_NAMES)}) ?)?{_HEIGHT})")
"""In "Ouest prend à 80 pique" the verb only leads to a bid."""
_WRITTEN_TAKE = re.compile(r"\b(?:(?i:take)(?=(?i:[hdc]|nt|at)\b)|take(?=S\b))")
"""The first word of `takeH`. Only the capital tells `takeS` from "takes"."""
_CALL = re.compile(rf"(?:{_spaced(_CALLS)}){_END}")
_SEAT = re.compile(rf"(?P<by>(?:par|by|توسط) )?(?P<seat>{any_of(SEATS | _BESIDE_ME)}){_END}")
_SKIPPED = re.compile(rf"[ :=!\"()-]|(?:{any_of(_PADDING)}){_END}")


class Said(NamedTuple):
    call: Typed
    seat: Seat | None = None
    beside_me: bool = False
    """Whether the seat was named from the writer's own, as "partner" is."""


def scan_calls(text: str, strain_needed: bool = True) -> list[Said]:
    """The calls in order. A seat may be named before its call, after it, or not at all."""
    folded(text, MAX_HAND_CHARS)
    said: list[Said] = []
    clause: list[Typed | re.Match[str]] = []
    for item in (*_items(fold(_WRITTEN_TAKE.sub("take ", text).replace("\n", ",")), strain_needed), None):
        if item is not None:
            clause.append(item)
        elif any(isinstance(each, Typed) for each in clause):
            said += _with_seats(clause)
            clause = []
    if clause:
        raise _not_a_call(clause[0])
    return said


def bid_meant(call: str, rules: Rules) -> str:
    """The call, with a number that can only stand for another bid replaced: 82 is 80, and 250 may be a capot."""
    if not (found := re.fullmatch(r"([0-9]{2,3})([A-Z]*)", call)):
        return call
    number, strain = int(found[1]), found[2]
    if (rules.max_bid < min(SWEEP_COUNTS) and number in SWEEP_COUNTS) or rules.max_bid < number == rules.capot_points:
        return f"capot{strain}"
    if number == MIN_BID + 2 or (number % 10 == 2 and rules.extra_two == "always"):
        return f"{number - 2}{strain}"
    return call


def _items(text: str, strain_needed: bool) -> Iterator[Typed | re.Match[str] | None]:
    """Each call, each seat, and None for the end of a clause."""
    place = 0
    while place < len(text):
        if text[place] in ",;|/.":
            yield None
            place += 1
        elif found := _BID.match(text, place) or _BID_BACKWARDS.match(text, place):
            bid, place = _bid(found[0], found["height"], _joined(found["strain"])), found.end()
            again = _STRAIN_AGAIN.match(text, place)
            if again and bid.suit != "c" and _STRAINS[_joined(again["strain"])] == _STRAINS[bid.suit]:
                place = again.end()
            yield bid
        elif not strain_needed and (found := _BARE_BID.match(text, place)):
            yield _bid(found[0], found["height"], "")
            place = found.end()
        elif found := _TAKE_OF_A_BID.match(text, place):
            place = found.end()
        elif found := _TAKE.match(text, place) or _TAKE_BACKWARDS.match(text, place):
            yield _bid(found[0], BARE_TAKE, _joined(found["strain"] or ""))
            place = found.end()
        elif found := _CALL.match(text, place):
            yield Typed(found[0], call := _CALLS[_joined(found[0])], call)
            place = found.end()
        elif found := _SEAT.match(text, place):
            yield found
            place = found.end()
        elif found := _SKIPPED.match(text, place):
            place = found.end()
        else:
            raise BadSpelling("not_a_call", text=quoted(re.split("[,;|/]", text[place:])[0].strip()))


def _bid(text: str, height: str, strain: str) -> Typed:
    height = _HEIGHTS.get(_joined(height), height)
    english = height + _STRAINS.get(strain, "")
    return Typed(text, english, height + "H" if strain == "c" else english, suit=strain)


def _with_seats(clause: list[Typed | re.Match[str]]) -> list[Said]:
    last = clause[-1]
    seats_follow = not isinstance(last, Typed) and not last["by"]
    said: list[Said] = []
    waiting: re.Match[str] | None = None
    for item in clause:
        if isinstance(item, Typed):
            said.append(_by(item, waiting) if waiting else Said(item))
            waiting = None
        elif seats_follow or item["by"]:
            if not said or said[-1].seat:
                raise _not_a_call(item)
            said[-1] = _by(said[-1].call, item)
        elif waiting:
            raise _not_a_call(waiting)
        else:
            waiting = item
    return said


def _by(call: Typed, named: re.Match[str]) -> Said:
    name = named["seat"]
    return Said(call, Seat(SEATS.get(name) or _BESIDE_ME[name]), name in _BESIDE_ME)


def _not_a_call(item: Typed | re.Match[str]) -> BadSpelling:
    return BadSpelling("not_a_call", text=quoted(item.text if isinstance(item, Typed) else item[0]))


def _joined(text: str) -> str:
    return text.replace(" ", "").replace("-", "")
