"""When appends share a commit. The clock and the commits are the test's own."""

import asyncio
from concurrent.futures import Future

import pytest

from coinche.store.appends import Append
from coinche.store.gathering import Gathering


class Disk:
    def __init__(self):
        self.now, self.sizes = 0, []
        self.gathering = Gathering(self.commit, lambda: self.now)

    def commit(self, appends):
        self.sizes.append(len(appends))
        (done := Future()).set_result({append.log_id for append in appends})
        return done

    def add(self, log):
        return self.gathering.add(Append(str(log), 0, ("e",), 0))

    async def be_busy(self, logs, seconds=1):
        """The clock stands still after that."""
        self.now += seconds
        await asyncio.gather(*map(self.add, range(logs)))


@pytest.mark.parametrize(("logs", "seconds", "enough"), [(15, 1, 1), (80, 1, 10), (999, 1, 20), (999, 99, 1)])
def test_a_commit_waits_for_more_appends_the_more_logs_are_busy(monkeypatch, run, logs, seconds, enough):
    monkeypatch.setattr("coinche.store.gathering._LONGEST", 3600)

    async def scenario():
        await (disk := Disk()).be_busy(logs, seconds)
        for log in range(2 * enough):
            disk.add(log)
            for _ in range(3):
                await asyncio.sleep(0)
        await asyncio.wait_for(disk.gathering.finish(), 30)
        return disk.sizes

    assert run(scenario()) == [logs, enough, enough]


def test_but_not_for_ever_and_even_an_append_that_was_given_up_is_finished(run):
    async def scenario():
        await (disk := Disk()).be_busy(80)
        disk.add("given up").cancel()
        written = disk.add("alone")
        await asyncio.wait_for(disk.gathering.finish(), 30)
        return disk.sizes, written.result()

    assert run(scenario()) == ([80, 2], True)
