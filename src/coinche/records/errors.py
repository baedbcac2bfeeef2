"""The two ways in which a record fails. Each message names the place and the cause, on one line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import ClassVar, NamedTuple

from coinche.game.refusals import IllegalAction, Param, Refusal


class BadShape(Refusal):
    """Text that is not laid out as a record. A `detail` is in English, so translations do without it."""

    MESSAGES: ClassVar[Mapping[str, str]] = {
        "file_empty": "The file is empty",
        "not_json": "Not JSON at line {line}, column {column}: {detail}",
        "file_too_deep": "The file nests deeper than the limit of {limit} levels",
        "too_many_items": "The file has more items than the limit of {limit}",
        "too_many_actions": "The record has more actions than the limit of {limit}",
        "list_too_long": "There are {count}, more than the limit of {limit}",
        "field_missing": "“{text}” is missing",
        "other_format": "Expected {format}, the only one that this version reads, not {detail}",
        "not_an_object": "Expected an object in {{ }}, not {detail}",
        "not_a_list": "Expected a list in [ ], not {detail}",
        "not_a_string": "Expected a string, not {detail}",
        "not_a_truth": "Expected true or false, not {detail}",
        "not_a_choice": "It cannot be “{text}”. Choose from: {choices}",
        "seat_twice": "“{seat}” is given twice",
        "player_name_too_long": "The name is longer than the limit of {limit} characters",
        "deal_cut_short": "It stops at {seat}'s turn, but only the last deal may be unfinished",
        "hand_missing": "{seat}'s is missing",
        "not_eight_cards": "Expected 8 cards, not {count}",
        "wrong_card_count": "Expected {wanted} cards in Belote, not {count}",
        "stock_in_coinche": "Five cards a hand and a stock are a deal of Belote, but the record's rules are Coinche's",
        "stock_card_dealt": "{card} is in the stock, and is also dealt to {seat}",
        "dealt_twice": "{card} is dealt twice, to {detail} and to {seat}",
    }


class Place(NamedTuple):
    english: str
    params: Mapping[str, Param]
    """The same place for a page to word, by any of the keys `deal`, `field`, `seat`, `action` and `move`."""


class RecordError(ValueError):
    def __init__(self, cause: ValueError | str, *places: Place) -> None:
        super().__init__(f"{', '.join(place.english for place in places)}: {cause}" if places else str(cause))
        self.cause, self.places = cause, places

    def coded(self) -> dict[str, Param]:
        """The cause and its place, for a page to word. Empty if the cause has no code."""
        if not isinstance(self.cause, Refusal):
            return {}
        where = {f"at_{name}": value for place in self.places for name, value in place.params.items()}
        return {"cause": self.cause.code, **self.cause.params, **where}


class UnreadableRecord(RecordError):
    """The file cannot be read as a record."""


class FailedCheck(RecordError):
    """The file is a record, but of something that the rules or its proofs do not allow."""


@contextmanager
def at(english: str, **params: Param) -> Iterator[None]:
    """Name the place of any failure within. Places nest: "Deal 2, action 5: …"."""
    try:
        yield
    except RecordError as error:
        raise type(error)(error.cause, Place(english, params), *error.places) from error
    except ValueError as error:
        kind = FailedCheck if isinstance(error, IllegalAction) else UnreadableRecord
        raise kind(error, Place(english, params)) from error
