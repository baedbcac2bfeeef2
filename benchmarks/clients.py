"""The load generator's connections. It shares the processor with the server, so they are as light as can be."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Mapping
from time import monotonic
from typing import Any, cast

import msgspec
from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

HOST = "127.0.0.1"
_KEPT = 25.0
"""Seconds unused. Any longer, and a request could cross with the server's closing of the connection."""
_LENGTH = re.compile(rb"content-length: (\d+)")
_COOKIE = re.compile(rb"set-cookie: ([^;]+)")
_MASK = 4


class Traffic:
    """The bytes of all connections, in both directions. TCP, TLS and a socket's handshake are not counted."""

    bytes = 0


class Refused(Exception):
    """The server answered with an error."""


def _count_frame(payload: int) -> None:
    Traffic.bytes += payload + (2 if payload < 126 else 4)


class Socket(WSListener):
    """It passes each message to `heard`, and then None when it closes."""

    def __init__(self, heard: Callable[[Any], None]) -> None:
        self._heard = heard

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        payload = frame.get_payload_as_bytes()
        _count_frame(len(payload))
        if frame.msg_type == WSMsgType.TEXT:
            self._heard(msgspec.json.decode(payload))
        elif frame.msg_type == WSMsgType.PING:
            _count_frame(len(payload))
            Traffic.bytes += _MASK
            transport.send_pong(payload)
        elif frame.msg_type == WSMsgType.CLOSE:
            transport.disconnect()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._heard(None)

    def send(self, value: object) -> None:
        _count_frame(len(payload := msgspec.json.encode(value)))
        Traffic.bytes += _MASK
        self._transport.send(WSMsgType.TEXT, payload)

    async def close(self) -> None:
        self._transport.send_close(WSCloseCode.OK)
        await self._transport.wait_disconnected()


class _Connection(asyncio.Protocol):
    """One request at a time. Every answer must state its length."""

    _answer: asyncio.Future[tuple[bytes, bytes]] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def ask(self, request: bytes) -> asyncio.Future[tuple[bytes, bytes]]:
        """The answer's head and body."""
        self._received, self._answer = b"", asyncio.get_running_loop().create_future()
        Traffic.bytes += len(request)
        self.transport.write(request)
        return self._answer

    def data_received(self, data: bytes) -> None:
        Traffic.bytes += len(data)
        self._received += data
        head, whole, body = self._received.partition(b"\r\n\r\n")
        if whole and len(body) >= int(_LENGTH.findall(head)[0]) and self._answer and not self._answer.done():
            self._received = b""
            self._answer.set_result((head, body))

    def connection_lost(self, exc: Exception | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(ConnectionResetError("the server closed a connection"))


class Http:
    """Keep-alive requests. Given a browser's `headers`, it also keeps the cookie that it is sent."""

    def __init__(self, port: int, headers: Mapping[str, str] | None = None) -> None:
        self.port, self._headers, self._cookie = port, headers or {}, ""
        self._head = "".join(f"{name}: {value}\r\n" for name, value in {"Host": HOST, **self._headers}.items())
        self._idle: list[_Connection] = []
        self._used = 0.0

    async def request(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        return msgspec.json.decode(await self.fetch(method, path, body, token))

    async def fetch(self, method: str, path: str, body: object = None, token: str | None = None) -> bytes:
        data, head = b"", f"{method} {path} HTTP/1.1\r\n{self._head}{self._cookie}"
        if body is not None:
            data = msgspec.json.encode(body)
            head += "Content-Type: application/json\r\n"
        if method != "GET":
            head += f"Content-Length: {len(data)}\r\n"
        if token:
            head += f"Authorization: Bearer {token}\r\n"
        connection = await self._connection()
        answer_head, answer = await connection.ask(f"{head}\r\n".encode() + data)
        self._idle.append(connection)
        if not answer_head.startswith(b"HTTP/1.1 200"):
            raise Refused(f"{answer_head[9:12].decode()} {answer.decode()}")
        if self._headers and (cookie := _COOKIE.search(answer_head)):
            self._cookie = f"Cookie: {cookie[1].decode()}\r\n"
        return answer

    async def _connection(self) -> _Connection:
        if self._used < monotonic() - _KEPT:
            self.close()
        self._used = monotonic()
        while self._idle:
            if not (connection := self._idle.pop()).transport.is_closing():
                return connection
        return (await asyncio.get_running_loop().create_connection(_Connection, HOST, self.port))[1]

    def close(self) -> None:
        while self._idle:
            self._idle.pop().transport.close()

    async def socket(self, path: str, heard: Callable[[Any], None]) -> Socket:
        socket, url = Socket(heard), f"ws://{HOST}:{self.port}{path}"
        # Pings are answered by hand, so that their bytes are counted.
        await ws_connect(lambda: socket, url, websocket_handshake_timeout=60, enable_auto_pong=False)
        return socket
