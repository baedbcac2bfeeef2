import asyncio

import pytest

from coinche.store.gathering import Gathering


def after_a_second_of(logs, seconds=1):
    """The clock stands still after that."""
    now = [0]
    gathering = Gathering(lambda: now[0])
    now[0] = seconds
    gathering.note_commit([f"log {number}" for number in range(logs)])
    return gathering


@pytest.mark.parametrize(("logs", "seconds", "enough"), [(15, 1, 1), (80, 1, 10), (999, 1, 20), (999, 99, 1)])
def test_a_commit_waits_for_more_appends_the_more_logs_are_busy(logs, seconds, enough):
    assert after_a_second_of(logs, seconds).enough == enough


def test_the_wait_ends_when_enough_have_come(monkeypatch, run):
    monkeypatch.setattr("coinche.store.gathering._LONGEST", 3600)

    async def scenario():
        gathering = after_a_second_of(80)
        await gathering.wait(10)
        waiting = asyncio.create_task(gathering.wait(1))
        for appends in range(2, 11):
            await asyncio.sleep(0)
            assert not waiting.done()
            gathering.note_append(appends)
        await asyncio.wait_for(waiting, 30)

    run(scenario())


def test_or_when_they_do_not_come(run):
    run(asyncio.wait_for(after_a_second_of(80).wait(1), 30))
