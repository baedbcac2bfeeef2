import asyncio
import os
import signal
import time
from contextlib import closing
from functools import partial

import pytest

from coinche import Deal, Rules
from coinche.bots import create, levels
from coinche.bots.expert import SAMPLES
from coinche.live.errors import Overloaded
from coinche.live.thinkers import Thinkers
from coinche.workers.solver_pool import SolverPool
from tests.serving import wait_until

VIEW = Deal.new(Rules(), seed=1).act("S", "80H").view("E")


@pytest.fixture(scope="module")
def thinkers():
    yield (thinkers := Thinkers())
    thinkers.close()


@pytest.fixture
def efforts(monkeypatch):
    """The samples that each expert was given."""
    given, run = [], SolverPool.run

    def noting(pool, work):
        given.append(work.func.__self__.samples)
        return run(pool, work)

    monkeypatch.setattr(SolverPool, "run", noting)
    return given


def think(thinkers, count):
    async def together():
        return await asyncio.gather(*(thinkers.think("expert", VIEW) for _ in range(count)))

    assert all(action in VIEW.legal and reason for action, reason in asyncio.run(together()))


def test_the_club_player_stands_in_until_the_solver_is_ready(efforts):
    fresh = Thinkers()
    think(fresh, 1)
    fresh.close()
    assert efforts == []


def test_a_queue_of_experts_takes_fewer_samples_and_cannot_grow_long(thinkers, efforts):
    wait_until(thinkers.table_pool.warm, 120)
    think(thinkers, 100)
    assert max(efforts) == SAMPLES > 4 * min(efforts)
    assert len(efforts) <= 8 * thinkers.table_pool.size


def test_a_level_is_scheduled_by_its_cost_and_not_by_its_name(thinkers, efforts, monkeypatch):
    thrifty = levels.BY_NAME["expert"]._replace(cost=levels.Cost(samples=3, fewest_samples=1, stand_in="beginner"))
    monkeypatch.setitem(levels.BY_NAME, "thrifty", thrifty)
    wait_until(thinkers.table_pool.warm, 120)
    assert asyncio.run(thinkers.think("thrifty", VIEW))[1] and asyncio.run(thinkers.think("club", VIEW))[1]
    assert efforts == [3]


def test_an_expert_chooses_the_same_in_another_process(thinkers):
    decide = partial(create("expert", 3).decide, VIEW)
    there = asyncio.run(thinkers.table_pool.run(decide))
    assert there == decide() and there.action is decide().action


def test_the_stand_in_plays_for_an_expert_whose_process_is_frozen(caplog):
    with closing(Thinkers()) as thinkers:
        wait_until(thinkers.table_pool.warm, 120)
        os.kill(asyncio.run(thinkers.table_pool.run(os.getpid)), signal.SIGSTOP)
        thinkers.table_pool.patience = 2
        action, reason = asyncio.run(thinkers.think("expert", VIEW))
    expected = create("club").decide(VIEW)
    assert (action, reason.code) == (expected.action, expected.reason.code)
    assert "the club bot stands in" in caplog.text


def test_a_hint_never_waits_for_a_review_and_its_queue_is_bounded():
    async def work():
        stuck = partial(time.sleep, 600)
        jobs = [asyncio.create_task(thinkers.review_pool.run(stuck)) for _ in range(2 * thinkers.review_pool.size)]
        assert await thinkers.run_hint(partial(str, "hint")) == "hint"
        jobs += [asyncio.create_task(thinkers.run_hint(stuck)) for _ in range(4 * thinkers.table_pool.size)]
        await asyncio.sleep(0)
        with pytest.raises(Overloaded):
            await thinkers.run_hint(os.getpid)

    thinkers = Thinkers()
    try:
        asyncio.run(asyncio.wait_for(work(), 120))
    finally:
        thinkers.close()


def test_the_queue_of_records_is_bounded_and_drains(thinkers):
    async def work():
        answers = await asyncio.gather(*(thinkers.run_record_job(int) for _ in range(33)), return_exceptions=True)
        assert answers[:32] == [0] * 32
        assert answers[32].code == "records_busy"
        assert await thinkers.run_record_job(int) == 0

    asyncio.run(work())
