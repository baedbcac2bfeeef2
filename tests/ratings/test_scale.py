"""How a match moves a rating."""

import random

import pytest

from coinche.bots import LEVELS
from coinche.game.options import GAMES
from coinche.ratings.scale import ANCHORS, NEWCOMER, after_match, anchor
from coinche.store.queries.ratings import Stage

CLUB = anchor("coinche", "club")


def gain(won=True, length=1, own=NEWCOMER, partner=CLUB, opponent=CLUB):
    return after_match(own, partner, [opponent, opponent], won, length).mu - own.mu


def test_every_level_has_an_anchor_in_every_game_in_order_of_strength():
    assert {game: tuple(sorted(levels, key=levels.get)) for game, levels in ANCHORS.items()} == dict.fromkeys(
        GAMES, LEVELS
    )


def test_four_hundred_points_are_odds_of_ten_to_one():
    known, strong = NEWCOMER._replace(mu=1900, sigma=20), CLUB._replace(mu=1900)
    assert -gain(False, own=known, partner=strong) / gain(own=known, partner=strong) == pytest.approx(10, rel=0.02)


def test_a_short_match_weighs_less_both_ways():
    assert 0 < gain(length=0.25) < gain(length=0.5) < gain() and gain(False) < gain(False, length=0.25) < 0


def test_a_win_is_worth_more_against_the_strong_and_beside_the_weak():
    beginner, expert = anchor("coinche", "beginner"), anchor("coinche", "expert")
    assert gain(opponent=beginner) < gain() < gain(opponent=expert) and gain(partner=expert) < gain(partner=beginner)


def test_a_rating_settles_near_the_truth_and_stays_settled():
    rng, rating, history = random.Random(1), NEWCOMER, []
    for _ in range(600):
        # A player of 1900 and a partner of 1500 are 200 above two of 1500.
        rating = after_match(rating, CLUB, [CLUB, CLUB], rng.random() < 1 / (1 + 10 ** (-200 / 400)), 1)
        history.append(rating)
    assert {each.stage for each in history[:5]} == {Stage.PROVISIONAL}
    assert {each.stage for each in history[25:]} == {Stage.SETTLED}
    assert sum(each.mu for each in history[100:]) / 500 == pytest.approx(1900, abs=75)
