"""Which partner card a side plays, and from when."""

import pytest

from coinche.game.agreements import USUAL, Agreement, Agreements
from coinche.game.deal import Deal
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.tables.commands import hints, playing, seating, take_backs
from coinche.tables.errors import BadToken
from coinche.tables.formats import Lesson, Retry
from coinche.tables.views.history import History
from tests.tables.bench import HOST, SPECTATOR, Bench

INDIRECT, FREE, BOTH = Agreement("indirect"), Agreement(raises="free"), Agreement("indirect", "free")
SOUTH_FIRST = Deal.new(Rules(), "W", seed=1)


def choose(bench, seat, **changes):
    bench.do(seat, playing.agree, changes)


def in_force(bench):
    return bench.table.view_of(Seat.S).agreements


def after(actions):
    bench = Bench(format=Lesson(SOUTH_FIRST))
    for action in actions.split():
        bench.act(bench.table.turn, bench.table.legal(bench.table.turn)[0] if action == "card" else action)
    return bench


@pytest.mark.parametrize(
    ("actions", "north_south", "east_west"),
    [
        ("", BOTH, BOTH),
        ("pass pass 80H pass", BOTH, BOTH),
        ("80H pass pass", INDIRECT, BOTH),
        ("80H 90S 100H pass", INDIRECT, INDIRECT),
        ("80H pass pass pass card", Agreement(), BOTH),
        ("80H pass pass pass card card", Agreement(), FREE),
    ],
)
def test_a_choice_holds_at_once_unless_the_side_has_done_something_that_it_bears_on(actions, north_south, east_west):
    bench = after(actions)
    seen = bench.table.version
    for seat in "NE":
        choose(bench, seat, signals="indirect", raises="free")
    assert in_force(bench) == Agreements(north_south, east_west)
    page = bench.view()["page"]
    assert Agreements(**page["agreements"]) == in_force(bench)
    assert page.get("next_agreements") == (None if north_south == east_west == BOTH else {"NS": BOTH, "EW": BOTH})
    # Nobody's action has become stale.
    bench.act(bench.table.turn, bench.table.legal(bench.table.turn)[0], seen)


def test_a_late_choice_waits_for_the_next_deal_and_each_deal_keeps_its_own():
    bench = Bench("S", rules={"deals": 2}).play(lambda table: table.deal.play and table.deal.play.tricks)
    choose(bench, "S", signals="indirect")
    assert in_force(bench) == USUAL
    first = bench.finish_deal().table.finished_deal()
    second = bench.finish_deal().table.finished_deal()
    written = History(bench.table).record([first, second])["deals"]
    assert "agreements" not in written[0]
    assert written[1]["agreements"] == {"NS": {"signals": "indirect", "raises": "custom"}}
    bench.finish_match().do("S", playing.ask_rematch, 1, None)
    assert (bench.table.match, in_force(bench)) == (2, Agreements(INDIRECT))


def test_a_take_back_keeps_the_choice_and_may_bring_it_into_the_deal():
    bench = Bench("S", format=Lesson(SOUTH_FIRST))
    bench.act("S", "capotH")
    bench.step()
    choose(bench, "S", signals="indirect")
    assert in_force(bench) == USUAL
    bench.do("S", take_backs.take_back, bench.table.version)
    assert hints.view_for_hint(bench.table, bench.caller("S"), bench.table.version).agreements == Agreements(INDIRECT)


def test_a_card_follows_its_person_to_another_side():
    bench = Bench("S", start="host")
    choose(bench, "S", raises="free")
    bench.do("S", seating.swap, Seat.S, Seat.E)
    bench.do("E", seating.start, 60)
    assert in_force(bench) == Agreements(EW=FREE)


def test_a_seat_that_is_left_and_taken_back_keeps_its_card():
    bench = Bench("SE")
    choose(bench, "S", raises="free")
    bench.do("S", seating.leave, "a ticket")
    assert bench.finish_deal().view()["page"]["agreements"] == {"NS": FREE}
    bench.do(SPECTATOR, seating.reclaim, "a ticket", "a key")
    assert bench.view("S")["page"]["agreements"] == {"NS": FREE}


def test_two_people_share_one_card_and_a_newcomer_does_not_overrule_it():
    bench = Bench("", bots="EW", start="host")
    bench.join("N", agreement=INDIRECT)
    bench.join("S", agreement=Agreement("none"))
    assert bench.view()["page"]["agreements"] == {"NS": INDIRECT}
    choose(bench, "S", raises="free")
    bench.do(HOST, seating.free, Seat.S)
    bench.join("S", key="another key", agreement=Agreement("none"))
    assert bench.view()["page"]["agreements"] == {"NS": BOTH}
    with pytest.raises(BadToken):
        choose(bench, SPECTATOR, raises="custom")


@pytest.mark.parametrize(
    ("format", "cards"),
    [
        (None, Agreements(INDIRECT)),
        (Lesson(SOUTH_FIRST), USUAL),
        (Retry(SOUTH_FIRST, SOUTH_FIRST, agreements=Agreements(EW=FREE)), Agreements(EW=FREE)),
    ],
)
def test_a_card_that_is_brought_holds_from_the_first_call_except_in_a_given_deal(format, cards):
    bench = Bench("", bots="ENW", format=format)
    bench.join("S", agreement=INDIRECT)
    assert in_force(bench) == cards
