"""An open socket: the versions that are pushed to it, its heartbeat, and the actions that come by it."""

from __future__ import annotations

import json
import logging
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NoReturn

from pydantic import ValidationError
from starlette.websockets import WebSocketDisconnect

from coinche.game.refusals import Refusal
from coinche.live.room import Room
from coinche.protocol.bodies import ActionRequest
from coinche.protocol.errors import Busy, Invalid, describe_invalid, describe_refusal, status_of
from coinche.server.context import Site
from coinche.server.runtime.channel import Channel
from coinche.server.runtime.middleware import nests_deeper
from coinche.server.wire import Form, encode
from coinche.store.logs import Unavailable
from coinche.tables.errors import BadToken, NotFound
from coinche.tables.state import Table

_ONE_MESSAGE = 'Without "patches": true the socket takes one message, the token. Actions go by POST'
_NO_ACTION = 'A message must be {"action": …, "version": …, "key": …}, as JSON in UTF-8'
_log = logging.getLogger(__name__)


class Conversation:
    __slots__ = ("_channel", "_feed", "_form", "_room", "_site", "_token")

    def __init__(self, site: Site, room: Room, channel: Channel, token: str | None, form: Form) -> None:
        self._site, self._room, self._channel, self._token, self._form = site, room, channel, token, form
        self._feed = site.views.feed(room.table, token, form)

    async def carry_on(self) -> NoReturn:
        """It ends by raising whatever ended it."""
        channel = self._channel
        async with self._room.watch(self._token, self._push):
            if self._form == "views":
                await channel.receive()
                raise Invalid("bad_request", problem=_ONE_MESSAGE)
            channel.on_quiet = self._beat
            try:
                while True:
                    message = await channel.receive()
                    # The patch that an action causes goes out in one write with its answer.
                    channel.hold()
                    channel.release(await self._answer(message))
            finally:
                channel.on_quiet = None

    def _push(self, table: Table) -> None:
        if not self._channel.ended:
            try:
                self._channel.send(self._feed.write(table))
            except BadToken as ended:
                self._channel.end(partial(BadToken, ended.code))
            except Exception:
                _log.exception("A view could not be written")
                self._channel.end(WebSocketDisconnect)

    def _beat(self) -> None:
        room = self._room
        if room.pruned:
            self._channel.end(partial(NotFound, "no_such_table"))
        elif self._site.hub.cut_off:
            # The table may be going on at another node, which the client may reach by connecting again.
            self._channel.end(partial(Busy, "database_unavailable"))
        else:
            self._channel.send(encode({"heartbeat": room.latest_version}))

    async def _answer(self, message: bytes) -> bytes:
        start, status = monotonic(), 200
        try:
            body = _read_action(message, self._site.guards.limits.json_depth)
            table = await self._room.act(self._token, body.action, body.version, body.key, body.entropy)
            answer = encode({"key": body.key, "version": table.version})
        except Refusal as refusal:
            answer, status = self._refuse(message, refusal)
        except Unavailable:
            answer, status = self._refuse(message, Busy("database_unavailable"))
        for timer in self._site.action_timers:
            timer(status, monotonic() - start)
        return answer

    def _refuse(self, message: bytes, refusal: Refusal) -> tuple[bytes, int]:
        """The body is the one that the POST would get, with the key."""
        status, for_page = status_of(refusal), self._form == "page"
        body = {"key": _key_in(message), **describe_refusal(refusal, for_page)}
        if for_page:
            body["status"] = status
        return json.dumps(body).encode(), status


def _read_action(message: bytes, depth: int) -> ActionRequest:
    if nests_deeper(message, depth):
        raise Invalid("too_deep", limit=depth)
    try:
        return ActionRequest.model_validate_json(message)
    except ValidationError as error:
        first = error.errors()[0]
        problem = describe_invalid({**first, "loc": ("body", *first["loc"])}) if first["loc"] else _NO_ACTION
        raise Invalid("bad_request", problem=problem) from None


def _key_in(message: bytes) -> str | None:
    with suppress(ValueError, RecursionError, AttributeError):
        if isinstance(key := json.loads(message).get("key"), str):
            return key
    return None
