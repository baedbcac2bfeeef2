from dataclasses import dataclass, replace

import pytest

from coinche import Deal, Rules
from coinche.lessons.first_deal import lesson
from coinche.tables.commands import playing
from coinche.tables.errors import NotNow
from coinche.tables.events import Acted, Started, after
from coinche.tables.formats import FullMatch, Retry
from coinche.tables.timing import consequences
from tests.tables.bench import Bench

# Any scored deal would win a match by these rules, and would be held back.
RULES = {"target": 1, "shuffle": "never"}


def retry(rules):
    played = Bench(rules=rules.options()).finish_deal().table.deal
    return Retry(played.rewound(6), first_time=played)


@pytest.mark.parametrize("make", [lesson, retry])
def test_one_given_deal_ends_the_table_with_open_hands_no_winner_and_no_rematch(make):
    format = make(Rules(**RULES))
    bench = Bench(rules=RULES, format=format)
    assert (bench.table.deal, bench.table.current.proof) == (format.deal, None)
    assert bench.view()["page"]["original"] is None
    view = bench.finish_deal().view("S")
    assert (view["phase"], view["winner"], view["legal"], view["page"]["format"]) == ("over", None, [], format.kind)
    assert view["hands"] and view["totals"] == view["result"]["scores"] and max(view["totals"].values()) > 0
    assert bool(view["page"]["original"]) == (make is retry)
    with pytest.raises(NotNow, match="no rematch"):
        bench.do("S", playing.ask_rematch, 1, None)


def test_a_new_format_needs_no_change_to_the_table():
    @dataclass(frozen=True)
    class ThreeSecretDeals(FullMatch):
        def given_deal(self, number):
            return Deal.new(Rules(), seed=number)

        def is_over(self, standing, deals):
            return deals == 3

        def holds_back(self, rules):
            return True

    table, seen = replace(Bench(start="host").table, format=ThreeSecretDeals()), []
    events = [Started(at=0)]
    while table.phase != "over":
        table = after(table, events)
        table = after(table, [event for event, _ in consequences(table, 0)])
        if table.turn:
            events = [Acted(at=0, seat=table.turn, action="pass")]
        else:
            seen.append((table.deal.hands, table.holds_back))
            events = [Acted(at=0, seat=seat, action="ready") for seat in table.people]
    assert seen == [(Deal.new(Rules(), seed=number).hands, number < 3) for number in (1, 2, 3)]
