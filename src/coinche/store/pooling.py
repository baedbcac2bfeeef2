"""Pooling reads by key. A query costs as much as dozens of keys, so a crowd makes few and full ones."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")
_MOST_CALLERS = 150
"""In one read. Each may bring 200 keys, and SQLite takes 32,766 values in a statement."""


class Pooling(Generic[K, V]):
    """Nobody joins a read that has begun, so each caller sees all that was committed before they asked."""

    def __init__(self, read: Callable[[Collection[K]], Awaitable[Mapping[K, V]]]) -> None:
        self._read = read
        self._waiting: list[tuple[Collection[K], asyncio.Future[dict[K, V]]]] = []
        self._serving: asyncio.Task[None] | None = None

    def find(self, keys: Collection[K]) -> asyncio.Future[dict[K, V]]:
        """What is stored under these keys, and under no other caller's."""
        loop = asyncio.get_running_loop()
        self._waiting.append((keys, answer := loop.create_future()))
        if self._serving is None or self._serving.done():
            self._serving = loop.create_task(self._serve())
        return answer

    async def _serve(self) -> None:
        while self._waiting:
            callers, self._waiting = self._waiting[:_MOST_CALLERS], self._waiting[_MOST_CALLERS:]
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
