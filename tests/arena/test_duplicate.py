import pytest

from coinche import Rules
from coinche.arena.duplicate import Pair, play_pairs, summarise
from coinche.bots import create
from coinche.game.actions import Bid
from coinche.game.cards import Strain
from coinche.game.contract import Contract
from coinche.game.scoring import Result, Tally, score
from coinche.game.seats import Seat


def test_the_cards_cancel_between_equal_players():
    summary = summarise(play_pairs(Rules(), create("club"), create("club"), range(8)))
    assert (summary.pairs, summary.margin, summary.error) == (8, 0, 0)
    assert summary.taken[0] == summary.taken[1] > 0


def test_the_margin_is_the_first_players_mean_per_deal():
    contract = Contract(Seat.S, Bid.of(90, Strain.HEARTS))
    made = score(Rules(), contract, {"NS": Tally(105), "EW": Tally(57)})  # 200 to 60
    failed = score(Rules(), contract, {"NS": Tally(80), "EW": Tally(82)})  # 0 to 250
    summary = summarise([Pair(made, failed), Pair(Result(), Result())])
    assert (summary.margin, summary.error) == (97.5, pytest.approx(97.5))
    assert (summary.taken, summary.made) == ((1, 1), (1, 0))


def test_one_pair_has_no_standard_error():
    with pytest.raises(ValueError, match="at least 2 pairs"):
        summarise([Pair(Result(), Result())])
