"""The refusals that belong to no feature, and the status of every refusal."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from coinche.game.refusals import IllegalAction, Refusal, excerpt
from coinche.live.errors import Overloaded
from coinche.tables.errors import BadToken, Forbidden, NotFound, NotNow, Stale, Taken


class Invalid(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "bad_request": "{problem}",
        "too_deep": "The JSON is nested more than {limit} deep",
        "too_slow": "The request's body did not arrive within {limit} seconds",
        "blank_name": "A name cannot be blank",
        "name_too_long": "A name has at most {limit} characters",
        "blank_line": "A chat line cannot be blank",
        "line_too_long": "A chat line has at most {limit} characters",
        "reason_too_long": "A penalty's reason has at most {limit} characters",
        "control_characters": "Text cannot hold control characters",
    }


class TooLarge(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {"too_large": "A request's body has at most {limit} bytes"}


class TooMany(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "chat_too_fast": "You are chatting too fast: wait {seconds} s",
        "too_many_changes": "Too many changes at this table: wait {seconds} s",
        "too_many_codes": "Too many wrong codes from this address: wait {seconds} s",
        "too_many_players": "Too many new players from this address: wait {seconds} s",
        "too_many_downloads": "You have downloaded your data too often: wait {seconds} s",
        "too_many_player_changes": "Too many changes to your player: wait {seconds} s",
        "too_many_tables": "Too many new tables from this address: wait {seconds} s",
        "too_many_waits": "Too many requests for a quick match from this address: wait {seconds} s",
        "too_many_reports": "This page asks for its table too often: wait {seconds} s",
        "too_many_sheets": "Too many new score sheets from this address: wait {seconds} s",
        "too_many_entries": "Too many changes to this score sheet: wait {seconds} s",
        "too_many_concours": "Too many new concours from this address: wait {seconds} s",
        "too_many_concours_changes": "Too many changes to this concours: wait {seconds} s",
        "too_many_reviews": "Too many requests to the coach from this address: wait {seconds} s",
        "too_many_keepsakes": "Too many uploads and shared deals from this address: wait {seconds} s",
        "too_many_sockets": "Too many connections from this address: wait {seconds} s",
    }


class Busy(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "database_unavailable": "The server cannot use its database just now. Nothing is lost: try again in a moment",
        "no_room_for_tables": "The server has all the tables that it can keep going: try again in a few minutes",
        "server_full": "The server has all the connections that it allows: try again in a moment",
    }


class NeedsServer(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "server_needed": "This needs a server, and here the game is running on this device alone",
        "engine_unfit": "This browser cannot run the game with no server. Update it, or try another",
        "engine_stopped": "The game could not be started on this device just now. Nothing is lost",
    }


class NotStored(Refusal):
    """The browser's storage has failed. The pages' `offline/logs.ts` gives these codes."""

    MESSAGES: ClassVar[Mapping[str, str]] = {
        "storage_full": "This device's storage is full. Nothing is lost: make some room, and carry on",
        "storage_refused": "This browser does not let the game store anything. Allow site data, or leave private "
        "browsing",
        "storage_newer": "A newer version of the game has stored what is on this device. Reload the page with a "
        "network to get it",
        "storage_crowded": "This device keeps at most {limit} tables and score sheets: delete some",
        "storage_damaged": "What this device stored of this match or score sheet cannot be read",
    }


KINDS: dict[type[Refusal], tuple[int, str]] = {
    BadToken: (401, "unauthorized"),
    Forbidden: (403, "forbidden"),
    NotFound: (404, "not_found"),
    Stale: (409, "stale"),
    IllegalAction: (409, "illegal"),
    NotNow: (409, "illegal"),
    Taken: (409, "taken"),
    TooLarge: (413, "too_large"),
    TooMany: (429, "too_many"),
    Busy: (503, "unavailable"),
    Overloaded: (503, "unavailable"),
}
INVALID = (422, "invalid")
_ANYWHERE = {**KINDS, NeedsServer: (501, "server_needed"), NotStored: (507, "not_stored")}
"""With those that only a browser gives."""


def _status_and_code(refusal: Refusal) -> tuple[int, str]:
    return next((answer for kind, answer in _ANYWHERE.items() if isinstance(refusal, kind)), INVALID)


def status_of(refusal: Refusal) -> int:
    return _status_and_code(refusal)[0]


def describe_refusal(refusal: Refusal, for_page: bool) -> dict[str, object]:
    body: dict[str, object] = {"code": _status_and_code(refusal)[1], "message": str(refusal)}
    # Our pages translate the message from these fields. Other clients do not get them, so we may change them.
    return body | {"reason": refusal.code, "params": refusal.params} if for_page else body


def describe_invalid(error: Mapping[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"The body is not JSON: {error['ctx']['error']}, at character {error['loc'][-1]}"
    if isinstance(error.get("input"), bytes):
        return "The body must be JSON, sent with Content-Type: application/json"
    where = ".".join(excerpt(part) for part in error["loc"][1:] or error["loc"])
    return f"{where}: {error['msg'].removeprefix('Value error, ')}"
