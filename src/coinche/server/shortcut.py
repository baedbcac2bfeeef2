"""A well-formed action goes straight to its route. FastAPI's matching and injection were a quarter of its cost."""

from __future__ import annotations

import re

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from coinche.game.refusals import Refusal
from coinche.server.bodies import ActionRequest
from coinche.server.context import visit_without_refresh
from coinche.server.errors import Busy, refuse
from coinche.server.routes import tables
from coinche.store.logs import Unavailable

_PATH = re.compile(r"/api/tables/(\w+)/actions")
_ROUTE = next(route for route in tables.router.routes if getattr(route, "endpoint", None) is tables.act)


class ActionShortcut:
    """A middleware. It must run after `BoundedBodies`, which leaves the body in the scope."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        answer = await _answer(Request(scope), found[1]) if found else None
        await (answer or self._app)(scope, receive, send)


async def _answer(request: Request, table_id: str) -> Response | None:
    """None for anything unusual, which FastAPI then accepts or explains."""
    if request.headers.get("content-type") != "application/json":
        return None
    try:
        body = ActionRequest.model_validate_json(request.scope["body"])
    except ValidationError:
        return None
    request.scope["route"] = _ROUTE
    try:
        return await tables.act(
            await visit_without_refresh(request, table_id, request.headers.get("authorization")), body
        )
    except Refusal as refusal:
        return refuse(refusal, request.headers)
    except Unavailable:
        return refuse(Busy("database_unavailable"), request.headers)
