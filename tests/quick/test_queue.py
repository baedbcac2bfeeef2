from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import httpx
import pytest

from coinche.quick.entries import LEASE
from coinche.quick.matching import BOTS_AFTER
from tests.forking import ForkedServer
from tests.quick.waiters import Waiter, four_at_a_table, let_pass, merge, ok, seated
from tests.serving import at_once, error_of, limits, wait_until


def counts(site):
    return ok(site.http.get("/page/quick/waiting"))


def names(site, table):
    seats = ok(site.http.get(f"/api/tables/{table}"))["seats"]
    return {team: {seats[seat]["name"] for seat in team} for team in ("NS", "EW")}


def tables_each(site, players):
    sittings = Counter(player for (player,) in site.database.query("SELECT player_id FROM sittings"))
    return [sittings[player.id] for player in players]


def test_four_who_want_the_same_rules_get_a_table_with_a_clock_and_no_host(site):
    other = Waiter(site).enter("belote")
    waiters = [Waiter(site, name).enter() for name in "ABCD"]
    assert [waiter.table() for waiter in (other, *waiters[:3])] == [None] * 4
    assert counts(site) == {"belote": 1, "standard": 3}
    assert ok(waiters[0].player.request("GET", "/page/quick/waiting")) == {"belote": 1, "standard": 2}
    (table,) = set(seated(waiters))
    views = [waiter.player.at(table).view() for waiter in waiters]
    assert {view["seat"] for view in views} == set("SENW") and not any(view["host"] for view in views)
    assert (views[0]["phase"], views[0]["settings"]["hints"]) == ("auction", False) and views[0]["deadline"]
    assert error_of(waiters[0].player.at(table).page("/chat", {"text": "Bonsoir"})) == (403, "forbidden")
    assert other.table() is None and counts(site) == {"belote": 1}


def test_a_player_of_another_strength_is_passed_over_until_the_wait_has_grown(site):
    waiters = [Waiter(site) for _ in range(4)]
    site.database.query(
        "INSERT INTO ratings (player_id, game, mu, sigma, matches, stage, listed) "
        f"VALUES ('{waiters[0].player.id}', 'coinche', 2100, 60, 40, 2, false)"
    )
    assert [waiter.enter().table() for waiter in waiters] == [None] * 4
    let_pass(site, BOTS_AFTER, "since")
    assert len(set(seated(waiters))) == 1


def test_friends_wait_for_each_other_and_are_partners(site):
    ana, bob, late = Waiter(site, "Ana").enter("belote", invites=True), Waiter(site, "Bob"), Waiter(site)
    strangers = [Waiter(site, name).enter("belote") for name in "CD"]
    code = ana.report()["code"]
    assert counts(site) == {} and ana.post("accept", code=code).json()["message"].startswith("This invitation is your")
    typed = f" {code[:3].lower()}-{code[3:]}"
    assert ok(site.http.post("/page/quick/invitation", json={"code": typed})) == {"name": "Ana", "preset": "belote"}
    for _ in range(2):
        assert ok(bob.post("accept", code=typed)) == {"table": None}
    assert [waiter.table() for waiter in (*strangers, ana)] == [None] * 3
    assert ana.report()["partner"] == {"name": "Bob", "here": False}
    assert error_of(late.enter().post("accept", code=code, key="another page's key")) == (409, "illegal")
    assert late.report()["preset"] == "standard"
    (table,) = set(seated([ana, bob, *strangers]))
    assert names(site, table) == {"NS": {"Ana", "Bob"}, "EW": {"C", "D"}}


def test_an_invitation_outlasts_its_guest_and_not_its_inviter(site):
    ana, bob, eve = Waiter(site).enter(invites=True), Waiter(site), Waiter(site)
    code = ana.report()["code"]
    ok(bob.post("accept", code=code))
    ok(bob.post("leave"))
    assert ana.report()["code"] == code
    ok(eve.post("accept", code=code))
    ok(ana.post("leave"))
    assert eve.report() is None and error_of(bob.post("accept", code=code)) == (404, "not_found")


def test_bots_come_only_after_half_a_minute_and_those_who_accept_sit_together(site):
    ana = Waiter(site, "Ana").enter()
    assert not ana.report(takes_bots=True)["takes_bots"]
    let_pass(site, BOTS_AFTER, "since")
    bob = Waiter(site, "Bob").enter()
    assert bob.report()["bots_at"] >= ana.report()["bots_at"] + BOTS_AFTER
    assert ana.table(takes_bots=True) is None
    (table,) = set(seated([bob, ana], takes_bots=True))
    assert names(site, table) == {"NS": {"Ana", "Bob"}, "EW": {None}}


@pytest.mark.parametrize("how", ["says so", "falls silent", "never reports"])
def test_a_page_that_has_closed_gets_no_table(site, how):
    closed, *others = [Waiter(site).enter() for _ in range(4)]
    if how == "says so":
        closed.report(beat=1)
        closed.report(beat=3, here=False)
        closed.report(beat=2)
    elif how == "falls silent":
        closed.report()
        let_pass(site, LEASE, "here_until")
    assert [waiter.table() for waiter in others * 2] == [None] * 6
    assert len(set(seated([closed, *others]))) == 1


def test_a_second_page_takes_the_place_of_the_first(site):
    first = Waiter(site).enter()
    first.report()
    second = Waiter(site, player=first.player).enter("belote")
    assert first.report() is None and ok(first.post("leave")) == {"table": None}
    assert second.report() and counts(site) == {"belote": 1}


def test_someone_with_an_unfinished_table_is_led_back_until_they_leave_it(site):
    table, (ana, *_) = four_at_a_table(site)
    again = Waiter(site, player=ana)
    assert ok(again.post("enter", preset="belote")) == ok(ana.request("GET", "/page/quick/table")) == {"table": table}
    assert again.report() is None
    ok(ana.at(table).page("/leave", {"ticket": "a ticket of 16 letters"}))
    assert ok(ana.request("GET", "/page/quick/table")) == {"table": None} and again.enter().report()
    assert ok(ana.request("GET", "/page/me/places"))["unfinished"] == []


def test_a_merged_player_is_led_back_to_the_table_that_either_had(site):
    (table, (ana, *_)), heir = four_at_a_table(site), Waiter(site).enter()
    merge(ana, heir.player)
    assert heir.report() is None
    assert ok(Waiter(site, player=heir.player).post("enter", preset="belote")) == {"table": table}


@pytest.mark.parametrize("how", ["erased", "merged"])
def test_a_friend_is_not_seated_without_a_partner_who_is_gone(site, how):
    ana, bob = Waiter(site).enter(invites=True), Waiter(site)
    code = ana.report()["code"]
    ok(bob.post("accept", code=code))
    if how == "erased":
        ok(bob.player.request("DELETE", f"/api/players/{bob.player.id}"))
    else:
        merge(bob.player, Waiter(site).enter().player)
    assert bob.report() is None and ana.report()["code"] == code


def test_a_player_brings_their_partner_card(site):
    card = {"signals": "indirect", "raises": "free"}
    waiters = [Waiter(site).enter(agreement=card), *(Waiter(site).enter() for _ in range(3))]
    view = waiters[0].player.at(seated(waiters)[0]).view()
    assert view["page"]["agreements"] == {"NS" if view["seat"] in "NS" else "EW": card}


def test_a_crowd_with_two_pages_each_and_cancels_at_the_last_moment_gets_one_table_each_at_most(site, size):
    for _ in range(size(1, 30)):
        firsts = [Waiter(site) for _ in range(12)]
        pages = [*firsts, *(Waiter(site, player=first.player) for first in firsts)]

        def wait(page, cancels):
            table = ok(page.post("enter", preset="standard"))["table"]
            for _ in range(3):
                table = table or (page.report() or {}).get("table")
            return ok(page.post("leave"))["table"] or table if cancels else table

        at_once([partial(wait, page, cancels=place % 4 == 0) for place, page in enumerate(pages)])
        last_words = [ok(page.post("leave"))["table"] for page in pages]
        told = [bool(one) + bool(other) for one, other in zip(last_words[:12], last_words[12:], strict=True)]
        assert tables_each(site, [first.player for first in firsts]) == told and max(told) == 1
        assert set(Counter(filter(None, last_words)).values()) == {4}


def test_a_node_killed_as_it_opens_a_table_leaves_its_people_in_the_queue(nodes, tmp_path):
    survivor, database = nodes[0], nodes[0].database
    *others, last = waiters = [Waiter(survivor).enter("cannes") for _ in range(4)]
    blocked = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%INSERT INTO logs%'"
    with ForkedServer(tmp_path, database=database) as doomed, ThreadPoolExecutor(1) as pool:
        assert [waiter.table() for waiter in others] == [None] * 3
        with database.locked():
            last.player = replace(last.player, server=doomed)
            answer = pool.submit(last.report)
            wait_until(lambda: database.query(blocked))
            doomed.kill()
    assert isinstance(answer.exception(), httpx.TransportError)
    last.player = replace(last.player, server=survivor)
    assert tables_each(survivor, [waiter.player for waiter in waiters]) == [0] * 4
    assert len(set(seated(waiters))) == 1
    assert tables_each(survivor, [waiter.player for waiter in waiters]) == [1] * 4


def test_a_banned_player_is_told_so_and_not_seated(site):
    banned, *others = [Waiter(site).enter() for _ in range(4)]
    banned.report()
    site.database.query(f"UPDATE players SET banned_at = 1 WHERE id = '{banned.player.id}'")
    assert [waiter.table() for waiter in others] == [None] * 3
    for answer in (banned.post("report", beat=9), banned.post("enter", preset="standard")):
        assert error_of(answer) == (403, "forbidden") and "operator" in answer.json()["message"]


def test_bad_requests_and_those_past_a_limit_are_refused(tmp_path):
    with ForkedServer(tmp_path, env=limits(queue_entries_per_hour=3, queue_reports_per_minute=2, blocks=1)) as server:
        ana, bob = Waiter(server).enter(), Waiter(server)
        assert "a preset is one of standard" in bob.post("enter", preset="poker").json()["message"]
        assert error_of(bob.post("enter", preset="standard", key=ana.key)) == (422, "invalid")
        assert [bob.post("enter", preset="belote").status_code for _ in range(2)] == [200, 429]
        assert [ana.post("report", beat=beat).status_code for beat in (1, 2, 3)] == [200, 200, 429]
        host = server.open_table()
        for seat, waiter in zip("SEN", (ana, bob, Waiter(server)), strict=True):
            host.join(seat, player=waiter.player.token)
        block = partial(ana.player.request, "POST", f"/page/me/company/{host.id}/block")
        assert [block({"seat": seat, "version": 9}).status_code for seat in "EENWS"] == [200, 200, 409, 409, 409]
        assert "at most 1" in block({"seat": "N", "version": 9}).json()["message"]
