import pytest

from coinche.tables.commands import playing, seating, take_backs
from coinche.tables.errors import Forbidden, NotFound, NotNow
from coinche.tables.formats import QuickMatch
from tests.serving import must_act, plain_choice
from tests.tables.bench import SPECTATOR, Bench, key_of


def may_write(bench, seat="S"):
    bench.do(seat, playing.say, None, "hello")
    try:
        bench.do(seat, playing.say, "Bonsoir", None)
    except Forbidden as refusal:
        assert refusal.code == "phrases_only" and bench.view()["page"]["yet_to_allow_chat"]
        return False
    assert not bench.view()["page"].get("yet_to_allow_chat")
    return True


def allow(bench, seats, allowed=True):
    for seat in seats:
        bench.do(seat, playing.allow_chat, allowed)


def test_strangers_write_freely_only_while_every_person_allows_it():
    bench = Bench("SEN", format=QuickMatch(), host=None)
    allow(bench, "SSE")
    assert not may_write(bench) and bench.view()["page"]["yet_to_allow_chat"] == ["N"]
    allow(bench, "N")
    assert may_write(bench)
    allow(bench, "E", allowed=False)
    assert not may_write(bench)
    bench.do("E", seating.leave)
    assert may_write(bench)


def test_a_newcomer_at_a_public_table_has_everyone_asked_again_even_once_it_is_unlisted():
    bench = Bench("SE", bots="W", listed=True)
    allow(bench, "SE")
    assert may_write(bench)
    bench.do("S", playing.configure, {"listed": False}, None)
    bench.join("N")
    allow(bench, "N")
    assert not may_write(bench) and bench.view()["page"]["yet_to_allow_chat"] == ["S", "E"]


def test_friends_are_never_asked():
    bench = Bench("SEN", bots="")
    bench.do("S", playing.configure, {"listed": True}, None)
    assert may_write(bench)


def test_a_quick_match_has_no_take_back_even_alone_and_no_rematch():
    bench = Bench("S", format=QuickMatch(), host=None, rules={"target": 1})
    bench.play(lambda table: table.phase == "play")
    assert not bench.view("S")["page"]["may_take_back"]
    with pytest.raises(Forbidden, match="take-backs"):
        bench.do("S", take_backs.take_back, bench.table.version)
    with pytest.raises(NotNow, match="no rematch"):
        bench.finish_match().do("S", playing.ask_rematch, 1, None)


def test_a_seat_left_at_a_quick_match_is_not_kept():
    bench = Bench("SE", format=QuickMatch(), host=None)
    bench.do("S", seating.leave, "a ticket")
    assert bench.view()["page"]["kept_seats"] == []
    with pytest.raises(NotFound):
        bench.do(SPECTATOR, seating.reclaim, "a ticket", key_of("S"))


def test_a_quick_match_reaches_its_end_though_one_leaves_and_two_never_come():
    bench = Bench(format=QuickMatch(), host=None, rules={"target": 500}, clock=30, pace="instant")
    bench.do("E", seating.leave)
    bench.leave("N", "W")
    start = bench.now
    while bench.table.phase != "over":
        if must_act(view := bench.view("S")):
            bench.act("S", plain_choice(view))
        else:
            bench.tick()
    assert bench.now - start == 2 * 30


def test_a_quick_match_ends_when_its_last_person_leaves():
    bench = Bench("SE", format=QuickMatch(), host=None)
    bench.do("S", seating.ask_to_leave, None)
    assert bench.table.phase == "auction"
    bench.do("E", seating.ask_to_leave, None)
    assert bench.table.phase == "over" and bench.appends[-1].ended.winner is None
