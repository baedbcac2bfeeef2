"""What a score sheet refuses."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.game.refusals import Refusal
from coinche.tables.errors import BadToken, NotFound, NotNow, Stale


class NotAWriter(BadToken):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "not_a_writer": "This link does not allow writing on this score sheet: ask for the writers' link again"
    }


class NoSuchSheet(NotFound):
    MESSAGES: ClassVar[Mapping[str, str]] = {"no_such_sheet": "There is no such score sheet"}


class Clash(Stale):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "already_entered": "Someone else has already entered deal {deal}",
        "line_changed": "Someone else has just changed deal {deal}",
        "line_removed": "That deal has been removed from the score sheet",
    }


class SheetFull(NotNow):
    MESSAGES: ClassVar[Mapping[str, str]] = {"sheet_full": "A score sheet has at most {limit} deals"}


class SheetUnfinished(NotNow):
    MESSAGES: ClassVar[Mapping[str, str]] = {"sheet_unfinished": "The match on this score sheet is not over"}


class OfConcours(NotNow):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "sheet_of_concours": "This score sheet belongs to a concours, which sets its rules, rounds and links"
    }


class BadEntry(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "takers_missing": "Say which side took the contract",
        "coinche_entry": "This is a bid of Coinche, and the rules are those of Belote",
        "belote_entry": "This is a take of Belote, and the rules are those of Coinche",
        "penalty_with_deal": "A line holds a penalty or a played deal, not both",
        "penalty_out_of_range": "A penalty is worth from 0 to {limit} points",
    }
