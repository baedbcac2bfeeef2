import pytest

from coinche.game.seats import SEATS, Seat
from coinche.tables.commands import playing, seating
from coinche.tables.errors import NotNow
from coinche.tables.events import Presence
from coinche.tables.timing import WAITS
from tests.tables.bench import ABSENCE, HOST, Bench


def test_without_a_clock_people_have_all_the_time_they_want():
    bench = Bench()
    assert (bench.wait, bench.view()["deadline"]) == (None, None)
    assert bench.finish_deal().wait is None


def test_each_turn_has_the_whole_clock_and_chat_does_not_wind_it():
    bench = Bench(clock=30)
    bench.now += 20
    bench.do("S", playing.say, "Hurry up", None)
    assert bench.wait == 10
    bench.step()
    assert (bench.wait, bench.view()["deadline"]) == (30, bench.now + 30)


def test_a_bot_plays_for_whoever_runs_out_of_time_until_they_return():
    bench = Bench(clock=30)
    late = bench.table.turn
    bench.tick()
    assert bench.view()["seats"][late]["stand_in"]
    assert bench.view()["notices"][-1]["kind"] == "stand_in"
    bench.tick()
    assert bench.table.deal.actions[0].seat is late
    bench.play(lambda table: table.turn is late)
    assert bench.wait < 30
    bench.now += 0.5
    bench.do(late, seating.come_back)
    assert (bench.view()["seats"][late]["stand_in"], bench.wait) == (False, 30)


def test_acting_takes_the_seat_back():
    bench = Bench(clock=30)
    late = bench.table.turn
    bench.tick()
    bench.act(late, "pass")
    assert late in bench.table.people_playing


def test_the_clock_says_ready_for_the_slow_and_leaves_them_their_seat():
    bench = Bench(clock=30).finish_deal()
    bench.now += 10
    bench.act("S", "ready")
    assert bench.wait == 50
    bench.tick()
    assert (bench.view()["deal"], len(bench.table.people_playing)) == (2, 4)


def test_a_dealer_who_does_not_choose_shuffles():
    bench = Bench(clock=30, rules={"shuffle": "optional"}).finish_deal()
    bench.now += 50
    bench.play(lambda table: table.phase == "shuffle")
    assert bench.wait == 30
    bench.tick()
    assert (bench.table.current.number, bench.table.current.proof.shuffled) == (2, True)


def test_the_dealer_has_the_whole_clock_when_the_last_one_awaited_leaves():
    bench = Bench(clock=30, rules={"shuffle": "optional"}).finish_deal()
    *others, last = bench.table.deal.dealer.next.round
    for seat in others:
        bench.act(seat, "ready")
    bench.now += 50
    bench.do(last, seating.free, last)
    assert (bench.table.phase, bench.wait) == ("shuffle", 30)


def test_a_new_clock_starts_when_it_is_set():
    bench = Bench()
    bench.now += 500
    bench.do(HOST, playing.configure, {"clock": 20}, None)
    assert bench.wait == 20


def test_the_table_pauses_when_nobody_is_there_and_the_clock_starts_afresh():
    bench = Bench(clock=30)
    bench.now += 25
    bench.leave("S", "E", "N")
    assert (bench.view()["paused"], bench.wait) == (False, 5)
    bench.leave("W")
    assert (bench.view()["paused"], bench.wait, bench.appends[-1].deadline) == (True, None, None)
    bench.now += 3600
    bench.do("E", seating.come_back)
    assert (bench.view()["paused"], bench.wait, bench.appends[-1].deadline) == (False, 30, bench.now + 30)


def test_bots_do_not_play_on_alone_for_someone_who_has_left():
    bench = Bench("S").play(lambda table: table.turn == "E")
    bench.leave("S")
    assert bench.wait is None


def test_four_bots_play_only_while_watched():
    bench = Bench("").finish_deal()
    assert bench.wait == WAITS["normal"].result
    bench.commit([Presence(at=bench.now, seat=None, present=False)])
    assert bench.wait is None
    bench.do(HOST, seating.come_back)
    assert bench.finish_match().wait is None


def test_anyone_seated_can_have_a_bot_stand_in_for_the_host_after_an_absence():
    bench = Bench().play(lambda table: table.turn == "S")
    with pytest.raises(NotNow):
        bench.do("E", seating.stand_in, Seat.S, ABSENCE)
    bench.leave("S")
    bench.now += ABSENCE - 1
    with pytest.raises(NotNow, match="after 60 seconds"):
        bench.do("E", seating.stand_in, Seat.S, ABSENCE)
    bench.now += 1
    bench.do("E", seating.stand_in, Seat.S, ABSENCE)
    bench.play(lambda table: table.current.number == 2)
    bench.do("S", seating.come_back)
    assert bench.view()["seats"]["S"] | {"stand_in": False, "away_since": None} == bench.view()["seats"]["S"]


@pytest.mark.parametrize("pace", ["slow", "normal", "fast"])
@pytest.mark.parametrize(("coinche", "wait"), [("any-time", "coinche"), ("in-turn", "action")])
def test_bots_leave_a_person_time_to_coinche_out_of_turn(pace, coinche, wait):
    bench = Bench(pace=pace, rules={"coinche": coinche})
    bidder = bench.table.turn
    bench.act(bidder, "80H")
    bench.do(bidder.next, seating.free, bidder.next)
    assert bench.wait == getattr(WAITS[pace], wait)
    assert WAITS[pace].coinche >= max(1.5, 2 * WAITS[pace].action)


def test_a_forced_card_takes_as_long_as_a_choice():
    bench, waits = Bench("", rules={"target": 500}), {}
    while not bench.table.standing.winner:
        deal = bench.table.deal
        if deal.turn and deal.play:
            leading, forced = not deal.play.trick.cards, len(deal.legal(deal.turn)) == 1
            waits.setdefault((leading, forced), set()).add(bench.wait)
        bench.tick()
    assert waits[False, True] == waits[False, False] == {WAITS["normal"].action}
    assert waits[True, True] == waits[True, False] == {WAITS["normal"].trick}


def test_at_the_instant_pace_bots_never_wait():
    bench = Bench("", pace="instant", rules={"target": 500})
    assert bench.finish_match().now == 1000
    assert all(seat not in bench.table.people for seat in SEATS)
