"""uvicorn's protocols, with limits so that no client can hold a connection or its memory for ever.

These classes are not part of uvicorn's public interface, but it has no setting for these limits. So its version has
an upper bound, and tests/server/test_uvicorn.py checks what we assume of it.
"""

from __future__ import annotations

import asyncio
import re
import socket
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn import Config
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame
from websockets.protocol import State

from coinche.game.refusals import Refusal
from coinche.server.errors import refuse
from coinche.server.runtime.channel import Channel, Rounds, with_sequel
from coinche.server.runtime.frames import PING, is_ping, is_pong, text_in
from coinche.server.runtime.limits import Crowd, Limits, network_of

DOWNLOAD_PATH = "/page/me/data"
_DOWNLOAD_SECONDS = 1800
"""For the one answer that may be long in the making: years of a player's matches."""
_REFUSED_SECONDS = 2
"""How long a connection past the limit has to send its request and be told why it is refused."""
_KERNEL_BUFFER = 65_536
_LONGEST_HEAD = 65_536
_MOST_PIPELINED = 16
_PIECE = 8192
_OFFER_OF_HTTP2 = re.compile(rb"\A((?:[^\r\n]++\r\n)+?)upgrade: *h2c *\r\n", re.IGNORECASE)
"""Some clients always send this header. It is removed, or the parser would take their body for HTTP/2."""


def http_protocol(limits: Limits) -> type[asyncio.Protocol]:
    crowd = Crowd(limits.connections_per_address, limits.connections)

    class Http(HttpToolsProtocol):
        """uvicorn waits without end for a request's head, and for an answer to be read. Here one timer covers both."""

        _head_bytes, _gone = 0, False

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self.client = _unmapped(self.client)
            self._unanswered: list[RequestResponseCycle] = []
            self._place, seconds = ExitStack(), limits.connection_seconds
            host = self.client[0] if self.client else ""
            try:
                self._place.enter_context(crowd.admit(None if host in _proxies(self.config) else network_of(host)))
            except Refusal as refusal:
                self.app, seconds = _refusing(refusal), _REFUSED_SECONDS
            self._overdue = self.loop.call_later(seconds, transport.abort)

        def on_response_complete(self) -> None:
            self._allow(limits.connection_seconds)
            super().on_response_complete()

        def _allow(self, seconds: float) -> None:
            self._overdue.cancel()
            self._overdue = self.loop.call_later(seconds, self.transport.abort)

        def data_received(self, data: bytes) -> None:
            """Feed the parser in pieces, since it would keep a head of any size and queue any number of requests."""
            if not self._head_bytes:
                data = _OFFER_OF_HTTP2.sub(rb"\1", data)
            for start in range(0, len(data), _PIECE):
                piece = data[start : start + _PIECE]
                self._head_bytes += len(piece)
                super().data_received(piece)
                if self._head_bytes > _LONGEST_HEAD or len(self.pipeline) > _MOST_PIPELINED:
                    self.transport.abort()
                if self._gone or self.transport.is_closing():
                    return

        def on_headers_complete(self) -> None:
            super().on_headers_complete()
            if (self.scope["method"], self.scope.get("path")) == ("GET", DOWNLOAD_PATH):
                self._allow(_DOWNLOAD_SECONDS)
            self._unanswered = [
                cycle for cycle in (*self._unanswered, self.cycle) if cycle and not cycle.response_complete
            ]

        def on_body(self, body: bytes) -> None:
            self._head_bytes = 0
            super().on_body(body)

        def on_message_complete(self) -> None:
            self._head_bytes = 0
            super().on_message_complete()

        def handle_websocket_upgrade(self) -> None:
            self._leave()
            super().handle_websocket_upgrade()
            # The parser refers back to this object, and that cycle would outlive the connection.
            del self.parser

        def connection_lost(self, exc: Exception | None) -> None:
            self._leave()
            # uvicorn tells only the last pipelined request, so the others would write to a closed transport.
            for cycle in self._unanswered:
                cycle.disconnected = True
            super().connection_lost(exc)

        def _leave(self) -> None:
            self._gone = True
            self._overdue.cancel()
            self._place.close()

    return Http


def socket_protocol(limits: Limits) -> type[asyncio.Protocol]:
    rounds = Rounds(limits.ping_seconds)

    class Socket(WebSocketsSansIOProtocol):
        """uvicorn keeps the handshake, the closing and unusual frames. Messages go through a `Channel`."""

        _between_frames = False
        """Whether the library's parser is known to hold no part of a message, so that a read can pass it by."""

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            self.client = _unmapped(self.client)
            self.transport.set_write_buffer_limits(limits.unread_bytes)
            # Left to itself, the system would keep megabytes more for a client that does not read.
            with suppress(OSError):
                transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
            self._channel = Channel(self.transport)
            self.app = with_sequel(self.app, self._channel)
            rounds.add(self._channel, self._mind_silence)

        def data_received(self, data: bytes) -> None:
            self._channel.silent_seconds = 0
            if self._between_frames:
                if (text := text_in(data, limits.socket_message_bytes)) is not None:
                    return self._channel.deliver(text)
                if is_pong(data):
                    return None
            # uvicorn passes the handshake whole. After any other unusual read, the library parses all that follows.
            self._between_frames = not self.handshake_initiated or (self._between_frames and is_ping(data))
            return super().data_received(data)

        def send_receive_event_to_app(self) -> None:
            message, self.frames = b"".join(self.frames), []
            try:
                if self.curr_msg_data_type == "text":
                    message.decode()
            except UnicodeDecodeError:
                self._channel.disconnect()
                self.conn.fail(CloseCode.INVALID_DATA)
                self.handle_parser_exception()
            else:
                self._channel.deliver(message)

        def pause_writing(self) -> None:
            # A client that does not read is dropped, since pongs would queue without limit. A real one reconnects.
            self.transport.abort()

        def handle_cont(self, event: Frame) -> None:
            # Empty fragments never add up to the limit on a message, yet each would be kept.
            if event.data or event.fin:
                super().handle_cont(event)

        def connection_lost(self, exc: Exception | None) -> None:
            rounds.remove(self._channel)
            self._channel.disconnect()
            super().connection_lost(exc)
            # The parser is in a cycle, which would keep the socket's buffers and headers until a full collection.
            self.conn.parser.close()

        def start_keepalive(self) -> None:
            """uvicorn would set two timers for each ping, and would ping a client that it has just heard from."""
            # The handshake is over, and its headers would be a third of the socket's memory.
            self.request.headers.clear()
            del self.response

        def _mind_silence(self) -> None:
            if self.transport.is_closing():
                # A plain close waits for the client to read, which it may never do.
                self.transport.abort()
            elif self._channel.silent_seconds >= 2 * limits.ping_seconds:
                self.keepalive_timeout()
            elif self._channel.silent_seconds == limits.ping_seconds and self.conn.state is State.OPEN:
                self.transport.write(PING)

    return Socket


def _unmapped(client: tuple[str, int] | None) -> tuple[str, int] | None:
    """On `--host ::` an IPv4 client arrives as ::ffff:127.0.0.1, which would not match a trusted proxy's address."""
    if client and client[0].startswith("::ffff:") and "." in client[0]:
        return client[0].removeprefix("::ffff:"), client[1]
    return client


@cache
def _proxies(config: Config) -> Any:
    """The addresses whose X-Forwarded-For is believed. Each carries many people's connections."""
    return ProxyHeadersMiddleware(config.loaded_app, config.forwarded_allow_ips).trusted_hosts


def _refusing(refusal: Refusal) -> ASGIApp:
    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        answer = refuse(refusal, Headers(scope=scope))
        answer.headers["Connection"] = "close"
        await answer(scope, receive, send)

    return app
