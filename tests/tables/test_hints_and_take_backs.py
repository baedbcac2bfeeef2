import pytest

from coinche.game.refusals import Refusal
from coinche.tables.commands import hints, playing, take_backs
from coinche.tables.events import after, read_event
from tests.tables.bench import SPECTATOR, Bench


def my_turn(table):
    return table.turn == "S"


def take_back(bench, seat="S", version=None):
    bench.do(seat, take_backs.take_back, bench.table.version if version is None else version)


def hint(bench, seat):
    bench.do(seat, hints.note_hint, bench.table.version)


def refusal(work, *arguments, **named):
    with pytest.raises(Refusal) as raised:
        work(*arguments, **named)
    return raised.value.code


def test_a_take_back_withdraws_the_action_and_the_bots_answers():
    bench = Bench("S").play(lambda table: my_turn(table) and table.deal.play and table.deal.play.tricks)
    before, appends = bench.table, len(bench.appends)
    bench.step()
    seen = bench.table.version
    bench.play(my_turn)
    withdrawn = " ".join(map(repr, bench.table.deal.actions[len(before.deal.actions) :]))
    take_back(bench, version=seen)
    current = bench.table.current
    assert (current.deal, current.reasons) == (before.deal, before.current.reasons)
    assert [(each.after, each.actions) for each in current.withdrawn] == [(len(before.deal.actions), withdrawn)]
    assert after(before, [read_event(e) for append in bench.appends[appends:] for e in append.events]) == bench.table


def test_a_take_back_makes_what_came_before_it_stale():
    bench = Bench("S").play(my_turn)
    asked = bench.table.version
    bench.act("S", "pass")
    assert refusal(take_back, bench, version=asked) == "stale"
    seen = bench.table.version
    take_back(bench)
    assert refusal(take_back, bench, version=seen) == "stale"
    for action in ("pass", "coinche"):
        assert refusal(bench.act, "S", action, seen) == "stale"
    assert refusal(take_back, bench) == "nothing_to_take_back"


def test_a_take_back_cannot_reach_a_finished_deal():
    bench = Bench("S").finish_deal()
    assert refusal(take_back, bench) == "nothing_to_take_back"
    bench.play(my_turn)
    assert refusal(take_back, bench) == "nothing_to_take_back" and not bench.view("S")["page"]["may_take_back"]


def test_a_take_back_is_for_someone_alone_and_has_a_limit():
    company = Bench("SN").play(my_turn)
    company.act("S", "pass")
    assert refusal(take_back, company) == "alone_only"
    bench = Bench("S").play(my_turn)
    for _ in range(take_backs.MOST_TAKE_BACKS):
        bench.act("S", "pass")
        take_back(bench)
    bench.act("S", "pass")
    assert refusal(take_back, bench) == "too_many_take_backs"


def test_hints_are_for_the_seat_on_turn_where_the_table_allows_them():
    assert refusal(hint, Bench("S", hints=False).play(my_turn), "S") == "no_hints"
    bench = Bench("SN").play(my_turn)
    assert refusal(hint, bench, "S") == "no_hints"
    bench.do("S", playing.configure, {"hints": True}, None)
    assert (refusal(hint, bench, "N"), refusal(hint, bench, SPECTATOR)) == ("not_your_turn", "no_token")
    seen = bench.table.version
    assert hints.view_for_hint(bench.table, bench.caller("S"), seen) == bench.table.deal.view("S")
    hint(bench, "S")
    hint(bench, "S")
    assert [notice["seat"] for notice in bench.view("N")["notices"] if notice["kind"] == "hint"] == ["S"]
    bench.act("S", "pass", seen)
