import pytest

from coinche import Match, Rules
from coinche.game.match import Standing
from coinche.game.scoring import Result
from tests.game.table import after, finished, result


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
    assert Standing(980, 750).after(Rules(target=1000), result("90H", 10, belote=(20, 0))) == (1000, 1000, "EW")


def test_a_tied_match_plays_on_until_the_totals_differ():
    rules = Rules(target=1000, tie="play-on")
    tied = Standing(1000, 1000).after(rules, Result())
    assert tied.winner is None
    assert tied.after(rules, result("90H", 10)).winner == "EW"
