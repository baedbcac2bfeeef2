import asyncio
import os
import subprocess
import sys
import time
from functools import partial

import pytest

from coinche import Deal, Rules
from coinche.bots import create, levels
from coinche.bots.expert import SAMPLES
from coinche.live.errors import Overloaded
from coinche.live.thinkers import Thinkers
from coinche.workers.pool import LaneFailure, Lanes
from tests.serving import wait_until

VIEW = Deal.new(Rules(), seed=1).act("S", "80H").view("E")


@pytest.fixture(scope="module")
def thinkers():
    yield (thinkers := Thinkers())
    thinkers.close()


@pytest.fixture
def efforts(monkeypatch):
    """The samples that each expert was given."""
    given, run = [], Lanes.run
    monkeypatch.setattr(Lanes, "run", lambda lanes, work: given.append(work.func.__self__.samples) or run(lanes, work))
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
    wait_until(thinkers.live.warm, 120)
    think(thinkers, 100)
    assert max(efforts) == SAMPLES > 4 * min(efforts)
    assert len(efforts) <= 8 * thinkers.lanes


def test_a_level_is_scheduled_by_its_cost_and_not_by_its_name(thinkers, efforts, monkeypatch):
    thrifty = levels.BY_NAME["expert"]._replace(cost=levels.Cost(samples=3, fewest_samples=1, stand_in="beginner"))
    monkeypatch.setitem(levels.BY_NAME, "thrifty", thrifty)
    wait_until(thinkers.live.warm, 120)
    assert asyncio.run(thinkers.think("thrifty", VIEW))[1] and asyncio.run(thinkers.think("club", VIEW))[1]
    assert efforts == [3]


def test_an_expert_chooses_the_same_in_another_process(thinkers):
    decide = partial(create("expert", 3).decide, VIEW)
    there = asyncio.run(thinkers.live.run(decide))
    assert there == decide() and there.action is decide().action


def test_a_process_that_dies_fails_one_job_and_is_replaced():
    async def work():
        first = await lanes.run(os.getpid)
        with pytest.raises(LaneFailure, match=r"^ValueError") as raised:
            await lanes.run(partial(int, "JH"))
        assert "JH" not in str(raised.value) and await lanes.run(os.getpid) == first
        with pytest.raises(LaneFailure, match="its process ended"):
            await lanes.run(partial(os._exit, 1))
        assert await lanes.run(os.getpid) not in (first, os.getpid())
        assert await lanes.run(partial(os.nice, 0)) == min(19, os.nice(0) + 12)

    lanes = Lanes(1, niceness=12)
    asyncio.run(work())
    lanes.close()


@pytest.mark.parametrize("program", ["/bin/false", "/no/such/python"])
def test_a_process_that_cannot_start_holds_nobody_up_and_is_tried_again(monkeypatch, caplog, program):
    lanes = Lanes(1, niceness=0)
    with monkeypatch.context() as broken, pytest.raises(LaneFailure, match="could start"):
        broken.setattr(sys, "executable", program)
        asyncio.run(lanes.run(os.getpid))
    assert "could not start" in caplog.text
    wait_until(lanes.warm, 120)
    lanes.close()


def test_a_hint_never_waits_for_a_review_and_its_queue_is_bounded():
    async def work():
        stuck = partial(time.sleep, 600)
        jobs = [asyncio.create_task(thinkers.reviews.run(stuck)) for _ in range(2 * thinkers.lanes)]
        assert await thinkers.at_once(partial(str, "hint")) == "hint"
        jobs += [asyncio.create_task(thinkers.at_once(stuck)) for _ in range(4 * thinkers.lanes)]
        await asyncio.sleep(0)
        with pytest.raises(Overloaded):
            await thinkers.at_once(os.getpid)

    thinkers = Thinkers()
    try:
        asyncio.run(asyncio.wait_for(work(), 120))
    finally:
        thinkers.close()


def test_the_queue_of_records_is_bounded_and_drains(thinkers):
    async def work():
        answers = await asyncio.gather(*(thinkers.aside(int) for _ in range(33)), return_exceptions=True)
        assert answers[:32] == [0] * 32
        assert answers[32].code == "records_busy"
        assert await thinkers.aside(int) == 0

    asyncio.run(work())


def test_a_lane_ends_with_a_server_that_is_killed():
    code = "import asyncio, os, coinche.workers.pool as l; asyncio.run(l.Lanes(1, 0).run(os.getpid)); os._exit(0)"
    # The lane shares the standard error, which therefore ends only when both have.
    assert subprocess.run([sys.executable, "-c", code], stderr=subprocess.PIPE, timeout=120).stderr == b""
