"""Which callers share a read. The reads are the test's own, and end when it says."""

import asyncio

import pytest

from coinche.store.appends import Append
from coinche.store.logs import Unavailable
from coinche.store.pooling import Pooling


class Shelf:
    def __init__(self, **stored):
        self.stored, self.reads, self.begun, self.may_end = stored, [], asyncio.Event(), asyncio.Event()
        self.find = Pooling(self.read).find

    async def read(self, keys):
        self.reads.append(sorted(keys))
        found = {key: self.stored[key] for key in keys if key in self.stored}
        self.begun.set()
        await self.may_end.wait()
        if "fault" in keys:
            raise Unavailable
        return found


def test_callers_share_the_next_read_and_each_gets_only_what_they_asked_for(run):
    async def scenario():
        shelf = Shelf(a=1, b=2)
        first = shelf.find(["a"])
        await shelf.begun.wait()
        shelf.stored["a"] = 3
        later = [shelf.find(["a"]), shelf.find(["b", "none"])]
        shelf.find(["given up"]).cancel()
        shelf.may_end.set()
        return await asyncio.gather(first, *later), shelf.reads

    assert run(scenario()) == ([{"a": 1}, {"a": 3}, {"b": 2}], [["a"], ["a", "b", "none"]])


def test_a_failed_read_fails_its_callers_and_no_later_one(run):
    async def scenario():
        shelf = Shelf(a=1)
        together = [shelf.find(["fault"]), shelf.find(["a"])]
        await shelf.begun.wait()
        later = shelf.find(["a"])
        shelf.may_end.set()
        for each in together:
            with pytest.raises(Unavailable):
                await each
        return await later, await shelf.find(["a"])

    assert run(scenario()) == ({"a": 1}, {"a": 1})


def test_a_caller_who_gives_up_during_a_read_stops_no_other(run):
    async def scenario():
        shelf = Shelf(a=1)
        leaving, staying = shelf.find(["a"]), shelf.find(["a"])
        await shelf.begun.wait()
        leaving.cancel()
        shelf.may_end.set()
        return await staying

    assert run(scenario()) == {"a": 1}


def test_a_crowd_is_read_in_parts(run):
    async def scenario():
        (shelf := Shelf()).may_end.set()
        await asyncio.gather(*(shelf.find([number]) for number in range(2100)))
        await asyncio.gather(*(shelf.find(range(start, start + 200)) for start in range(0, 2400, 200)))
        return [len(keys) for keys in shelf.reads]

    assert run(scenario()) == [2000, 100, 2000, 400]


def test_a_crowd_gets_each_logs_own_version(store, run):
    async def scenario():
        await asyncio.gather(*(store.append(Append(f"log {n}", 0, ("e",) * n, 0)) for n in range(1, 9)))
        return await asyncio.gather(*(store.version(f"log {n % 9}") for n in range(600)))

    assert run(scenario()) == [n % 9 for n in range(600)]
