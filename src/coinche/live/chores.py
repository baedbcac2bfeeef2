"""Work that a server does again and again, unasked."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from coinche.store.logs import Unavailable

Chore = Callable[[], Awaitable[object]]
_log = logging.getLogger(__name__)


@asynccontextmanager
async def repeating(*chores: Chore, pause: float = 1.0) -> AsyncIterator[None]:
    """While this lasts, each chore is done again `pause` seconds after it ends. None waits for another."""
    tasks = [asyncio.create_task(_repeat(chore, pause)) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _repeat(chore: Chore, pause: float) -> None:
    while True:
        try:
            with suppress(Unavailable):
                await chore()
        except Exception:
            _log.exception("A chore failed")
        await asyncio.sleep(pause)
