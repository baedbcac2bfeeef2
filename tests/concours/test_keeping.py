"""Callers who share a read of a concours, while the database fails."""

import asyncio
import gc

import pytest

from coinche.concours.changes import Event
from coinche.concours.changes.organising import Planned
from coinche.concours.keeping import Keeper
from coinche.concours.plan import Plan
from coinche.game.rules import Rules
from coinche.store.logs import Unavailable

NAME = "a" * 24


class Flaky:
    """A store with one event. Each read waits for the test to answer it."""

    def __init__(self):
        self.reads = asyncio.Queue()

    async def version(self, log_id):
        return 1

    async def events_after(self, log_id, version):
        self.reads.put_nowait(answer := asyncio.get_running_loop().create_future())
        return await answer


@pytest.mark.parametrize("leaving", [0, 1, 3])
def test_a_failed_read_reaches_all_who_still_wait_and_is_tried_again(leaving, caplog):
    async def scenario():
        store = Flaky()
        keeper = Keeper(store, most_bytes=2**20)
        callers = [asyncio.create_task(keeper.find(NAME)) for _ in range(3)]
        read = await store.reads.get()
        for caller in callers[:leaving]:
            caller.cancel()
            await asyncio.wait([caller])
        read.set_exception(Unavailable("away"))
        outcomes = await asyncio.gather(*callers, return_exceptions=True)
        assert [*map(type, outcomes)] == [asyncio.CancelledError] * leaving + [Unavailable] * (3 - leaving)

        again = asyncio.create_task(keeper.find(NAME))
        (await store.reads.get()).set_result([str(Event(0, Planned("Fête", Rules.preset("standard"), Plan())))])
        assert (await again).concours.name == "Fête" and store.reads.empty()

    asyncio.run(scenario())
    gc.collect()
    assert not caplog.text
