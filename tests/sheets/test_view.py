"""What a sheet makes of its lines: held points, penalties, matches of so many deals, and whose deal it is."""

import random

import pytest

from coinche import Rules
from coinche.game.seats import Seat, Team
from coinche.sheets.events import Entry, Headed, Opened, Penalty, Sheet, Written
from coinche.sheets.view import sheet_view

NS, EW = Team.NS, Team.EW
PASSED, LITIGE = Entry(), Entry(NS, "takeH", {NS: 81})


def take(takers, points):
    return Entry(takers, "take", {takers: points})


def penalty(at_fault, as_deal, points=162):
    return Entry(penalty=Penalty(at_fault, points, as_deal))


def view(*entries, first=Seat.S, clockwise=False, **options):
    sheet = Sheet(Opened(0, Rules.preset("belote", **options), "")).after(Headed(0, {}, first, clockwise))
    for place, entry in enumerate(entries):
        sheet = sheet.after(Written(0, str(place), entry, ""))
    return sheet_view(sheet)


def dealers(sheet):
    return "".join(line["dealer"] for line in sheet["lines"]) + sheet["dealer"]


def test_held_points_wait_for_a_deal_with_a_winner():
    waiting = (LITIGE, PASSED, take(EW, 81), penalty(EW, as_deal=False, points=10))
    assert (view(*waiting)["held"], view(*waiting)["totals"]) == (162, {NS: 91, EW: 81})
    for last in (take(NS, 60), penalty(NS, as_deal=True)):
        sheet = view(*waiting, last)
        assert (sheet["held"], sheet["totals"]) == (0, {NS: 91, EW: 405})
        assert (sheet["lines"][-1]["scores"], sheet["lines"][-1]["released"]) == ({NS: 0, EW: 162}, {NS: 0, EW: 162})


def test_only_deals_and_the_penalties_that_count_bring_the_end_nearer():
    entries = (PASSED, take(NS, 100), penalty(NS, as_deal=False, points=20), penalty(EW, as_deal=True))
    sheet = view(*entries, deals=3, target=1)
    assert ([line["deal"] for line in sheet["lines"]], dealers(sheet)) == ([1, 1, 2, 2], "SENNW")
    assert (sheet["winner"], sheet["needs"]) == (None, None)
    assert view(*entries, deals=2)["winner"] == NS
    assert [line["deal"] for line in view(*entries)["lines"]] == [1, 2, 3, 3]


def test_the_last_deal_gives_held_points_back_and_a_tie_plays_on():
    sheet = view(LITIGE, deals=1)
    assert (sheet["winner"], sheet["held"], sheet["lines"][0]["released"]) == (None, 0, {NS: 81, EW: 0})
    assert view(LITIGE, take(EW, 82), deals=1)["winner"] == EW


@pytest.mark.parametrize(
    ("as_deal", "needs_trick", "winner"), [(False, False, EW), (True, True, EW), (False, True, None)]
)
def test_a_penalty_can_reach_the_target(as_deal, needs_trick, winner):
    assert view(penalty(NS, as_deal), target=162, win_needs_trick=needs_trick)["winner"] == winner


def test_a_deal_that_cannot_be_scored_is_still_one_of_the_deals():
    sheet = view(take(NS, 100), Entry(EW, "90", {EW: 120}), deals=2)
    assert (sheet["lines"][1]["unscored"]["reason"], sheet["winner"]) == ("coinche_entry", NS)


def test_who_deals_next():
    entries = (take(NS, 100), PASSED, take(EW, 100))
    assert dealers(view(*entries)) == "SENW"
    assert dealers(view(*entries, redeal="same")) == "SEEN"
    assert dealers(view(*entries, clockwise=True)) == "SWNE"
    assert dealers(view(*entries, clockwise=True, redeal="same", first=Seat.E)) == "ESSW"
    assert view(*entries, clockwise=True)["totals"] == view(*entries)["totals"]


def test_no_point_is_made_or_lost_between_the_lines():
    draw = random.Random(1)
    kinds = [PASSED, LITIGE, take(EW, 81), take(NS, 90), take(EW, 70), penalty(NS, True), penalty(EW, False)]
    for _ in range(100):
        sheet = view(*draw.choices(kinds, k=10), deals=draw.randint(1, 10))
        counted = [line for line in sheet["lines"] if line["totals"]]
        left = sum(line["result"]["held"] for line in counted if line["result"])
        assert left == sheet["held"] + sum(sum(line["released"].values()) for line in counted)
