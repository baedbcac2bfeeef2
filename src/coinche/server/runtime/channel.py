"""A socket's messages, both ways, without ASGI. ASGI would cost each one a queue, a dictionary and a dozen calls."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from struct import pack

from starlette.websockets import WebSocketDisconnect

CHANNEL = "coinche.channel"
"""The ASGI extension that hands a route its socket's channel."""
MOST_WAITING = 100
"""Messages that a client may send ahead of their answers."""
QUIET_SECONDS = 4
_FINAL_TEXT = 0x81


class Flooded(Exception):
    """The client has sent more than `MOST_WAITING` messages that are not yet answered."""


class Channel:
    __slots__ = ("_ending", "_held", "_quiet", "_transport", "_waiter", "_waiting", "on_quiet")

    def __init__(self, transport: asyncio.Transport) -> None:
        self.on_quiet: Callable[[], None] | None = None
        """Called whenever nothing has been sent for `QUIET_SECONDS`, or up to a second less."""
        self._transport = transport
        self._waiting: list[bytes] = []
        self._waiter: asyncio.Future[None] | None = None
        self._ending: Callable[[], Exception] | None = None
        self._held: bytes | None = None
        self._quiet = 0

    # For the route.

    async def receive(self) -> bytes:
        while not self._waiting:
            if self._ending:
                raise self._ending()
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self._waiting.pop(0)

    def send(self, text: bytes) -> None:
        if self._held is None:
            self._write(_frame(text))
        else:
            self._held += _frame(text)

    def hold(self) -> None:
        """Keep back what is sent from now on. A write costs more than a message does, so several should share one."""
        self._held = b""

    def release(self, last: bytes) -> None:
        """Write what was kept back, and one more message."""
        held, self._held = self._held or b"", None
        self._write(held + _frame(last))

    def end(self, cause: Callable[[], Exception]) -> None:
        """Drop the waiting messages, and have `receive` raise. A stored exception would make a reference cycle."""
        self._waiting.clear()
        self._stop(cause)

    @property
    def ended(self) -> bool:
        return self._ending is not None

    # For the protocol.

    def deliver(self, message: bytes) -> None:
        if len(self._waiting) == MOST_WAITING:
            self.end(Flooded)
        elif not self._ending:
            self._waiting.append(message)
            self._wake()

    def disconnect(self) -> None:
        """What the client sent before it left is still received, as a request would still be carried out."""
        self._stop(WebSocketDisconnect)

    def count_second(self) -> None:
        self._quiet += 1
        if self._quiet >= QUIET_SECONDS and self.on_quiet:
            # An action that is waiting for the database must not silence its socket.
            held, self._held = self._held, None
            if held:
                self._write(held)
            self.on_quiet()

    def _stop(self, cause: Callable[[], Exception]) -> None:
        self._ending = self._ending or cause
        self._wake()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def _write(self, frames: bytes) -> None:
        self._quiet = 0
        if not self._transport.is_closing():
            self._transport.write(frames)


def _frame(text: bytes) -> bytes:
    """A server's frame, by section 5.2 of RFC 6455. It has no mask, so only its length is to be worked out."""
    size = len(text)
    if size < 126:
        return pack("!BB", _FINAL_TEXT, size) + text
    if size < 65_536:
        return pack("!BBH", _FINAL_TEXT, 126, size) + text
    return pack("!BBQ", _FINAL_TEXT, 127, size) + text
