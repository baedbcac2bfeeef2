"""A socket's messages, both ways, without ASGI. ASGI would cost each one a queue, a dictionary and a dozen calls."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from coinche.server.runtime.frames import text_frame

SEQUEL = "coinche.sequel"
"""An ASGI extension of ours. A route accepts a socket, calls this one's `add` with a `Sequel`, and returns."""
MOST_WAITING = 100
"""Messages that a client may send ahead of their answers."""
QUIET_SECONDS = 4
_ANSWER_SECONDS = 2
"""Takes the place of `QUIET_SECONDS` while an answer is awaited, since a page then gives up sooner."""
_TURNS = 10
_READ_BY_UVICORN = {"path", "query_string"}


class Flooded(Exception):
    """The client has sent more than `MOST_WAITING` messages that are not yet answered."""


class Channel:
    __slots__ = (
        "_ending",
        "_held",
        "_patience",
        "_quiet",
        "_transport",
        "_waiter",
        "_waiting",
        "on_quiet",
        "silent_seconds",
    )

    def __init__(self, transport: asyncio.Transport) -> None:
        self.on_quiet: Callable[[], None] | None = None
        """Called whenever nothing has been sent for `QUIET_SECONDS`, or up to a second less."""
        self.silent_seconds = 0
        """Since anything came from the client. The protocol sets it back to 0."""
        self._transport = transport
        self._waiting: list[bytes] = []
        self._waiter: asyncio.Future[None] | None = None
        self._ending: Callable[[], Exception] | None = None
        self._held: bytes | None = None
        self._quiet: float = 0
        self._patience = QUIET_SECONDS

    # For the sequel.

    async def receive(self) -> bytes:
        while not self._waiting:
            if self._ending:
                raise self._ending()
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self._waiting.pop(0)

    def send(self, text: bytes) -> None:
        if self._held is None:
            self._write(text_frame(text))
        else:
            self._held += text_frame(text)

    def hold(self) -> None:
        """Keep back what is sent from now on. A write costs more than a message does, so several should share one."""
        self._held, self._quiet, self._patience = b"", 0, _ANSWER_SECONDS

    def release(self, last: bytes) -> None:
        """Write what was kept back, and one more message."""
        held, self._held = self._held or b"", None
        self._patience = QUIET_SECONDS
        self._write(held + text_frame(last))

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

    def count_second(self, lasted: float = 1) -> None:
        """A late loop makes a second last longer. That must not put off a heartbeat or count against the client."""
        self.silent_seconds += 1
        self._quiet += lasted
        # The next second is likely to last as long as this one.
        if self._quiet + lasted >= self._patience + 1 and self.on_quiet:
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


class Rounds:
    """Counts every channel's seconds from one timer. The channels take turns, so that no tick waits for them all."""

    def __init__(self, patience: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._patience, self._clock = patience, clock
        self._taken_at = deque[float](maxlen=_TURNS)
        self._turns = deque[dict[Channel, Callable[[], None]]]({} for _ in range(_TURNS))
        self._timer: asyncio.TimerHandle | None = None

    def add(self, channel: Channel, on_silence: Callable[[], None]) -> None:
        """`on_silence` is called each second once the client has been silent for `patience` seconds."""
        min(self._turns, key=len)[channel] = on_silence
        if self._timer is None:
            self._taken_at.extend([self._clock()] * _TURNS)
            self._wait()

    def remove(self, channel: Channel) -> None:
        for turn in self._turns:
            turn.pop(channel, None)

    def _wait(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(1 / _TURNS, self._take_turn) if any(self._turns) else None

    def _take_turn(self) -> None:
        self._wait()
        self._turns.rotate()
        now = self._clock()
        lasted = max(1, now - self._taken_at[0])
        self._taken_at.append(now)
        # A transport reports a lost connection on a later pass of the loop, so nothing is removed during this one.
        for channel in (turn := self._turns[0]):
            channel.count_second(lasted)
            if channel.silent_seconds >= self._patience:
                turn[channel]()


Sequel = Callable[[Channel], Awaitable[tuple[int, str]]]
"""Serves an open socket, and returns the code and the reason with which to close it."""


def with_sequel(app: ASGIApp, channel: Channel) -> ASGIApp:
    """Were the route itself to serve the socket, the framework's frames would double that socket's memory."""

    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        sequels: list[Sequel] = []
        scope["extensions"][SEQUEL] = {"add": sequels.append}
        await app(scope, receive, send)
        if sequels:
            for name in scope.keys() - _READ_BY_UVICORN:
                del scope[name]
            with suppress(WebSocketDisconnect):
                code, reason = await sequels.pop()(channel)
                # uvicorn may have closed the socket itself in the meantime.
                with suppress(RuntimeError):
                    await send({"type": "websocket.close", "code": code, "reason": reason})

    return run
