"""The socket that pushes a table's view at each change."""

from __future__ import annotations

import asyncio
import json
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from coinche.game.refusals import Refusal
from coinche.server.context import Site, address_of, site_of
from coinche.server.errors import Busy, Invalid, status_of
from coinche.server.runtime.connections import PUSH, Push
from coinche.server.runtime.middleware import nests_deeper
from coinche.store.logs import Unavailable
from coinche.tables.callers import require_entry
from coinche.tables.errors import BadToken
from coinche.tables.state import Table

router = APIRouter()
_HELLO = 'The first message must be {"token": …}, with null to watch'


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    site = site_of(socket)
    if not _is_our_page(socket, site):
        return await socket.close(4403)
    # It is taken out of the scope, where it would make a reference cycle.
    push: Push = socket.scope["extensions"].pop(PUSH)["send"]
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with site.guards.sockets.admit(address_of(socket)):
                await _serve(socket, push, site, table_id)
        except Unavailable:
            await _close(socket, Busy("database_unavailable"))
        except Refusal as refusal:
            await _close(socket, refusal)
    return None


def _is_our_page(socket: WebSocket, site: Site) -> bool:
    """Browsers say which site opened a socket. Programs send no Origin."""
    origin = socket.headers.get("origin")
    if origin is None or origin == site.network_url:
        return True
    try:
        return urlsplit(origin).netloc.lower() == socket.headers.get("host", "").lower() != ""
    except ValueError:
        return False


async def _serve(socket: WebSocket, push: Push, site: Site, table_id: str) -> None:
    token = await _hello(socket, site)
    room = await site.hub.room(table_id)
    require_entry(room.table, time.time(), token)
    failed: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()

    def push_view(table: Table) -> None:
        # The token is checked against each version, so an ended one closes the socket before it sees anything more.
        if not failed.done():
            try:
                push(site.views.write(table, token))
            except Exception as error:
                failed.set_result(error)

    async with room.watch(token, push_view):
        listening = asyncio.create_task(socket.receive())
        try:
            endings: list[asyncio.Future[Any]] = [listening, failed]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            listening.cancel()
    if failed.done():
        raise failed.result()
    if listening.result()["type"] != "websocket.disconnect":
        raise Invalid("bad_request", problem="The socket takes one message, the token. Actions go by POST")


async def _hello(socket: WebSocket, site: Site) -> str | None:
    limits = site.guards.limits
    try:
        message = await asyncio.wait_for(socket.receive(), limits.socket_hello_seconds)
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data = message.get("bytes") or (message.get("text") or "").encode()
        if nests_deeper(data, limits.json_depth):
            raise Invalid("too_deep", limit=limits.json_depth)
        token = json.loads(data).get("token")
    except Refusal:
        raise
    except (TimeoutError, ValueError, AttributeError):
        raise Invalid("bad_request", problem=_HELLO) from None
    if not isinstance(token, str | None):
        raise BadToken("bad_token")
    return token


async def _close(socket: WebSocket, refusal: Refusal) -> None:
    reason = str(refusal).encode()[:120].decode(errors="ignore")
    # The peer may have gone in the meantime.
    with suppress(RuntimeError):
        await socket.close(4000 + status_of(refusal), reason)
