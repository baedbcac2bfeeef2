"""What every request passes through: a check of its build, bounds on its body, and protective headers on its answer."""

from __future__ import annotations

import asyncio
import re
from functools import lru_cache

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coinche.concours.lists import rows, workbook
from coinche.game.refusals import Refusal
from coinche.offline.version import content_policy
from coinche.protocol.errors import Invalid, TooLarge
from coinche.server.errors import refuse
from coinche.server.offer import NotOffered
from coinche.server.runtime.limits import Limits

RECORD_PATH = "/page/records"
PARCEL_PATH = "/page/me/offline-matches"
CONCOURS_FILE_PATH = "/page/concours/files"
TEAM_LIST_PATH = "/page/concours/lists"
WORKBOOK_PATH = "/page/concours/workbooks"
"""The routes whose body is a file. Each has its own size limit, and the file's reader limits its depth."""
ENGINE_WORKER_PATH = "/static/worker.js"
"""The one script that may compile WebAssembly. A worker's policy is the one that its script came with."""
# An unclosed string matches to the end of the body, which keeps the scan linear on bad input.
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
_NO_STORE = (b"cache-control", b"no-store")
_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")


def nests_deeper(json: bytes, limit: int) -> bool:
    if json.count(b"[") + json.count(b"{") <= limit:
        return False
    depth = 0
    for token in _STRING_OR_BRACKET.findall(json):
        depth += (token in (b"[", b"{")) - (token in (b"]", b"}"))
        if depth > limit:
            return True
    return False


class BoundedBodies:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._file_bytes = {
            RECORD_PATH: limits.record_bytes,
            PARCEL_PATH: limits.record_bytes,
            CONCOURS_FILE_PATH: limits.concours_bytes,
            TEAM_LIST_PATH: rows.MOST_BYTES,
            WORKBOOK_PATH: workbook.MOST_BYTES,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            body = await self._read(request)
        except ClientDisconnect:
            return None
        except Refusal as refusal:
            return await refuse(refusal, request.headers)(scope, receive, send)

        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)

    async def _read(self, request: Request) -> bytes:
        limits, body = self._limits, bytearray()
        file_bytes = self._file_bytes.get(request.scope["path"])
        most = file_bytes or limits.body_bytes
        if int(request.headers.get("content-length", 0)) > most:
            raise TooLarge("too_large", limit=most)
        try:
            async with asyncio.timeout(limits.body_seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > most:
                        raise TooLarge("too_large", limit=most)
        except TimeoutError:
            raise Invalid("too_slow", limit=limits.body_seconds) from None
        if len(body) < int(request.headers.get("content-length", 0)):
            raise Invalid("bad_request", problem="The body was lost: send it without an Upgrade header")
        is_json = "json" in request.headers.get("content-type", "").lower()
        if is_json and not file_bytes and nests_deeper(bytes(body), limits.json_depth):
            raise Invalid("too_deep", limit=limits.json_depth)
        return bytes(body)


class SameBuild:
    """Refuses a page of another build, before it can do anything. A request that names no build is let through."""

    def __init__(self, app: ASGIApp, build: str) -> None:
        self._app, self._build = app, build.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            # A browser cannot give a socket a header. The page then asks over HTTP, and is told the reason.
            before, _, build = scope["query_string"].partition(b"coinche-build=")
            if build and not before and build != self._build:
                return await send({"type": "websocket.close"})
        for name, value in scope["headers"] if scope["type"] == "http" else ():
            if name == b"coinche-build" and value != self._build:
                return await refuse(NotOffered("other_build"), Headers(scope=scope))(scope, receive, send)
        return await self._app(scope, receive, send)


class ProtectiveHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def protect(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message.get("headers", ())
                uncached = () if any(name == b"cache-control" for name, _ in own) else (_NO_STORE,)
                host = Headers(scope=scope).get("host", "")
                message["headers"] = [*own, *_protections(host, scope["path"] == ENGINE_WORKER_PATH), *uncached]
            await send(message)

        return await self._app(scope, receive, protect)


@lru_cache(maxsize=8)
def _protections(host: str, runs_engine: bool) -> tuple[tuple[bytes, bytes], ...]:
    return (
        (b"content-security-policy", _policy(host, runs_engine).encode()),
        (b"x-content-type-options", b"nosniff"),
        # Anyone who has a table's address can join it, so other sites must not be told it.
        (b"referrer-policy", b"same-origin"),
    )


def _policy(host: str, runs_engine: bool) -> str:
    # Older Safari does not count a socket to the same host as 'self'.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
    return content_policy(" 'wasm-unsafe-eval'" if runs_engine else "", sockets) + "; frame-ancestors 'none'"
