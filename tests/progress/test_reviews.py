"""Background reviews, and the puzzles that they leave."""

import asyncio
import json
import time

import psutil
import pytest

from coinche import Deal, Rules
from coinche.bots import create
from coinche.game.seats import Seat
from coinche.live.hub import Hub
from coinche.progress import reviewing
from coinche.reviews.positions import lay_out
from coinche.tables.formats import Daily
from coinche.workers.worker import WorkerFailure
from tests.forking import ForkedServer
from tests.progress.matches import keep, noted, table_of, with_a_mistake, with_store
from tests.serving import at_once, error_of, limits, new_player, wait_until

PUZZLE = {"place": 7}
REVIEWED = "SELECT bidding, attack, defence, tries FROM own_deals WHERE review_at IS NULL"
LAPSE = "UPDATE own_deals SET review_at = 0 WHERE review_at > 0"


def with_coach(database, work, think):
    """`work` is given a hub whose background worker is `think`, so that the test decides when and how it fails."""

    async def run(store):
        hub = Hub(store, 60, 60)
        hub.thinkers.background_pool.run = think
        await work(hub)

    with_store(database, run)


async def quickly(task):
    if task.func is reviewing._pose:
        return PUZZLE
    return reviewing._Verdict(task.args[1], "defence", 20, {"verdict": "mistake"})


def test_a_node_that_stalls_is_replaced_and_its_late_review_is_dropped(database):
    noted(database, with_a_mistake())
    begun, resumed, tasks = asyncio.Event(), asyncio.Event(), []

    async def think(task):
        tasks.append(task)
        if len(tasks) == 1:
            begun.set()
            await resumed.wait()
        return await quickly(task)

    async def work(hub):
        stalled = asyncio.create_task(reviewing.review_next(hub))
        await begun.wait()
        await reviewing.review_next(hub)
        assert len(tasks) == 1
        database.query(LAPSE)
        await reviewing.review_next(hub)
        resumed.set()
        await stalled

    with_coach(database, work, think)
    assert [task.args[1] for task in tasks if task.func is reviewing._judge] == [3, 3, 7, 7]
    assert database.query(REVIEWED) == [(None, None, 40, 2)]
    assert database.query("SELECT body FROM puzzles") == [(json.dumps(PUZZLE),)]


def test_a_deal_that_kills_the_worker_holds_up_no_other_and_is_given_up(sqlite):
    noted(sqlite, with_a_mistake(), with_a_mistake())
    deaths = iter([True, False, False, False, True, True])

    async def think(task):
        if next(deaths):
            raise WorkerFailure("its process ended")
        return await quickly(task)

    async def work(hub):
        await reviewing.review_next(hub)
        await reviewing.review_next(hub)
        assert sqlite.query(REVIEWED) == [(None, None, 40, 1)]
        for _ in range(5):
            sqlite.query(LAPSE)
            await reviewing.review_next(hub)

    with_coach(sqlite, work, think)
    assert set(sqlite.query(REVIEWED)) == {(None, None, 40, 1), (None, None, None, 4)}


def test_a_player_erased_during_a_review_gets_nothing_back(database):
    noted(database, with_a_mistake())

    async def think(task):
        for table in ("own_deals", "players"):
            database.query(f"DELETE FROM {table}")
        return await quickly(task)

    with_coach(database, reviewing.review_next, think)
    assert database.query("SELECT player_id FROM own_deals UNION SELECT player_id FROM puzzles") == []


def test_deals_of_the_day_are_reviewed_for_their_player_while_closed_to_others(sqlite):
    format = Daily((Deal.new(Rules(target=1), seed=1),), seed=0, opens_at=time.time() + 3600)
    noted(sqlite, table_of(format=format).play(lambda table: table.phase == "over"))
    with_coach(sqlite, reviewing.review_next, quickly)
    assert sqlite.query("SELECT count(*) FROM puzzles") == [(1,)]


@pytest.mark.parametrize("pool", ["table_pool", "review_pool"])
def test_it_stands_aside_between_two_actions_while_someone_waits_for_a_worker(sqlite, monkeypatch, pool):
    monkeypatch.setattr(reviewing, "_LOOK_AGAIN", 0.001)
    noted(sqlite, with_a_mistake())
    pools, busy_at_tasks = [], []

    async def think(task):
        busy_at_tasks.append(pools[0].busy)
        pools[0].busy = 1000
        asyncio.get_running_loop().call_later(0.01, setattr, pools[0], "busy", 0)
        return await quickly(task)

    async def work(hub):
        pools.append(getattr(hub.thinkers, pool))
        await reviewing.review_next(hub)

    with_coach(sqlite, work, think)
    assert busy_at_tasks == [0, 0, 0]


@pytest.mark.parametrize("preset", ["annonces", "belote"])
def test_a_position_shows_no_card_that_its_seat_has_not_seen(preset):
    deal, bot = Deal.new(Rules.preset(preset), seed=2), create("club")
    while not deal.play or len(deal.play.tricks) < 2:
        deal = deal.act(deal.turn, bot.choose(deal.view(deal.turn)))
    for seat in Seat:
        laid_out = lay_out(deal, seen_from=seat)
        hidden = {card for other in seat.round[1:] for card in deal.hand_of(other)} - {deal.turned}
        assert len(hidden) >= 17 and [card for card in hidden if f'"{card}"' in json.dumps(laid_out)] == []
        assert [len(hand) for hand in laid_out["positions"][-1]["hands"].values()] == [6] * 4


def test_a_mistake_becomes_a_puzzle_whose_answer_counts_once(tmp_path):
    with ForkedServer(tmp_path, env=limits(background_reviews_per_hour=72_000)) as server:
        ana, other = new_player(server), new_player(server)
        assert ana.request("GET", "/page/puzzles").json() == {"due": 0, "next": None, "returns_at": None}
        assert psutil.Process(server.process.pid).children() == []
        keep(server.database, bench := with_a_mistake(ana.id))
        path = "/page/puzzles/" + wait_until(lambda: ana.request("GET", "/page/puzzles").json()["next"], 240, 0.1)

        def answer(attempt, action, player=ana):
            return player.request("POST", f"{path}/answers", {"attempt": attempt, "action": action})

        asked = ana.request("GET", path)
        assert (asked.json()["choices"], asked.json()["solution"]) == (["7S", "8S", "10S"], None)
        assert '"JH"' not in asked.text and len(asked.json()["deal"]["actions"]) == 7
        assert error_of(other.request("GET", path)) == error_of(answer(0, "7S", other)) == (404, "not_found")
        assert error_of(answer(0, "AC")) == error_of(answer(10**30, "7S")) == (422, "invalid")

        missed = answer(0, "10S").json()
        assert (sorted(missed["answers"]), missed["played"], missed["table"]) == (["7S", "8S"], "10S", bench.table.id)
        assert missed["returns_at"] == pytest.approx(time.time() + 3 * 86400, abs=600) and missed["reasons"]
        assert answer(0, "7S").json() == answer(1, "7S").json() == ana.request("GET", path).json()["solution"] == missed
        assert ana.request("GET", "/page/puzzles").json()["returns_at"] == missed["returns_at"]

        server.database.query("UPDATE puzzles SET due_at = 1")
        assert ana.request("GET", path).json() == {**asked.json(), "attempt": 1}
        first, second = at_once([lambda: answer(1, "8S").json(), lambda: answer(1, "7S").json()])
        assert first == second and first["returns_at"] is None
        assert server.database.query("SELECT attempts, due_at FROM puzzles") == [(2, None)]

        losses = ana.request("GET", "/page/figures/coinche").json()["losses"]
        assert [(each["deals"], each["lost"]) for each in losses] == [(1, 0), (0, 0), (1, missed["cost"])]
