from dataclasses import replace
from itertools import count

import pytest

from coinche import Match, Rules
from coinche.game.scoring import Result
from coinche.game.seats import Seat
from coinche.game.standing import Standing
from tests.game.table import after, finished, result

LITIGE, MADE, FAILED = (result("takeH", took) for took in (81, 100, 60))
SWEPT = result("takeH", "all")
PASSED = Result()


def test_a_match_rotates_the_deal_and_ends_when_a_side_reaches_the_target():
    match, totals = Match.new(Rules(target=1500)).next_deal(seed=3, dealer="N"), {"NS": 0, "EW": 0}
    while True:
        assert match.view("S").totals == totals
        match = finished(match)
        totals = {team: totals[team] + match.deal.result.scores[team] for team in totals}
        assert match.totals == totals
        if max(totals.values()) >= 1500:
            break
        assert match.winner is None
        match = match.next_deal(seed=3)
    assert match.winner == max(totals, key=totals.get)
    assert "".join(deal.dealer for deal in match.deals[:5]) == "NWSEN"
    assert len({deal.hands["S"] for deal in match.deals}) == len(match.deals)


def test_the_deal_moves_on_after_four_passes():
    match = after(Match.new(Rules()).next_deal(seed=1, dealer="W"), "S:pass E:pass N:pass W:pass")
    assert (match.turn, match.totals, match.next_deal(seed=1).deal.dealer) == (None, {"NS": 0, "EW": 0}, "S")


@pytest.mark.parametrize(
    ("before", "tie", "winner"),
    [
        ((799, 0), "last-deal", None),
        ((800, 0), "last-deal", "NS"),
        pytest.param((800, 950), "last-deal", "EW", id="the higher total wins, not the takers"),
        ((800, 940), "last-deal", "NS"),
        ((800, 940), "play-on", None),
    ],
)
def test_who_wins_after_a_deal_of_200_to_60(before, tie, winner):
    assert Standing(*before).after(Rules(target=1000, tie=tie), result("90H", 105)).winner == winner


def test_defenders_who_tie_win_on_the_last_deal():
    assert Standing(980, 750).after(Rules(target=1000), result("90H", 10, belote=(20, 0)))[:3] == (1000, 1000, "EW")


def test_a_tied_match_plays_on_until_the_totals_differ():
    rules = Rules(target=1000, tie="play-on")
    tied = Standing(1000, 1000).after(rules, Result())
    assert tied.winner is None
    assert tied.after(rules, result("90H", 10)).winner == "EW"


def test_the_same_dealer_may_deal_again_after_four_passes():
    match = Match.new(Rules(redeal="same")).next_deal(seed=1, dealer="W")
    again = after(match, "S:pass E:pass N:pass W:pass").next_deal(seed=1)
    assert again.deal.dealer == "W" and again.deal.hands != match.deal.hands
    assert finished(again).next_deal(seed=1).deal.dealer == "S"


def for_east(found):
    """The same deal with the sides changed over."""
    marks = tuple(line._replace(NS=line.EW, EW=line.NS) for line in found.marks)
    return replace(found, contract=found.contract._replace(taker=Seat.E), marks=marks)


@pytest.mark.parametrize(
    ("options", "results", "totals", "held", "winner"),
    [
        ({}, [LITIGE], (0, 81), 81, None),
        ({}, [LITIGE, PASSED], (0, 81), 81, None),
        ({}, [LITIGE, MADE], (181, 143), 0, None),
        ({}, [LITIGE, FAILED], (0, 324), 0, None),
        ({}, [LITIGE, for_east(LITIGE)], (81, 81), 162, None),
        ({}, [LITIGE, for_east(LITIGE), MADE], (343, 143), 0, None),
        pytest.param({"target": 181}, [LITIGE, MADE], (181, 143), 0, "NS", id="held points reach the target"),
        pytest.param({"target": 81}, [LITIGE], (0, 81), 0, "EW", id="held points go to nobody"),
        ({"deals": 2, "target": 1}, [MADE, PASSED], (100, 62), 0, None),
        ({"deals": 2}, [MADE, PASSED, FAILED], (100, 224), 0, "EW"),
        pytest.param({"deals": 2}, [MADE, LITIGE], (181, 143), 0, "NS", id="held points go back"),
        ({"deals": 3}, [MADE, for_east(LITIGE), LITIGE], (262, 224), 0, "NS"),
        ({"deals": 1, "tie": "last-deal"}, [LITIGE], (81, 81), 0, None),
        ({"deals": 1}, [LITIGE, PASSED, LITIGE], (162, 162), 0, None),
        ({"deals": 1}, [LITIGE, MADE], (181, 143), 0, "NS"),
        ({"deals": 2}, [MADE, for_east(MADE)], (162, 162), 0, None),
        ({"deals": 2, "tie": "last-deal"}, [MADE, for_east(MADE)], (162, 162), 0, "EW"),
    ],
)
def test_litiges_and_matches_of_so_many_deals(options, results, totals, held, winner):
    standing = standing_after(Rules.preset("belote", **options), results)
    assert (standing[:2], standing.held, standing.winner) == (totals, held, winner)


@pytest.mark.parametrize(
    ("options", "results", "winner"),
    [
        ({"win_needs_trick": False}, [SWEPT], "EW"),
        ({}, [SWEPT], None),
        ({}, [SWEPT, PASSED], None),
        ({}, [SWEPT, PASSED, MADE], "EW"),
        ({"deals": 1}, [SWEPT], "EW"),
    ],
)
def test_a_side_that_took_no_trick_may_have_to_wait_for_its_win(options, results, winner):
    rules = Rules.preset("belote", **{"win_needs_trick": True, **options})
    assert standing_after(rules, results, (0, 1000)).winner == winner


def standing_after(rules, results, before=(0, 0)):
    standing = Standing(*before)
    for each in results:
        assert standing.winner is None
        standing = standing.after(rules, each)
    return standing


def test_a_seat_is_told_what_the_match_holds():
    begun = (Match.new(Rules.preset("belote")).next_deal(seed=seed) for seed in count())
    match = next(match for match in map(finished, begun) if match.deal.result.held).next_deal(seed=0)
    assert match.view("S").held == match.held == match.deals[0].result.held
