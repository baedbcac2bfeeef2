"""Absence, clocks and pauses in real time, for people with a socket and for programs without."""

import time

import pytest

from coinche.game.seats import Seat
from coinche.tables.timing import WAITS
from tests.forking import ForkedServer
from tests.serving import BOTS, error_of, limits, receive, wait_until


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("hasty"), env=limits(absence_seconds=1)) as server:
        yield server


def standing_in(view, seat):
    return view["seats"][seat]["stand_in"]


def test_the_others_see_who_is_away_and_can_have_a_bot_stand_in(hasty):
    host, people = hasty.seat_four()
    gone = host.view()["turn"]
    other = people["S" if gone != "S" else "N"]
    with other.socket() as watching:
        with people[gone].socket() as socket:
            assert receive(socket)["page"]["absence"] == 1
            assert error_of(other.page(f"/stand-in/{gone}")) == (409, "illegal")
            version = other.view()["version"]
        receive(watching, lambda view: view["version"] > version and view["seats"][gone]["away_since"])
        wait_until(lambda: other.page(f"/stand-in/{gone}").status_code == 200)
        assert receive(watching, lambda view: view["calls"])["calls"][0]["seat"] == gone
        with people[gone].socket() as socket:
            view = receive(socket)
            assert (view["seat"], view["seats"][gone]["away_since"], standing_in(view, gone)) == (gone, None, False)


def test_a_table_pauses_without_its_people_and_a_look_resumes_it(hasty):
    host = hasty.open_table(bots=BOTS, pace="fast")
    south = host.join("S")
    paused = host.view_when(lambda view: view["paused"])
    assert south.request("GET", "/record").status_code == 200
    # A bot at the paused table would have been due before the first bot at this one.
    with hasty.open_table(bots={"S": "club", **BOTS}, pace="fast").socket() as watching:
        receive(watching, lambda view: view["calls"])
    assert host.view() == paused
    assert not south.view()["paused"]
    south.view_when(lambda view: view["turn"] == "S")


def test_a_program_that_was_silent_for_long_can_still_act_on_what_it_saw(hasty):
    host, people = hasty.seat_four()
    seen = host.view()
    host.view_when(lambda view: view["paused"])
    assert people[seen["turn"]].act("pass", seen["version"]).json()["paused"] is False


def test_asking_for_the_record_keeps_four_bots_playing(hasty):
    host = hasty.open_table(bots={"S": "club", **BOTS}, rules={"target": 100_000})

    def deals():
        return len(host.request("GET", "/record").json()["deals"])

    # The table pauses once nobody is watching. A request would count as watching, so the database is read instead.
    unwatched = f"""SELECT 1 FROM events WHERE log_id = '{host.id}' AND body LIKE '%"present":false%'"""
    wait_until(lambda: hasty.database.query(unwatched))
    so_far = deals()
    wait_until(lambda: deals() > so_far)
    host.request("DELETE", "/seats/S")


def test_the_clock_plays_for_someone_who_looks_and_never_acts(server):
    south = server.open_table(bots=BOTS, clock=0.1, rules={"target": 1}).join("S")
    assert south.view_when(lambda view: view["winner"], 60)["seat"] == "S"


@pytest.mark.parametrize("sign", ["socket", "look", "late action", "resume"])
def test_someone_who_ran_out_of_time_gets_their_seat_back(server, sign):
    host, people = server.seat_four(pace="slow")
    seen = host.view()
    late, other = seen["turn"], Seat(seen["turn"]).partner
    host.page("/settings", {"clock": 0.1})
    host.view_when(lambda view: standing_in(view, late))
    host.page("/settings", {"clock": None, "pace": "instant"})
    host.view_when(lambda view: view["calls"])
    # An empty seat stops the clock.
    host.request("DELETE", f"/seats/{other}")
    assert standing_in(host.page("/settings", {"clock": 0.1}).json(), late)
    if sign == "socket":
        with people[late].socket() as socket:
            receive(socket)
    elif sign == "look":
        people[late].view()
    elif sign == "late action":
        assert error_of(people[late].act("pass", seen["version"])) == (409, "stale")
    else:
        people[late].page("/resume")
    assert not standing_in(host.view(), late)


def test_bots_keep_to_the_pace(server):
    host, people = server.seat_four(pace="fast")
    first = Seat(host.view()["turn"])
    people[first.next].request("DELETE", f"/seats/{first.next}")
    asked = time.monotonic()
    people[first].act("80H")
    host.view_when(lambda view: len(view["calls"]) == 2)
    assert time.monotonic() - asked > WAITS["fast"].coinche - 0.1


def test_a_look_does_not_take_back_the_turn_that_was_missed(server):
    host, people = server.seat_four(pace="slow", clock=0.1)
    late = Seat(host.view()["dealer"]).next
    host.view_when(lambda view: standing_in(view, late))
    view = people[late].view()
    assert standing_in(view, late) == (view["turn"] == late)
    host.request("DELETE", f"/seats/{late}")
