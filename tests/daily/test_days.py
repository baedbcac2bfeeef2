"""Beginning a day's deals, and what is made of the results. Club players take the experts' seats."""

import asyncio
import time
from contextlib import aclosing, asynccontextmanager

import pytest
from sqlalchemy import text

from coinche.bots import create
from coinche.daily import deals
from coinche.daily.days import Days
from coinche.daily.errors import NoResult
from coinche.daily.field import Field
from coinche.game.seats import Seat
from coinche.live.hub import Hub
from coinche.players import identity
from coinche.store.database import writing
from coinche.store.queries import daily
from coinche.store.store import Store
from tests.daily.attempts import lay_attempt, token_for_south
from tests.databases import SqliteDatabase, engine_of
from tests.serving import new_key

DAY = 20_000
NOON = (DAY + 0.5) * deals.DAY


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(deals, "LEVEL", "club")
    monkeypatch.setattr("coinche.daily.field._SECONDS_A_SCORE", 0)


@pytest.fixture
def sqlite(tmp_path):
    return SqliteDatabase(tmp_path / "coinche.db")


@asynccontextmanager
async def node(database):
    hub = Hub(Store(database.url), 60, 60)
    days = Days(hub)
    async with hub.running(), aclosing(days.expert):
        yield hub, days


async def newcomer(hub):
    return await identity.require(hub.store, (await identity.create(hub.store, "Ana", new_key()))[1])


def begin(days, player, game="coinche", now=NOON):
    return days.begin(player, game, "instant", now, admit=lambda: None)


async def hands_at(hub, table_id):
    return [deal.hands for deal in (await hub.room(table_id)).table.format.deals]


async def expert_results(days, game):
    async with asyncio.timeout(60):
        while not (results := await days.expert.results(DAY, game)):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return results


@pytest.mark.parametrize("game", deals.RULES)
def test_each_seat_deals_once_and_south_always_has_high_cards(game):
    for secret in map(str, range(10)):
        given = deals.format_of(DAY, game, secret).deals
        assert [deal.dealer for deal in given] == ["W", "S", "E", "N"]
        high = [sum(card[0] in "AJ" for card in deal.hand_of(Seat.S)) for deal in given]
        assert min(high) >= {"coinche": 3, "belote": 2}[game]


def test_every_node_gives_everyone_the_same_deals_and_a_player_one_table(database, tmp_path):
    async def scenario():
        async with node(database) as (here, days), node(database) as (there, other_days):
            ana, bruno = await newcomer(here), await newcomer(here)
            *hers, his = await asyncio.gather(begin(days, ana), begin(other_days, ana), begin(other_days, bruno))
            assert len({*hers, await begin(days, ana, now=(DAY + 1) * deals.DAY - 1)}) == 1 and his not in hers
            hands = await hands_at(here, hers[0])
            assert hands == await hands_at(there, his)
            assert hands != await hands_at(here, await begin(days, ana, now=(DAY + 1) * deals.DAY))
        async with node(SqliteDatabase(tmp_path / "another server.db")) as (elsewhere, days):
            assert hands != await hands_at(elsewhere, await begin(days, await newcomer(elsewhere)))

    asyncio.run(scenario())
    assert database.query("SELECT count(*) FROM daily_attempts") == [(3,)]


def test_a_node_that_dies_before_opening_the_table_leaves_the_attempt_to_be_begun_again(sqlite):
    async def scenario():
        async with node(sqlite) as (hub, days):
            ana = await newcomer(hub)
            with sqlite.full_for("logs"), pytest.raises(Exception, match="No space"):
                await begin(days, ana)
            assert (await days.today(ana, NOON))["attempts"]["coinche"] is None
            table_id = await begin(days, ana)
            assert (await days.today(ana, NOON))["attempts"]["coinche"]["table"] == table_id

    asyncio.run(scenario())


def test_whoever_chooses_as_the_expert_gets_its_score_which_one_node_works_out_when_someone_plays(sqlite):
    async def scenario():
        async with node(sqlite) as (hub, days), node(sqlite) as (other_hub, other_days):
            ana, other_hub.thinkers.think = await newcomer(hub), None
            await days.today(ana, NOON)
            assert sqlite.query("SELECT * FROM daily_deals") == []
            room = await hub.room(table_id := await begin(days, ana, "belote", time.time()))
            token, bot = await token_for_south(room), create("club", room.table.format.seed)
            with pytest.raises(NoResult):
                await days.results(ana, table_id)
            while (table := room.table).phase != "over":
                if table.turn in (Seat.S, None):
                    action = bot.choose(table.view_of(Seat.S)) if table.turn else "ready"
                    await room.act(token, action, table.version, new_key(), None)
                await asyncio.sleep(0.001)
            while not (results := await other_days.results(ana, table_id))["expert"]:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            assert results["mine"] == results["expert"] and len(results["mine"]) == 4
            assert results["attempt"]["score"] == table.standing.NS - table.standing.EW
            assert (results["attempt"]["rank"], sum(results["spread"]["counts"])) == (1, 1)
            with pytest.raises(NoResult):
                await days.results(await newcomer(hub), table_id)

    asyncio.run(asyncio.wait_for(scenario(), 60))


def test_another_node_takes_over_the_experts_deals_only_once_the_first_has_had_its_time(sqlite):
    async def scenario():
        async with node(sqlite) as (hub, days):
            await hub.store.write(daily.secret_of, DAY, "belote", "secret")
            assert await hub.store.write(daily.claim_expert, DAY, "belote", time.time() - 200, 120)
            assert not await hub.store.write(daily.claim_expert, DAY, "belote", time.time() - 100, 120)
            assert len(await expert_results(days, "belote")) == 4

    asyncio.run(scenario())


def test_a_rank_counts_those_who_finished_in_time_and_are_neither_banned_nor_erased(database):
    async def scenario():
        async with node(database) as (hub, days):

            async def finish(**how):
                lay_attempt(database.url, (player := await newcomer(hub)).id, day=DAY, **how)
                return player

            async def place(player):
                attempt = (await days.today(player, NOON))["attempts"]["coinche"]
                return attempt["played"], attempt["rank"], attempt["players"]

            async def score(player):
                return (await days.today(player, NOON))["attempts"]["coinche"]["score"]

            plain, alike, other = await finish(), await finish(late=3599), await finish(south="club")
            late, unfinished = await finish(late=3600), await finish(played=2)
            assert await score(plain) == await score(late) != await score(other) and await score(unfinished) is None
            ours, theirs = (1, 3) if await score(plain) > await score(other) else (2, 1)
            places = [await place(each) for each in (plain, alike, other, late, unfinished)]
            assert places == [(4, ours, 3), (4, ours, 3), (4, theirs, 3), (4, None, 3), (2, None, 0)]
            database.query(f"UPDATE players SET banned_at = 1 WHERE id = '{other.id}'")
            await hub.store.write(lambda to: to.execute(text(f"DELETE FROM players WHERE id = '{alike.id}'")))
            await hub.store.write(daily.begin, alike.id, DAY, "belote", "0" * 24, NOON)
            assert [await place(plain), await place(other._replace(banned_at=1))] == [(4, 1, 1), (4, None, 1)]
            assert database.query(f"SELECT * FROM daily_attempts WHERE player_id = '{alike.id}'") == []

    asyncio.run(scenario())


def test_a_streak_is_of_either_game_and_lasts_until_a_day_is_missed(database):
    async def scenario():
        async with node(database) as (hub, days):
            ana = await newcomer(hub)
            for day, game, late in ((-4, "coinche", 0), (-3, "coinche", 4000), (-2, "belote", 0), (-1, "coinche", 60)):
                lay_attempt(database.url, ana.id, game, DAY + day, late=late)
            lay_attempt(database.url, ana.id, "belote", DAY, played=1)
            now = await days.today(ana, NOON)
            assert now["streak"] == 2 and [each["rank"] for each in now["earlier"]] == [1, 1, None]
            assert (await days.today(ana, NOON + deals.DAY))["streak"] == 0
            lay_attempt(database.url, ana.id, "coinche", DAY)
            assert [(await days.today(ana, NOON + later * deals.DAY))["streak"] for later in range(3)] == [3, 3, 0]

    asyncio.run(scenario())


def test_other_days_and_other_players_add_nothing_to_the_cost_of_a_day(sqlite):
    def steps_with(days):
        """SQLite's own count of its work, once ten players have played on most of so many days."""
        rows = [{"p": str(p), "d": DAY - d, "t": f"{p}-{d}"} for p in range(10) for d in range(days) if d != 3]
        with writing(engine_of(sqlite.url)) as connection:
            for values in (
                "players (id, created_at) VALUES (:p, 0)",
                "logs (id, version) VALUES (:t, 1)",
                "daily_attempts VALUES (:p, :d, 'coinche', :t, 1)",
                "matches VALUES (:t, 1, 0, 'daily', '', '', 4, :p, 0, NULL)",
                "played (log_id, number, seat, player_id, ended_at) VALUES (:t, 1, 'S', :p, 0)",
            ):
                connection.execute(text(f"INSERT OR IGNORE INTO {values}"), rows)
            steps = []
            connection.connection.set_progress_handler(lambda: steps.append(1), 10)
            assert (daily.streak(connection, "1", DAY), len(daily.scores(connection, DAY, "coinche"))) == (3, 10)
            assert len(daily.latest(connection, "1", 4)) == 4
            connection.connection.set_progress_handler(None, 0)
        return len(steps)

    assert 1.5 * steps_with(10) > steps_with(300)


def test_a_spread_has_few_bars_and_covers_every_score_and_mark():
    narrow = Field({-1: 2, 0: 1, 49: 3, 120: 1}).spread(0)
    assert narrow == {"lowest": -150, "step": 50, "counts": [0, 0, 2, 4, 0, 1, 0, 0]}
    wide = Field({-2600: 1, 15: 5}).spread(3100)
    assert len(wide["counts"]) <= 12 and sum(wide["counts"]) == 6
    assert wide["lowest"] <= -2600 and wide["lowest"] + wide["step"] * len(wide["counts"]) > 3100
