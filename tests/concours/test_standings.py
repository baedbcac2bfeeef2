"""Ranks, worked by hand, and the warning of an unlikely sum."""

from dataclasses import astuple, replace

import pytest

from benchmarks.concours import checked, entered, entry
from coinche import Match, Rules
from coinche.bots import create
from coinche.concours import stages
from coinche.concours.changes.entries import Withdrew
from coinche.concours.changes.results import Scored
from coinche.concours.changes.rounds import Drawn
from coinche.concours.doubts import question_scores
from coinche.concours.draw import draw_round, seated
from coinche.concours.errors import Doubt, OutOfTurn, Unfit
from coinche.concours.plan import Plan
from coinche.concours.standings import standings
from coinche.concours.state import Concours


def with_round(concours, results):
    """`results` are by the teams at each table, North–South's first."""
    games = [(teams[: len(teams) // 2], teams[len(teams) // 2 :]) for teams in results]
    return scored(checked(concours, Drawn(seated(concours, games, (), False))), *results.values())


def scored(concours, *results):
    return checked(concours, *(Scored(len(concours.rounds), at, each) for at, each in enumerate(results, 1)))


def rows(concours):
    return [astuple(placing) for placing in standings(concours)]


def test_points_or_wins_come_first_and_then_the_other_and_then_fewer_conceded():
    results = {(1, 2): (1500, 1600), (3, 4): (1000, 1000), (5, 6): (1000, 900)}
    by_points, by_wins = (with_round(entered(7, Plan(ranking=by, bye=1000)), results) for by in ("points", "wins"))
    assert rows(by_points) == [
        (2, 1, 1600, 1500, 1),
        (1, 2, 1500, 1600, 0),
        (7, 3, 1000, 0, 1),
        (5, 4, 1000, 900, 1),
        (3, 5, 1000, 1000, 0.5),
        (4, 5, 1000, 1000, 0.5),
        (6, 7, 900, 1000, 0),
    ]
    assert [row[:2] for row in rows(by_wins)] == [(2, 1), (7, 2), (5, 3), (3, 4), (4, 4), (1, 6), (6, 7)]


def test_the_cap_limits_points_but_not_who_won_and_a_forfeit_is_as_a_bye():
    results = {(1, 2): (2400, 2100), (3, 4): "NS", (5, 6): "both"}
    assert rows(with_round(entered(6, Plan(cap=2000, bye=1300)), results)) == [
        (1, 1, 2000, 2000, 1),
        (2, 2, 2000, 2000, 0),
        (4, 3, 1300, 0, 1),
        (5, 4, 0, 0, 0),
        (6, 4, 0, 0, 0),
        (3, 6, 0, 1300, 0),
    ]


def test_partners_in_a_melee_each_get_their_sides_score():
    concours = with_round(entered(5, Plan(melee=True, bye=5)), {(1, 4, 2, 3): (20, 10)})
    assert [row[:3] for row in rows(concours)] == [(1, 1, 20), (4, 1, 20), (2, 3, 10), (3, 3, 10), (5, 5, 5)]


def test_finals_and_a_consolante_rank_by_how_far_each_went():
    def next_round(concours, games, byes=()):
        draw = draw_round(concours, 0)
        assert ([table.teams for table in draw.tables], draw.byes) == (games, byes)
        return checked(concours, Drawn(draw))

    plan = Plan(rounds=1, bye=70, finals=4, consolante=True)
    concours = with_round(entered(7, plan), {(1, 7): (100, 10), (2, 6): (90, 20), (3, 5): (80, 30)})
    concours = next_round(concours, [(1, 4), (2, 3), (6, 7)], byes=(5,))
    with pytest.raises(Unfit, match="needs a winner"):
        scored(concours, (5, 5))
    concours = checked(scored(concours, (0, 9000), (2, 1), (1, 2)), entry(8), Withdrew(5))
    concours = next_round(concours, [(2, 4), (7, 8)])
    with pytest.raises(OutOfTurn, match="finals have begun"):
        checked(concours, entry(9))
    assert not stages.is_over(concours)
    concours = scored(concours, (1, 2), "EW")
    assert stages.is_over(concours)
    assert [row[0] for row in rows(concours)] == [4, 2, 1, 3, 7, 5, 8, 6]
    assert rows(concours)[0] == (4, 1, 70, 0, 1)


@pytest.mark.parametrize("length", [{"deals": 10}, {"target": 1000}], ids=str)
@pytest.mark.parametrize("preset", ["standard", "belote", "tournament"])
def test_real_totals_pass_and_a_digit_too_many_or_few_is_questioned(preset, length):
    rules, bot = Rules.preset(preset, **length), create("club", seed=1)
    match, concours = Match.new(rules), Concours(rules=rules)
    while not match.winner:
        match = match.next_deal(seed=len(match.deals))
        while seat := match.turn:
            match = match.act(seat, bot.choose(match.view(seat)))
    low, high = sorted(match.totals.values())
    question_scores(concours, (low, high))
    for slip in (high * 10, high // 100 * 10):
        with pytest.raises(Doubt):
            question_scores(concours, (low, slip))
    question_scores(replace(concours, plan=Plan(minutes=60)), (low // 15 * 10, high // 15 * 10))
