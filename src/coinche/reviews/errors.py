"""What the coach refuses to review."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.game.refusals import Refusal
from coinche.tables.errors import Forbidden, NotFound


class NoSuchDeal(NotFound):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "no_such_record": "There is no such match to review",
        "no_such_share": "This link leads to no deal",
        "deal_not_open": "There is no such deal yet: a deal must be over, and its hands no longer held back",
    }


class StillClosed(Forbidden):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "not_shared_yet": "Others are still playing this deal. You can share it once its day is over"
    }


class BadRecord(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "bad_record": "This record cannot be read. {problem}",
        "no_finished_deal": "The record has no finished deal to review",
        "too_many_deals": "A record to review has at most {limit} deals",
        "deal_too_long": "A deal to review has at most {limit} actions",
    }
