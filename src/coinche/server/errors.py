"""Every failure as `{"code", "message"}`, with its status."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from coinche.game.refusals import IllegalAction, Refusal, excerpt
from coinche.live.errors import Overloaded
from coinche.store.logs import Unavailable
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


class ErrorBody(BaseModel):
    code: str
    message: str


_KINDS: dict[type[Refusal], tuple[int, str]] = {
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
_INVALID = (422, "invalid")
# Each model of each route costs FastAPI a validator at start-up, so only one status names it. The others refer to it.
_SAME_BODY = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorBody"}}}}
ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {status: _SAME_BODY for status, _ in _KINDS.values()}
ERROR_RESPONSES[_INVALID[0]] = {"model": ErrorBody}


def _status_and_code(refusal: Refusal) -> tuple[int, str]:
    return next((answer for kind, answer in _KINDS.items() if isinstance(refusal, kind)), _INVALID)


def status_of(refusal: Refusal) -> int:
    return _status_and_code(refusal)[0]


def refuse(refusal: Refusal, request_headers: Headers) -> JSONResponse:
    status, code = _status_and_code(refusal)
    body: dict[str, object] = {"code": code, "message": str(refusal)}
    # Our pages translate the message from these fields. Other clients do not get them, so we may change them.
    if "coinche-page" in request_headers:
        body |= {"reason": refusal.code, "params": refusal.params}
    extra = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(refusal.params.get("seconds"))}}
    return JSONResponse(body, status, {**extra, 503: {"Retry-After": "1"}}.get(status))


def describe_invalid(error: Mapping[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"The body is not JSON: {error['ctx']['error']}, at character {error['loc'][-1]}"
    if isinstance(error.get("input"), bytes):
        return "The body must be JSON, sent with Content-Type: application/json"
    where = ".".join(excerpt(part) for part in error["loc"][1:] or error["loc"])
    return f"{where}: {error['msg'].removeprefix('Value error, ')}"


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> JSONResponse:
        return refuse(refusal, request.headers)

    @app.exception_handler(Unavailable)
    async def unavailable(request: Request, _: Unavailable) -> JSONResponse:
        return refuse(Busy("database_unavailable"), request.headers)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        return refuse(Invalid("bad_request", problem=describe_invalid(error.errors()[0])), request.headers)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> JSONResponse:
        if error.status_code == 400:
            return refuse(Invalid("bad_request", problem="The body is not JSON in UTF-8"), request.headers)
        code = "not_found" if error.status_code == 404 else "invalid"
        return JSONResponse({"code": code, "message": error.detail}, error.status_code, error.headers)
