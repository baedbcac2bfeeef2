import asyncio
import sqlite3
import subprocess
import sys
from contextlib import aclosing, closing

import pytest

from coinche import Deal, Rules
from coinche.game.seats import Seat
from coinche.live.errors import Overloaded
from coinche.live.hub import Hub
from coinche.reviews import jobs, tasks
from coinche.reviews.cache import Cache
from coinche.store.store import Store
from coinche.tables.stored import write_deal


def passed_out(seed):
    deal = Deal.new(Rules(), seed=seed)
    while deal.turn:
        deal = deal.act(deal.turn, "pass")
    return write_deal(deal)


@pytest.fixture
def at_hub(tmp_path):
    """Runs a test's coroutine in what stands for a new process on the same database."""

    async def run(work, reviews=16):
        hub = Hub(Store(f"sqlite:///{tmp_path}/a.db"), 60, 60)
        async with hub.running(), aclosing(jobs.Coach(hub.thinkers, Cache(hub.store, 100), reviews)) as coach:
            return await work(coach)

    return lambda work, **limits: asyncio.run(run(work, **limits))


def ask(coach, seed=1):
    return coach.review(passed_out(seed), lambda: None, first=Seat.W)


async def answer(coach):
    while (progress := await ask(coach)).state != "done":  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    return progress


def test_another_process_has_the_review_but_another_coach_does_not(at_hub, monkeypatch):
    assert at_hub(ask).state == "warming"
    order, known = [], []

    async def watched(coach):
        async def run(work, run=coach._pool.run):
            order.extend(work.args[1:2])
            if work.func is tasks.outline:
                known.append(await ask(coach))
            return await run(work)

        coach._pool.run = run
        return await answer(coach)

    done = at_hub(watched)
    # The reader's seat is judged first, and the steps are given before the review is whole.
    assert order == [3, 0, 1, 2] and [(each.state, len([*filter(None, each.steps)])) for each in known] == [
        ("working", 4)
    ]
    assert at_hub(ask) == done and len(done.answer["steps"]) == 4
    monkeypatch.setattr(jobs, "edition", lambda: "tuned")
    assert at_hub(ask).state == "warming"


def test_a_first_review_waits_for_no_worker_of_its_own(at_hub):
    async def work(coach):
        coach._pool.warm = lambda count=1: False
        coach._thinkers.expect(["expert"])
        return await asyncio.wait_for(answer(coach), 60)

    assert len(at_hub(work).answer["steps"]) == 4


def test_a_full_coach_refuses_only_new_work(at_hub):
    async def work(coach):
        while (await ask(coach)).state == "warming":  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        with pytest.raises(Overloaded, match="all the work"):
            await ask(coach, seed=2)
        assert (await ask(coach)).state == "working"

    at_hub(work, reviews=1)


def test_a_failure_is_told_and_not_polled_for_ever(at_hub, monkeypatch):
    monkeypatch.setattr(tasks, "judge_step", divmod)
    with pytest.raises(Overloaded, match="could not"):
        at_hub(answer)


def test_a_worker_loads_nothing_of_the_store():
    script = "import sys, coinche.reviews.tasks; print('sqlalchemy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_the_cache_keeps_no_more_than_its_slots(tmp_path):
    async def work():
        store = Store(f"sqlite:///{tmp_path}/a.db")
        cache = Cache(store, slots=2)
        for key in "01234":
            await cache.put(key, f"answer {key}")
        found = [await Cache(store, slots=2).get(key) for key in "01234"]
        await store.close()
        return found

    assert asyncio.run(work()) == [None, None, None, "answer 3", "answer 4"]
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        assert database.execute("select count(*) from snapshots").fetchone() == (2,)
