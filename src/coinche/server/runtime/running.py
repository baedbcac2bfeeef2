"""Running the application under uvicorn."""

from __future__ import annotations

import asyncio
import math
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn
from fastapi import FastAPI

from coinche.server.runtime.addresses import CannotListen, listen
from coinche.server.runtime.collector import Collector
from coinche.server.runtime.connections import http_protocol, socket_protocol
from coinche.server.runtime.limits import Limits
from coinche.server.runtime.logs import start_logging
from coinche.workers.open_files import allow_many_files

_SPARE_LISTENERS = 0 if sys.platform == "win32" else 15
"""uvloop accepts one connection from each listener in a turn of the loop, and a busy loop makes few turns a second."""


class Server(uvicorn.Server):
    """It overrides two methods that uvicorn does not document. tests/server/test_uvicorn.py checks them."""

    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            assert sockets
            self._listener, self._address = sockets[0], sockets[0].getsockname()[:2]
            self._collector = Collector()
            self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        self._collector.tick(len(self.server_state.connections))
        if self._listener.fileno() < 0:
            # The port may be slow to come free, and the next tick tries again.
            with suppress(CannotListen):
                await self._listen_again()
        return await super().on_tick(counter)

    async def _listen_again(self) -> None:
        """On Windows, asyncio closes the listener if a client aborts while being accepted (CPython issue 93821)."""
        self._listener = listen(*self._address)
        parts = {"config": self.config, "server_state": self.server_state, "app_state": self.lifespan.state}
        protocol = partial(self.config.http_protocol_class, **parts)
        loop = asyncio.get_running_loop()
        self.servers.append(await loop.create_server(protocol, sock=self._listener, backlog=self.config.backlog))


def run(app: FastAPI, listener: socket.socket, limits: Limits, on_ready: Callable[[], None]) -> None:
    allow_many_files()
    # The store's thread needs the GIL back after each statement, and by default waits 5 ms for it. That wait starts
    # again whenever the loop lets go of the GIL for an instant, so it must be shorter than the work of one request.
    sys.setswitchinterval(0.0002)
    start_logging()
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="warning",
        server_header=False,
        http=http_protocol(limits),
        ws=socket_protocol(limits),
        ws_max_size=limits.socket_message_bytes,
        # Compression would cost each socket more memory than all the rest.
        ws_per_message_deflate=False,
        timeout_keep_alive=math.ceil(limits.connection_seconds / 2),
        timeout_graceful_shutdown=3,
    )
    with suppress(KeyboardInterrupt):
        Server(config, on_ready).run([listener, *(listener.dup() for _ in range(_SPARE_LISTENERS))])
