"""Every failure as `{"code", "message"}`, with its status."""

from __future__ import annotations

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from coinche.game.refusals import Refusal
from coinche.protocol.errors import INVALID, KINDS, Busy, Invalid, describe_invalid, describe_refusal, status_of
from coinche.store.logs import Unavailable


class ErrorBody(BaseModel):
    code: str
    message: str


# Each model of each route costs FastAPI a validator at start-up, so only one status names it. The others refer to it.
_SAME_BODY = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorBody"}}}}
ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {status: _SAME_BODY for status, _ in KINDS.values()}
ERROR_RESPONSES[INVALID[0]] = {"model": ErrorBody}


def refuse(refusal: Refusal, request_headers: Headers) -> JSONResponse:
    status, body = status_of(refusal), describe_refusal(refusal, for_page="coinche-page" in request_headers)
    extra = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(refusal.params.get("seconds"))}}
    return JSONResponse(body, status, {**extra, 503: {"Retry-After": "1"}}.get(status))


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
