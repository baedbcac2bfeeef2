"""A table of Belote, and the ways in which a match can end or go on."""

import random
from dataclasses import replace

import pytest

from coinche import Rules
from coinche.game.seats import SEATS
from coinche.game.standing import Standing
from coinche.tables.commands.hints import view_for_hint
from coinche.tables.events import Dealt, Started
from coinche.tables.views.history import History
from tests.browser.laying import FIVES, FOUR_PASSES, LITIGE
from tests.tables.bench import SPECTATOR, Bench

NOT_TAKEN = f"{FOUR_PASSES} {FOUR_PASSES}"
NOTHING = {"NS": 0, "EW": 0}


def laid(actions="", stock=FIVES["stock"], clock=None, **rules):
    bench = Bench(rules={**Rules.preset("belote").options(), **rules}, start="host", hints=True, clock=clock)
    hands = {seat: FIVES[seat] for seat in SEATS}
    dealt = Dealt(at=bench.now, dealer="W", hands=hands, stock=stock, shuffled=True, next_secret="c0" * 32)
    bench.commit([Started(at=bench.now), dealt])
    for word in actions.split():
        bench.act(*word.split(":"))
    return bench


def pass_out(bench):
    bench.play(lambda table: table.turn)
    while seat := bench.table.turn:
        bench.act(seat, "pass")
    return bench


@pytest.mark.parametrize(
    "actions", ["", FOUR_PASSES, "S:takeH E:takeNT N:pass", NOT_TAKEN], ids=["first", "second", "taken", "passed out"]
)
def test_the_order_of_the_stock_changes_nothing_for_a_page_a_bot_or_a_hint(actions):
    def told(stock):
        bench = laid(actions, " ".join(stock), no_trumps=True, all_trumps=True, shuffle="never")
        table = bench.table
        hint = table.turn and view_for_hint(table, bench.caller(table.turn), table.version)
        return [bench.view(who) for who in (*SEATS, SPECTATOR)], [table.deal.view(seat) for seat in SEATS], hint

    turned, *unseen = FIVES["stock"].split()
    first = told([turned, *unseen])
    assert first == told([turned, *random.Random(1).sample(unseen, 11)])
    assert first != told([unseen[0], turned, *unseen[1:]])


def test_held_points_outlast_a_passed_out_deal_and_arrive_with_the_next_win(monkeypatch):
    # With fresh secrets, a later deal might be a litige too.
    monkeypatch.setattr("coinche.tables.timing.new_secret", lambda: "c1" * 32)
    bench = laid(LITIGE)
    finished = [bench.table.finished_deal(), pass_out(bench).table.finished_deal()]
    view = bench.view()
    assert (view["held"], view["totals"], view["page"]["played"]) == (91, {"NS": 0, "EW": 91}, 1)
    finished.append(bench.finish_deal().table.finished_deal())
    view, result = bench.view(), bench.table.deal.result
    assert (view["held"], view["page"]["released"]) == (0, {**NOTHING, result.winner: 91})
    finished.append(bench.finish_deal().table.finished_deal())
    lines = History(bench.table).scoreboard(finished)
    assert [(line["held"], sum(line["released"].values())) for line in lines] == [(91, 0), (91, 0), (0, 91), (0, 0)]
    for team, total in bench.view()["totals"].items():
        assert sum(line["result"]["scores"][team] + line["released"][team] for line in lines) == total


def test_a_litige_in_the_last_deal_is_given_back_and_the_tie_is_played_off():
    bench = laid(LITIGE, deals=1)
    view = bench.view()
    assert (view["totals"], view["held"], view["winner"]) == ({"NS": 91, "EW": 91}, 0, None)
    assert (view["page"]["released"], view["page"]["plays_on"]) == ({"NS": 91, "EW": 0}, "tie")
    view = bench.finish_deal().view()
    assert view["winner"] and (view["page"]["played"], view["page"]["plays_on"]) == (2, None)


def test_a_match_goes_on_while_its_leaders_take_no_trick():
    bench = laid(LITIGE, target=100, win_needs_trick=True)
    assert bench.view()["page"]["plays_on"] is None
    bench.table = replace(bench.table, standing=Standing(NS=150, EW=20))
    assert pass_out(bench).view()["page"]["plays_on"] == "no_trick"


@pytest.mark.parametrize(("rules", "dealer"), [({}, "S"), ({"redeal": "same"}, "W")])
def test_whoever_deals_next_is_named_and_chooses_whether_to_shuffle(rules, dealer):
    bench = laid(NOT_TAKEN, shuffle="optional", **rules).play(lambda table: table.phase == "shuffle")
    assert bench.view()["page"]["next_dealer"] == dealer
    assert [seat for seat in SEATS if bench.view(seat)["legal"]] == [dealer]
    assert bench.play(lambda table: table.turn).view()["dealer"] == dealer


def test_a_bot_speaks_for_someone_whose_clock_runs_out():
    bench = laid(FOUR_PASSES, clock=30)
    assert bench.wait == 30
    bench.tick()
    bench.tick()
    view = bench.view()
    assert view["seats"]["S"]["stand_in"] and view["calls"][4]["seat"] == "S"
