"""When a node refuses new tables. The clock is the test's own."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from coinche.protocol.errors import Busy
from coinche.server.runtime.capacity import Capacity
from coinche.server.runtime.limits import Limits


class Node:
    """It stands for the hub, the store and the clock."""

    def __init__(self, **limits):
        self.live, self.now, self.store = 100, 0.0, SimpleNamespace(backlog=0.0)
        self.capacity = Capacity(self, Limits(**limits), lambda: self.now)

    def __len__(self):
        return self.live + 3

    def look(self, times, late=0.0, backlog=0.0):
        self.store.backlog = backlog
        for _ in range(times):
            self.now += 0.1 + late
            self.capacity.note_lateness(late)

    def admits(self, round_of=None):
        try:
            self.capacity.require_room() if round_of is None else self.capacity.keep_room(round_of)
        except Busy:
            return False
        return True


@pytest.mark.parametrize("strain", [{"late": 0.16}, {"backlog": 0.16}, {"late": 0.08, "backlog": 0.08}])
def test_a_late_loop_or_a_backlog_of_commits_is_seen_after_four_looks_and_forgotten_as_soon(strain):
    node = Node()
    node.look(4, **strain)
    assert not (node.admits() or node.admits(round_of=0))
    node.look(20, **strain)
    node.look(4)
    assert node.admits()


def test_one_long_pause_is_no_overload_and_one_good_moment_no_relief():
    node = Node()
    node.look(1, late=600, backlog=600)
    assert node.admits()
    node.look(9, late=0.3)
    node.look(1)
    assert not node.admits()


def test_a_node_that_is_busy_but_keeps_up_admits():
    node = Node()
    node.look(50, late=0.03, backlog=0.05)
    assert node.admits()


def test_a_node_with_few_tables_must_be_far_later_and_still_starts_a_round():
    node = Node()
    node.live = 1
    node.look(9, late=0.7)
    assert node.admits()
    node.look(4, backlog=1)
    assert not node.admits()
    assert node.admits(round_of=256)


def test_only_live_tables_count_towards_the_limit():
    node = Node(live_tables=10)
    node.live = 9
    assert node.admits()
    node.live = 10
    assert not node.admits()
    node.live = 9
    node.look(1)
    assert node.admits()


def test_a_rush_cannot_pass_the_limit_by_much_before_its_tables_are_live():
    node = Node(live_tables=1000)
    node.live = 950
    for _ in range(70):
        assert node.admits()
        node.capacity.note_new_table()
    assert not node.admits()
    node.look(31)
    assert node.admits()


def test_a_round_needs_room_for_all_its_tables_and_keeps_it_while_they_open():
    node = Node(live_tables=10)
    node.live = 4
    assert not node.admits(round_of=7)
    assert node.admits(round_of=6)
    assert not (node.admits(round_of=2) or node.admits())
    node.look(31)
    assert node.admits(round_of=2)


def test_a_full_node_takes_a_round_that_adds_no_tables_and_an_empty_one_a_round_past_its_limit():
    node = Node(live_tables=10)
    node.live = 12
    assert node.admits(round_of=0)
    node.live = 0
    assert node.admits(round_of=11)


def test_the_watcher_measures_how_late_the_loop_is(monkeypatch):
    monkeypatch.setattr("coinche.server.runtime.capacity._EVERY", 0.001)
    capacity = Capacity(Node(), Limits(lag_milliseconds=5))

    async def stall():
        async with capacity.watching():
            for _ in range(30):
                await asyncio.sleep(0)
                time.sleep(0.01)  # noqa: ASYNC251

    asyncio.run(stall())
    with pytest.raises(Busy):
        capacity.require_room()
