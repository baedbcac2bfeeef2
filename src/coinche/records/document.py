"""The JSON of a record: its limits, and its fields in any letter case."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from coinche.game.options import spell
from coinche.game.refusals import Refusal, excerpt
from coinche.game.seats import SEAT_NAMES, SEATS, Seat
from coinche.records.errors import BadShape, UnreadableRecord, at
from coinche.records.spelling import seat_named
from coinche.records.text import BadFile, decode, fold

MAX_RECORD_BYTES = 16 * 1024 * 1024
MAX_DEPTH = 32
MAX_ITEMS = 1_000_000
"""Items are counted as commas and opening brackets, so that a huge document is refused before it is parsed."""

T = TypeVar("T")

_LONGEST_KEY = 100
# This matches a string, which is kept as it is, or a slip between strings that JSON does not allow: a comment, a
# comma after the last item, a character outside ASCII, or a capital in true, false or null.
_STRING_OR_SLIP = re.compile(
    r"""
    "(?:[^"\\]++|\\.)*+"?
    | (?P<blank> //[^\n]* | /\*.*?(?:\*/|\Z) | ,(?=\s*+[\]}]) )
    | (?P<foreign> [^\x00-\x7f]{1,100} | True | TRUE | False | FALSE | Null | NULL )
    """,
    re.VERBOSE | re.DOTALL,
)


def load(data: bytes) -> object:
    try:
        text = decode(data, MAX_RECORD_BYTES)
        if not text.strip():
            raise BadShape("file_empty")
        if sum(map(text.count, ",[{")) > MAX_ITEMS:
            raise BadShape("too_many_items", limit=MAX_ITEMS)
        try:
            document = _parse(text)
        except json.JSONDecodeError:
            document = _parse(_STRING_OR_SLIP.sub(_mend, text))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise UnreadableRecord(BadShape("not_json", line=error.lineno, column=error.colno, detail=cause)) from None
    except RecursionError:
        raise _too_deep() from None
    except Refusal as error:
        raise UnreadableRecord(error) from None
    _check_depth(document)
    return document


def _parse(text: str) -> object:
    return json.loads(text, object_pairs_hook=_object, parse_int=_integer, parse_float=_decimal, strict=False)


def _mend(found: re.Match[str]) -> str:
    if found["blank"]:
        return " " + "\n" * found["blank"].count("\n")
    return (fold(found["foreign"]) or " ") if found["foreign"] else found[0]


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise BadFile.duplicate(key)
        found[key] = value
    return found


def _integer(digits: str) -> int | float:
    # Python refuses to convert a very long integer, which may well be in a field that we ignore.
    return int(digits) if len(digits) < 100 else float(digits)


def _decimal(digits: str) -> float | str:
    # In France 1.000 is a thousand, so such a number stays as text for `rules_from` to read.
    return digits if digits[-4:-3] == "." else float(digits)


def _check_depth(document: object) -> None:
    layer: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        inner = (item.values() if isinstance(item, dict) else item for item in layer if isinstance(item, dict | list))
        layer = [item for items in inner for item in items if isinstance(item, dict | list)]
    if layer:
        raise _too_deep()


def _too_deep() -> UnreadableRecord:
    return UnreadableRecord(BadShape("file_too_deep", limit=MAX_DEPTH))


def fields(value: object, *, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> dict[str, Any]:
    """The fields of an object that we know. One that is null counts as left out."""
    known: dict[str, Any] = {}
    for key, item in as_object(value).items():
        name = fold(key[:_LONGEST_KEY])
        if name in known:
            raise BadFile.duplicate(name)
        if name in required or name in optional:
            known[name] = item
    for name in required:
        if known.get(name) is None:
            raise BadShape("field_missing", text=name)
    return {name: item for name, item in known.items() if item is not None}


def as_object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadShape("not_an_object", detail=described(value))
    return value


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise BadShape("not_a_string", detail=described(value))
    return value


def as_words(value: object) -> str:
    """Cards or actions, given as one string or as a list of strings."""
    return ", ".join(map(as_text, value)) if isinstance(value, list) else as_text(value)


def described(value: object) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return "null" if value is None else excerpt(spell(value))


def by_seat(value: object, read: Callable[[object], T]) -> dict[Seat, T]:
    given: dict[Seat, object] = {}
    for key, item in as_object(value).items():
        if (seat := seat_named(key)) is None:
            continue
        if seat in given:
            raise BadShape("seat_twice", seat=seat)
        given[seat] = item
    found = {}
    for seat in SEATS:
        if given.get(seat) is not None:
            with at(SEAT_NAMES[seat], seat=seat):
                found[seat] = read(given[seat])
    return found
