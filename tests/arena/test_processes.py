import multiprocessing

import pytest

from coinche import Rules
from coinche.arena.duel import Duel
from coinche.arena.entrants import BotFailure
from coinche.arena.processes import play_in_pool


def test_a_bot_that_hangs_is_named_and_its_worker_ended():
    duel = Duel(("beginner", "tests.arena.outsiders:Hangs"), Rules())
    before = set(multiprocessing.active_children())
    with pytest.raises(BotFailure, match="Hangs, deal 1: gave no answer in 2 seconds"):
        list(play_in_pool(duel, 5, 1, patience=2))
    assert set(multiprocessing.active_children()) <= before
