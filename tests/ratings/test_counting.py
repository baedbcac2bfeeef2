"""Matches are counted once and in order, on both databases, and the leaderboard lists whom it should."""

import asyncio
import json

import pytest
from sqlalchemy import event

from coinche.game.options import GAMES
from coinche.ratings.counting import count_all
from coinche.ratings.public import ratings_of, strengths
from coinche.ratings.scale import NEWCOMER, after_match, anchor
from coinche.store.appends import Append, Decided
from coinche.store.queries import merging, ratings

CLUB = anchor("coinche", "club")


@pytest.fixture
def decide(store, run, database):
    """Stores a match's outcomes, given by seat as `player:outcome`. Club bots have the seats that are not given."""
    for name in "abcd":
        database.query(f"INSERT INTO players (id, name, created_at) VALUES ('{name}', '{name.upper()}', 0)")

    def decide(at, **seats):
        bots = json.dumps({seat: "club" for seat in "SENW" if seat not in seats})
        rows = (Decided(1, seat, *each.split(":"), "coinche", 1, bots) for seat, each in seats.items() if each)
        run(store.append(Append(f"log {at}", 0, ("{}",), at, decided=tuple(rows))))

    return decide


def test_nodes_that_count_together_count_each_match_once_in_the_order_of_its_end(decide, open_store, run, database):
    wins = [at % 3 == 0 for at in range(40)]
    for at in reversed(range(40)):
        decide(at, S="a:won" if wins[at] else "a:lost")
    nodes = [open_store() for _ in range(3)]

    async def together():
        await asyncio.gather(*map(count_all, nodes))

    run(together())
    due = NEWCOMER
    for won in wins:
        due = after_match(due, CLUB, [CLUB, CLUB], won, 1)
    assert run(nodes[0].read(ratings.of_player, "a")) == {"coinche": pytest.approx(due)}
    assert database.query("SELECT sum(change) FROM rating_changes") == [(round(due.mu) - 1500,)]


def test_all_four_are_rated_from_where_they_stood_and_the_spared_stay_put(decide, store, run):
    decide(1, S="a:won", N="b:won", E="c:forfeited", W="d:partner_left")
    won, lost = (round(after_match(NEWCOMER, NEWCOMER, [NEWCOMER] * 2, each, 1).mu) for each in (True, False))
    assert [run(ratings_of(store, name)) for name in "abcd"] == [
        *({"coinche": {"rating": rating, "provisional": True, "matches": 1}} for rating in (won, won, lost)),
        {},
    ]
    assert run(strengths(store, "coinche", ["a", "d"])) == {"a": pytest.approx(won, abs=0.5), "d": 1500}
    assert run(strengths(store, "belote", ["a"])) == {"a": 1500}


def test_a_player_who_was_erased_meanwhile_gets_no_row_back(decide, store, run, database):
    decide(1, S="a:won", E="gone:lost")
    decide(2, S="gone:won")
    run(count_all(store))
    run(store.write(ratings.set_listed, "gone", True, GAMES, NEWCOMER))
    assert (
        database.query("SELECT player_id FROM ratings UNION ALL SELECT player_id FROM rating_changes") == [("a",)] * 2
    )


def test_of_two_merged_players_the_rating_with_more_matches_stays(decide, store, run):
    for at, outcome in enumerate(["a:won", "a:won", "b:lost"]):
        decide(at, S=outcome)
    surer = run(ratings_of(store, "a"))
    run(store.write(ratings.set_listed, "b", True, GAMES, NEWCOMER))
    run(store.write(merging.merge, "a", "b"))
    assert run(ratings_of(store, "b")) == surer
    assert [leader.id for leader in run(store.read(ratings.leaders, "coinche", 9))] == ["b"]


def test_the_leaderboard_has_only_those_who_asked_and_have_played_and_are_not_banned(decide, store, run, database):
    def leaders(game="coinche"):
        run(count_all(store))
        return "".join(leader.name for leader in run(store.read(ratings.leaders, game, 9)))

    def set_listed(names, listed):
        for name in names:
            run(store.write(ratings.set_listed, name, listed, GAMES, NEWCOMER))

    set_listed("ad", True)
    decide(1, S="a:lost", E="b:won", W="c:won")
    assert (leaders(), leaders("belote")) == ("A", "")
    set_listed("b", True)
    assert leaders() == "BA"
    database.query(f"UPDATE ratings SET stage = {ratings.Stage.SETTLED} WHERE player_id = 'a'")
    assert leaders() == "AB"
    database.query("UPDATE players SET banned_at = 1 WHERE id = 'a'")
    assert leaders() == "B"
    set_listed("b", False)
    assert leaders() == "" and run(ratings_of(store, "b"))["coinche"]["matches"] == 1


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_no_query_scans_or_sorts_a_table(decide, store, run):
    decide(1, S="a:won")
    plans = []

    @event.listens_for(store._engine, "before_cursor_execute")
    def explain(connection, cursor, statement, parameters, *_):
        plans.extend(step for *_, step in cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters).fetchall())

    run(ratings_of(store, "a"))
    run(store.read(ratings.leaders, "coinche", 9))
    assert plans and [step for step in plans if not step.startswith("SEARCH")] == []
    assert any("ix_ratings_leaders (game=? AND listed=? AND stage>?)" in step for step in plans)
