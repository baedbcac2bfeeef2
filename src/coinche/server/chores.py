"""All that a server does unasked for its players. With nothing to do, each chore costs one small read."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from coinche.concours.erasing import erase_names
from coinche.concours.keeping import Keeper
from coinche.concours.running import Runner
from coinche.live.chores import Chore, repeating
from coinche.live.hub import Hub
from coinche.players import erasure, handovers, moderation
from coinche.progress.noting import note_ended_matches
from coinche.progress.reviewing import review_next
from coinche.ratings.counting import count_all


@asynccontextmanager
async def doing_chores(hub: Hub, keeper: Keeper, runner: Runner, reviews_per_hour: int) -> AsyncIterator[None]:
    pauses: dict[Chore, float] = {
        partial(count_all, hub.store): 1,
        partial(note_ended_matches, hub.store): 1,
        runner.run_due: 1,
        partial(handovers.finish, hub): 2,
        partial(erasure.Backlog().resume, hub): 2,
        partial(erase_names, hub.store, keeper): 2,
        partial(moderation.unseat_banned, hub): 2,
    }
    if reviews_per_hour:
        pauses[partial(review_next, hub)] = 3600 / reviews_per_hour
    async with AsyncExitStack() as running:
        for chore, pause in pauses.items():
            await running.enter_async_context(repeating(chore, pause=pause))
        yield
