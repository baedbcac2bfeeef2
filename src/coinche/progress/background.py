"""The chores that keep every player's figures up to date."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from coinche.live.chores import repeating
from coinche.live.hub import Hub
from coinche.progress.noting import note_ended_matches
from coinche.progress.reviewing import review_next


@asynccontextmanager
async def keeping_figures(hub: Hub, reviews_per_hour: int) -> AsyncIterator[None]:
    async with AsyncExitStack() as chores:
        await chores.enter_async_context(repeating(partial(note_ended_matches, hub.store)))
        if reviews_per_hour:
            await chores.enter_async_context(repeating(partial(review_next, hub), pause=3600 / reviews_per_hour))
        yield
