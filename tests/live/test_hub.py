import asyncio
import gc
import sqlite3
import weakref
from contextlib import closing
from functools import partial

import pytest

from coinche.game.deal import Deal
from coinche.game.rules import Rules
from coinche.game.seats import SEATS, Seat
from coinche.live.hub import Hub
from coinche.live.opening import opening
from coinche.live.thinkers import Thinkers
from coinche.store.logs import Unavailable
from coinche.store.store import Store
from coinche.tables.commands import playing, seating
from coinche.tables.errors import Taken
from coinche.tables.formats import FullMatch, Lesson
from coinche.tables.sitters import Bot
from coinche.tables.state import Settings
from tests.tables.bench import Bench

FOUR_BOTS = dict.fromkeys(SEATS, "beginner")


@pytest.fixture
def new_hub(tmp_path, monkeypatch):
    monkeypatch.setattr("coinche.live.hub._SWEEP", 0.02)
    return lambda idle=60, absence=60: Hub(Store(f"sqlite:///{tmp_path}/a.db"), idle, absence)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def join(seat):
    return partial(seating.join, seat=Seat(seat), name="Ana", key=f"the key of seat {seat}", entropy=None)


def test_an_idle_table_leaves_memory_and_comes_back_but_a_watched_one_stays(new_hub):
    async def scenario(hub):
        async with hub.running():
            idle, watched = [await hub.room((await hub.open(Rules(), Settings(), {}))[0]) for _ in range(2)]
            async with watched.watch(None, [].append):
                await idle.do(None, join("S"))
                await until(lambda: len(hub) == 1)
                assert await hub.room(watched.table.id) is watched
                again = await hub.room(idle.table.id)
                assert again is not idle and again.table == idle.table
                assert again.table.people["S"].away_since is not None
            await until(lambda: len(hub) == 0)

    asyncio.run(scenario(new_hub(idle=0.5, absence=0.05)))


def test_a_bot_that_is_thinking_begins_again_under_a_new_partner_card(new_hub):
    signals = []

    async def think(level, view, seed):
        signals.append(view.agreements.NS.signals)
        await asyncio.Future()

    async def scenario(hub):
        hub.thinkers.think = think
        async with hub.running():
            bots, north_first = dict.fromkeys(SEATS[1:], "club"), Lesson(Deal.new(Rules(), "E", seed=1))
            room = await hub.room((await hub.open(Rules(), Settings(), bots, north_first))[0])
            token = seating.joined_token(await room.do(None, join("S")), Seat.S, "the key of seat S")
            await until(lambda: signals)
            await room.do(token, partial(playing.agree, changes={"signals": "none"}))
            await until(lambda: len(signals) == 2)

    asyncio.run(scenario(new_hub()))
    assert signals == ["direct", "none"]


def test_a_table_that_leaves_memory_needs_no_garbage_collection(new_hub):
    async def scenario(hub):
        async with hub.running():
            room = weakref.ref(await hub.room((await hub.open(Rules(), Settings(), {}))[0]))
            await until(lambda: room() is None)

    gc.disable()
    try:
        asyncio.run(scenario(new_hub(idle=0.1, absence=0.05)))
    finally:
        gc.enable()


def test_two_processes_on_one_database_agree_on_one_order(new_hub):
    async def scenario(first, second):
        async with first.running(), second.running():
            table_id, _ = await first.open(Rules(), Settings(), {})
            one, other = await first.room(table_id), await second.room(table_id)
            await one.do(None, join("S"))
            with pytest.raises(Taken):
                await other.do(None, partial(join("S"), key="someone else's key"))
            await other.do(None, join("E"))
            assert set((await one.do(None, join("N"))).people) == {"S", "E", "N"}

    asyncio.run(scenario(new_hub(), new_hub()))


def test_a_room_hears_of_another_process_while_its_bot_thinks(new_hub):
    async def scenario(first, second):
        thinking, seen = asyncio.Event(), []

        async def for_ever(*_):
            thinking.set()
            await asyncio.Future()

        first.thinkers.think = second.thinkers.think = for_ever
        async with first.running(), second.running():
            table_id, token = await first.open(Rules(), Settings("instant"), FOUR_BOTS)
            room = await first.room(table_id)
            async with room.watch(None, seen.append):
                await thinking.wait()
                quiet = partial(playing.configure, changes={"quiet": True}, level=None)
                room.announce((await (await second.room(table_id)).do(token, quiet)).version)
                await until(lambda: seen[-1].settings.quiet)

    asyncio.run(scenario(new_hub(), new_hub()))


def test_a_room_far_behind_shows_only_the_latest_versions(new_hub):
    async def scenario(first, second):
        async with first.running(), second.running():
            table_id, token = await first.open(Rules(), Settings(), {})
            behind, ahead, seen = await first.room(table_id), await second.room(table_id), []
            async with behind.watch(None, seen.append):
                for clock in range(1, 101):
                    await ahead.do(token, partial(playing.configure, changes={"clock": clock}, level=None))
                await behind.refresh()
            assert [table.settings.clock for table in seen] == [None, *range(37, 101)]
            assert behind.table == ahead.table

    asyncio.run(scenario(new_hub(), new_hub()))


def test_a_damaged_table_is_unavailable_and_stops_no_other(new_hub, tmp_path, caplog):
    async def scenario(hub):
        opened = [await hub.open(Rules(target=1), Settings("instant"), FOUR_BOTS) for _ in range(2)]
        damaged, sound = (table_id for table_id, _ in opened)
        with closing(sqlite3.connect(tmp_path / "a.db")) as connection, connection:
            connection.execute("UPDATE snapshots SET body = replace(body, 'dealer', 'x') WHERE log_id = ?", [damaged])
        async with hub.running():
            await until(lambda: len(hub) == 1)
            room = await hub.room(sound)
            await until(lambda: room.table.standing.winner)
            with pytest.raises(Unavailable):
                await hub.room(damaged)

    asyncio.run(scenario(new_hub()))
    assert caplog.text.count("damaged") == 1


def test_a_code_in_use_is_drawn_again(new_hub, monkeypatch):
    codes = iter(["CCCCCC", "CCCCCC", "DDDDDD"])
    monkeypatch.setattr("coinche.access.codes.new_code", lambda _: next(codes))

    async def scenario(hub):
        async with hub.running():
            opened = [(await hub.open(Rules(), Settings(), {}))[0] for _ in range(2)]
            assert [(await hub.with_code(code)).table.id for code in ("CCCCCC", "DDDDDD")] == opened

    asyncio.run(scenario(new_hub()))


def test_the_node_that_opens_a_table_awake_runs_it_and_a_repeat_opens_nothing(database):
    bots = dict.fromkeys(SEATS, Bot("beginner"))
    make_opening = partial(opening, table_id := "a" * 24, "token", Rules(), Settings("slow"), bots, FullMatch())

    async def scenario(first, second):
        async with first.running(), second.running():
            await first.open_awake(make_opening)
            assert len(first) == 1
            room = await first.room(table_id, fresh=False)
            assert room.wrote_last
            await second.open_awake(make_opening)
            assert (await second.stored(table_id)).code == room.table.code

    asyncio.run(scenario(*(Hub(Store(database.url), 60, 60) for _ in range(2))))


def test_a_bot_that_fails_still_plays(caplog):
    deal, thinkers = Bench().table.deal, Thinkers()
    assert asyncio.run(thinkers.think("withdrawn", deal.view(deal.turn))) == ("pass", None)
    thinkers.close()
    assert "The withdrawn bot failed" in caplog.text
