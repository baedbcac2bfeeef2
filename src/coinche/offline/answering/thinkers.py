"""Thinking in a browser. The worker is already apart from the page, so everything is done on the spot."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from typing import TypeVar

from coinche.bots import Decision, levels
from coinche.game.view import View
from coinche.live.choices import choice_of
from coinche.live.driver import Choice

T = TypeVar("T")


class Thinkers:
    async def think(self, level: str, view: View, seed: int | None) -> Choice:
        async def decide() -> Decision | None:
            return levels.BY_NAME[level].bot(secrets.randbits(32) if seed is None else seed).decide(view)

        return await choice_of(level, view, decide)

    async def run_record_job(self, work: Callable[[], T]) -> T:
        return work()
