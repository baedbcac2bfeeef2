"""What a table refuses. Each class stands for one HTTP status, and other features derive their own from these."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.game.refusals import Refusal


class BadToken(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "bad_token": "This token is unknown at this table, or has ended",
        "no_token": "This needs a token, sent as Authorization: Bearer",
    }


class Forbidden(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "host_only": "Only the host may do this",
        "seated_only": "Only someone seated at the table may do this",
        "not_your_seat": "Only its occupant or the host may free a seat",
        "chat_silenced": "At this table, chat is silenced during a deal",
        "phrases_only": "Among strangers there are only quick phrases, until everyone at the table allows chat",
        "no_take_backs": "This table does not allow take-backs",
        "no_hints": "This table does not allow hints",
        "others_playing": "Only the host may abandon a match that others are still playing. You may leave it instead",
        "alone_only": "Only someone alone with bots may take an action back",
        "table_fixed": "Everyone plays these deals on the same terms, so that cannot be done at this table",
        "other_teams_seat": "This seat is kept for another team",
        "table_closed": "Others are still playing these deals, so this table is closed to visitors for now",
    }


class NotFound(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "no_such_table": "There is no such table",
        "no_such_match": "This table has no such match",
        "no_such_code": "This code leads nowhere: it is mistyped, used or expired",
        "seat_not_kept": "The seat that you left is no longer kept for you",
    }


class Stale(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "stale": "The deal has moved on since that version: look at the table again",
        "seat_changed": "That seat has changed hands in the meantime: look at the table again",
        "future_version": "The table has not reached that version",
    }


class Taken(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {"seat_taken": "{seat}'s seat is taken"}


class NotNow(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "not_started": "The match has not started",
        "already_started": "Seats can be swapped only before the match starts",
        "already_seated": "You already have a seat at this table",
        "seats_empty": "Play waits until all four seats are filled",
        "not_between_deals": "There is nothing to be ready for now",
        "already_ready": "You have already said that you are ready",
        "not_your_shuffle": "You have no choice to make about the shuffle now",
        "match_not_over": "The match is not over",
        "not_away_long": "A bot may stand in only after {seconds} seconds' absence",
        "nothing_to_take_back": "You have no action to take back in a deal that is still in play",
        "too_many_take_backs": "A deal allows at most {limit} take-backs",
        "no_rematch": "This table has no rematch",
    }


class KeyReused(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {"key_reused": "This key was already used for a different request"}
