"""Leaving a seat and taking it back, abandoning a match, and a seat's code on a device that has another."""

import json

import pytest

from coinche.game.refusals import IllegalAction
from coinche.game.seats import Seat
from coinche.live import journal
from coinche.tables import timing
from coinche.tables.callers import identify
from coinche.tables.commands import playing, seating, transfers
from coinche.tables.errors import BadToken, Forbidden, NotFound, NotNow, Stale
from coinche.tables.events import after, read_event
from coinche.tables.sitters import Bot
from coinche.tables.views.history import History
from tests.tables.bench import ABSENCE, HOST, SPECTATOR, Bench, key_of

TICKET, KEY, CODE = "the leaver's ticket", "the key of the return", "CDFHJKMNP"


def token_of(bench, seat):
    return seating.joined_token(bench.table, Seat(seat), key_of(seat))


@pytest.mark.parametrize(("seat", "host"), [("S", True), ("E", False)])
def test_a_leaver_takes_the_seat_back_with_a_new_token(seat, host):
    bench = Bench("SE")
    old, hand = token_of(bench, seat), bench.view(seat)["hand"]
    bench.do(seat, seating.leave, TICKET)
    assert (bench.table.seats[seat], bench.view()["page"]["kept_seats"]) == (Bot("beginner"), [seat])
    assert TICKET not in "".join(bench.appends[-1].events)
    bench.do(SPECTATOR, seating.reclaim, TICKET, KEY)
    assert identify(bench.table, seating.reclaimed_token(bench.table, TICKET, KEY)) == (seat, host)
    view = bench.view(seat)
    assert (view["hand"], view["seats"][seat]["name"], view["page"]["kept_seats"]) == (hand, f"Player {seat}", [])
    assert (view["notices"][-1]["kind"], view["page"]["host_away_since"]) == ("resumed", None)
    with pytest.raises(BadToken):
        identify(bench.table, old)
    assert seating.reclaim(bench.table, SPECTATOR, bench.now, TICKET, KEY) == []
    with pytest.raises(NotFound):
        bench.do(SPECTATOR, seating.reclaim, TICKET, "another key")


def test_only_the_ticket_takes_a_seat_back_and_only_while_the_bot_has_it():
    bench = Bench("SE")
    old = token_of(bench, "E")
    bench.do("E", seating.leave, TICKET)
    with pytest.raises(NotFound):
        bench.do(SPECTATOR, seating.reclaim, old, KEY)
    with pytest.raises(NotNow):
        bench.do("S", seating.reclaim, TICKET, KEY)
    bench.do(HOST, seating.free, Seat.E)
    bench.do(HOST, seating.seat_bot, Seat.E, "club", ABSENCE)
    with pytest.raises(NotFound):
        bench.do(SPECTATOR, seating.reclaim, TICKET, KEY)


def test_a_late_request_does_not_free_or_swap_a_newcomer():
    bench = Bench("SE", bots="N", start="host")
    seen = bench.table.version
    bench.do("E", seating.leave)
    bench.join("E", key="the newcomer's key")
    with pytest.raises(Stale):
        bench.do(HOST, seating.free, Seat.E, seen)
    with pytest.raises(Stale):
        bench.do(HOST, seating.swap, Seat.S, Seat.E, seen)
    bench.do(HOST, seating.free, Seat.N, seen)
    assert set(bench.table.seats) == {"S", "E"}


def abandon(bench, who="S", match=1):
    bench.do(who, playing.abandon, match, ABSENCE)


@pytest.mark.parametrize(("finished", "in_play"), [(0, True), (1, False), (1, True)])
def test_an_abandoned_match_ends_with_its_row_and_no_winner(finished, in_play):
    bench = Bench("SE", listed=True, rules={"shuffle": "never", "target": 10_000})
    if finished:
        bench.finish_deal().act("E", "ready")
    if in_play:
        bench.play(lambda table: table.phase == "play")
    totals, serial = bench.table.standing.totals, bench.view()["page"]["serial"]
    abandon(bench)
    view, last = bench.view("E"), bench.appends[-1]
    assert (view["phase"], view["winner"], view["deal"], view["totals"]) == ("over", None, finished, totals)
    assert (view["turn"], view["hand"], view["legal"], view["calls"]) == (None, [], [], [])
    assert [json.loads(event)["type"] for event in last.events] == ["abandoned"]
    assert (last.ended.number, *last.ended[-4:]) == (1, finished, totals["NS"], totals["EW"], None)
    assert (last.archived, last.listing, timing.deadline(bench.table)) == ((), None, None)
    archived = [journal.read_finished(each.body) for append in bench.appends for each in append.archived]
    assert len(History(bench.table).record(archived)["deals"]) == finished
    with pytest.raises(IllegalAction):
        bench.act("E", "pass")

    bench.do("S", playing.ask_rematch, 1, None)
    assert bench.table.phase == "over"
    bench.do("E", playing.ask_rematch, 1, None)
    abandon(bench)
    view = bench.view()
    assert (view["phase"], view["match"], view["deal"], view["page"]["serial"]) == ("auction", 2, 1, serial + 1)
    assert [append.ended.number for append in bench.appends if append.ended] == [1]
    opened, *events = (read_event(body) for append in bench.appends for body in append.events)
    assert after(opened.table(), events).version == bench.table.version


def test_a_guest_may_abandon_only_once_everyone_else_has_been_away_a_while():
    bench = Bench("SEN")
    bench.leave("S")
    bench.now += ABSENCE
    assert bench.view("E")["page"]["may_abandon_from"] is None
    bench.leave("N")
    assert bench.view("E")["page"]["may_abandon_from"] == bench.now + ABSENCE
    with pytest.raises(Forbidden):
        abandon(bench, "E")
    bench.now += ABSENCE
    with pytest.raises(BadToken):
        abandon(bench, SPECTATOR)
    abandon(bench, "E")
    assert bench.table.phase == "over"


def test_a_match_with_an_empty_seat_can_be_abandoned_but_not_one_that_has_not_begun():
    bench = Bench("SE")
    bench.do(HOST, seating.free, Seat.E)
    abandon(bench, HOST)
    assert json.loads(bench.appends[-1].ended.seats)["E"] is None
    with pytest.raises(NotNow):
        abandon(Bench(start="host"))


def test_a_finished_match_leaves_the_public_list_until_its_rematch():
    bench = Bench("S", rules={"target": 1}, listed=True).finish_match()
    assert bench.appends[-1].listing is None
    bench.do("S", playing.ask_rematch, 1, None)
    assert json.loads(bench.appends[-1].listing)["started"]


@pytest.mark.parametrize(("held", "host"), [("S", True), ("N", False)])
def test_a_seats_code_gives_up_the_seat_that_the_device_had(held, host):
    bench = Bench()
    old = token_of(bench, held)
    bench.do("E", transfers.offer_transfer, CODE)
    bench.do(SPECTATOR, transfers.take_transfer, CODE, KEY, [old])
    token, host_token = transfers.transferred_tokens(bench.table, CODE, KEY)
    assert (identify(bench.table, token), host_token is not None) == (("E", host), host)
    assert isinstance(bench.table.seats[held], Bot) and bench.table.host_gone_since is None
    assert transfers.take_transfer(bench.table, SPECTATOR, bench.now, CODE, KEY, [old]) == []


@pytest.mark.parametrize(("held", "host"), [("host", True), ("a guess", False)])
def test_a_host_who_never_sat_stays_the_host_in_a_seat_that_moves_to_them(held, host):
    bench = Bench("E", host=None)
    bench.do("E", transfers.offer_transfer, CODE)
    bench.do(SPECTATOR, transfers.take_transfer, CODE, KEY, [held])
    assert bench.view("E")["host"] is host
