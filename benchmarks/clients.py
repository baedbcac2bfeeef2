"""The load generator's connections. It shares the processor with the server, so they are as light as can be."""

from __future__ import annotations

import asyncio
import re
from time import monotonic
from typing import Any

import msgspec
from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

HOST = "127.0.0.1"
_KEPT = 25.0
"""Seconds unused. Any longer, and a request could cross with the server's closing of the connection."""
_LENGTH = re.compile(rb"content-length: (\d+)")


class Refused(Exception):
    """The server answered with an error."""


class Socket(WSListener):
    """It keeps only the latest message, since each view is whole."""

    def __init__(self) -> None:
        self.received, self._latest, self._gone = 0, b"", False
        self._stirred = asyncio.Event()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.TEXT:
            self.received, self._latest = self.received + 1, frame.get_payload_as_bytes()
            self._stirred.set()
        elif frame.msg_type == WSMsgType.CLOSE:
            transport.disconnect()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._gone = True
        self._stirred.set()

    def send(self, value: object) -> None:
        self._transport.send(WSMsgType.TEXT, msgspec.json.encode(value))

    async def receive(self) -> Any:
        await self._stirred.wait()
        if self._gone:
            raise ConnectionResetError("the server closed a socket")
        self._stirred.clear()
        return msgspec.json.decode(self._latest)

    async def close(self) -> None:
        self._transport.send_close(WSCloseCode.OK)
        await self._transport.wait_disconnected()


class Http:
    """Keep-alive requests."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._used = 0.0

    async def request(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        data = b"" if body is None else msgspec.json.encode(body)
        lines = [f"{method} {path} HTTP/1.1", f"Host: {HOST}", "Content-Type: application/json"]
        lines += [f"Content-Length: {len(data)}", *([f"Authorization: Bearer {token}"] if token else []), "", ""]
        if self._used < monotonic() - _KEPT:
            self.close()
        self._used = monotonic()
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        reader, writer = self._idle.pop() if self._idle else await asyncio.open_connection(HOST, self.port)
        writer.write("\r\n".join(lines).encode() + data)
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(_LENGTH.findall(head)[0]))
        self._idle.append((reader, writer))
        if not head.startswith(b"HTTP/1.1 200"):
            raise Refused(f"{head[9:12].decode()} {answer.decode()}")
        return msgspec.json.decode(answer)

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def socket(self, path: str) -> Socket:
        socket = Socket()
        await ws_connect(lambda: socket, f"ws://{HOST}:{self.port}{path}", websocket_handshake_timeout=60)
        return socket
