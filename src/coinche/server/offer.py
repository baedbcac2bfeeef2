"""What this server offers a browser to keep: its build's page, and the engine, which is packed on first demand."""

from __future__ import annotations

import asyncio
import gzip
import logging
import math
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, closing
from functools import cache, partial
from typing import ClassVar

from coinche.offline import version
from coinche.offline.version import LISTING, Files
from coinche.protocol.errors import Busy
from coinche.workers.pool import Pool

_PACKING_SECONDS = 900
_RETRY_SECONDS = 60
_log = logging.getLogger(__name__)


class NotOffered(Busy):
    """A page takes each of these as temporary, and so keeps whatever it has yet to send."""

    MESSAGES: ClassVar[Mapping[str, str]] = {
        "other_build": "The server has another version of the game. Update to go on online",
        "engine_forbidden": "This server does not offer play with no network",
        "engine_missing": "The server could not get the files for play with no network. Try again later",
    }


@cache
def _build() -> str:
    return version.build_of(version.read_files(version.PACKAGE))


class Offer:
    def __init__(self, addresses: str, allowed: bool) -> None:
        self.build = _build()
        self.page = version.stamped_page(self.build, "offering" if allowed else "served")
        self.page_tag = f'"{version.digest(self.page.encode())[:32]}"'
        self._addresses, self._allowed = addresses, allowed
        self._packing: asyncio.Task[Files | None] | None = None
        self._retry_at = math.inf

    @asynccontextmanager
    async def running(self, prepare: bool) -> AsyncIterator[None]:
        if prepare:
            self._pack_once()
        try:
            yield
        finally:
            if self._packing:
                self._packing.cancel()
                await asyncio.wait([self._packing])

    async def files(self) -> Files:
        """The listing and the engine's files, by their paths. A file that gains from gzip also has a `.gz`."""
        if not self._allowed:
            raise NotOffered("engine_forbidden")
        # Others may be waiting for the same packing, so a request that is given up does not stop it.
        if files := await asyncio.shield(self._pack_once()):
            return files
        raise NotOffered("engine_missing")

    def _pack_once(self) -> asyncio.Task[Files | None]:
        if not self._packing or time.monotonic() > self._retry_at:
            self._packing, self._retry_at = asyncio.create_task(self._pack()), math.inf
        return self._packing

    async def _pack(self) -> Files | None:
        # It is a second of Python, which in a thread would hold up every table.
        with closing(Pool(1, _nothing, _PACKING_SECONDS)) as pool:
            pool.warm()
            try:
                return await asyncio.wrap_future(pool.submit(partial(_packed, self.build, self.page, self._addresses)))
            except Exception as error:
                _log.error("Players cannot get the engine for play with no network: %s", error)
                self._retry_at = time.monotonic() + _RETRY_SECONDS
                return None


def _nothing() -> None:
    pass


def _packed(build: str, page: str, addresses: str) -> Files:
    engine = {f"static/{name}": content for name, content in version.engine_files().items()}
    pages = {f"static/{name}": content for name, content in version.page_files().items()}
    zipped = {f"{name}.gz": gzip.compress(content) for name, content in engine.items() if not name.endswith(".bin")}
    return {**engine, **zipped, LISTING: version.listing(build, page, addresses, pages | engine)}
