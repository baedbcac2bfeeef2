from itertools import pairwise

import pytest

from coinche.game.cards import Card, Strain
from coinche.game.rules import Rules
from coinche.tables.views.sorting import as_held
from tests.tables.bench import Bench


@pytest.mark.parametrize(
    ("strain", "held"),
    [
        ("H", "JH 9H AH 10C KC AD 7D 8S"),
        ("NT", "8S AH JH 9H 10C KC AD 7D"),
        ("AT", "JS 9S AS 10S JH AH KH 7H"),
        ("S", "JS AS 7H AC"),
        ("D", "9D 10D 7S AH"),
        ("C", "AD JC AH"),
    ],
)
def test_strongest_first_with_colours_alternating(strain, held):
    assert " ".join(as_held([Card(card) for card in sorted(held.split())], Rules().ranking(Strain(strain)))) == held


def test_a_view_sorts_by_the_contract_only_once_it_is_settled():
    bench = Bench()
    before = {seat: bench.view(seat)["hand"] for seat in "SENW"}
    bench.act(bench.table.turn, "80H")
    assert {seat: bench.view(seat)["hand"] for seat in "SENW"} == before
    bench.play(lambda table: table.phase == "play")
    trumps = [[card[:-1] for card in bench.view(seat)["hand"] if card[-1] == "H"] for seat in "SENW"]
    order = ["J", "9", "A", "10", "K", "Q", "8", "7"]
    assert all(order.index(a) < order.index(b) for hand in trumps for a, b in pairwise(hand))
    assert {seat: bench.view(seat)["hand"] for seat in "SENW"} != before
