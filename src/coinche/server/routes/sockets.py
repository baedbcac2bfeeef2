"""A table's socket, from the handshake to its first message, and its closing."""

from __future__ import annotations

import asyncio
import json
import time
from functools import partial
from urllib.parse import urlsplit

from fastapi import APIRouter, WebSocket

from coinche.game.refusals import Refusal
from coinche.protocol.errors import Busy, Invalid, status_of
from coinche.server.context import Site, address_of, site_of
from coinche.server.conversation import Conversation
from coinche.server.runtime.channel import MOST_WAITING, SEQUEL, Channel, Flooded
from coinche.server.runtime.middleware import nests_deeper
from coinche.server.wire import Form
from coinche.store.logs import Unavailable
from coinche.tables.callers import require_entry
from coinche.tables.errors import BadToken

router = APIRouter()
_HELLO = 'The first message must be {"token": …}, with null to watch'


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    site = site_of(socket)
    if not _is_our_page(socket, site):
        return await socket.close(4403)
    await socket.accept()
    socket.scope["extensions"][SEQUEL]["add"](partial(_serve, site, table_id, address_of(socket)))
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


async def _serve(site: Site, table_id: str, address: str, channel: Channel) -> tuple[int, str]:
    try:
        with site.guards.sockets.admit(address):
            token, form = await _hello(channel, site)
            room = await site.hub.room(table_id)
            require_entry(room.table, time.time(), token)
            await Conversation(site, room, channel, token, form).carry_on()
    except Unavailable:
        return _closing(Busy("database_unavailable"))
    except Refusal as refusal:
        return _closing(refusal)
    except Flooded:
        return 4429, f"More than {MOST_WAITING} messages were waiting for their answers"


async def _hello(channel: Channel, site: Site) -> tuple[str | None, Form]:
    limits = site.guards.limits
    try:
        async with asyncio.timeout(limits.socket_hello_seconds):
            message = await channel.receive()
        if nests_deeper(message, limits.json_depth):
            raise Invalid("too_deep", limit=limits.json_depth)
        hello = json.loads(message)
        token = hello.get("token")
    except Refusal:
        raise
    except (TimeoutError, ValueError, AttributeError):
        raise Invalid("bad_request", problem=_HELLO) from None
    if not isinstance(token, str | None):
        raise BadToken("bad_token")
    if hello.get("patches") is not True:
        return token, "views"
    return token, "page" if hello.get("coinche_page") is True else "patches"


def _closing(refusal: Refusal) -> tuple[int, str]:
    return 4000 + status_of(refusal), str(refusal).encode()[:120].decode(errors="ignore")
