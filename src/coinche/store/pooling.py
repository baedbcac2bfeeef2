"""Pooling reads by key. A query costs as much as dozens of keys, so a crowd makes few and full ones."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")
_ENOUGH_KEYS = 2000
"""A read takes no more callers once it has so many. SQLite allows 32,766 values in a statement."""


class Pooling(Generic[K, V]):
    """Nobody joins a read that has begun, so each caller sees all that was committed before they asked."""

    def __init__(self, read: Callable[[Collection[K]], Awaitable[Mapping[K, V]]]) -> None:
        self._read = read
        self._waiting: deque[tuple[Collection[K], asyncio.Future[dict[K, V]]]] = deque()
        self._serving: asyncio.Task[None] | None = None

    def find(self, keys: Collection[K]) -> asyncio.Future[dict[K, V]]:
        """What is stored under these keys, and under no other caller's."""
        loop = asyncio.get_running_loop()
        self._waiting.append((keys, answer := loop.create_future()))
        if self._serving is None or self._serving.done():
            self._serving = loop.create_task(self._serve())
        return answer

    async def _serve(self) -> None:
        while callers := self._next_callers():
            try:
                found = await self._read({key for keys, _ in callers for key in keys})
            except Exception as error:
                for _, answer in callers:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for keys, answer in callers:
                    if not answer.cancelled():
                        answer.set_result({key: found[key] for key in keys if key in found})

    def _next_callers(self) -> list[tuple[Collection[K], asyncio.Future[dict[K, V]]]]:
        """As many as fit, since a silent database takes seconds to fail each read."""
        callers, count = [], 0
        while self._waiting and count < _ENOUGH_KEYS:
            keys, answer = self._waiting.popleft()
            # A stopping server cancels its callers and then closes the database, so nothing is read for them.
            if not answer.cancelled():
                callers.append((keys, answer))
                count += len(keys)
        return callers
