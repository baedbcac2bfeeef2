"""What a browser does otherwise than a server, and what it does when tabs meet and storage fails."""

import asyncio
import json
import time

import pytest

from coinche.access.local import is_local
from coinche.records.record import read_record
from tests.offline.tabs import Storage, Tab, in_a_loop, until
from tests.serving import BOTS, new_key


@pytest.fixture
def storage():
    return Storage()


async def settle():
    """Long enough for any task that is not waiting for a timer to have run."""
    for _ in range(200):
        await asyncio.sleep(0)


def bots_of(view):
    return {sitter["bot"] for sitter in view["seats"].values()} - {None}


@in_a_loop
async def test_an_expert_is_replaced_by_a_seasoned_bot_under_its_own_name(storage):
    tab = Tab(storage)
    table = await tab.sit_with_bots(bots=dict.fromkeys(BOTS, "expert"))
    view = await tab.play(table, lambda view: view["phase"] == "play")
    assert is_local(table) and bots_of(view) == {"seasoned"}
    for asked, got in (("club", "club"), ("expert", "seasoned"), ("seasoned", "seasoned")):
        assert bots_of((await tab.ask("POST", f"/page/tables/{table}/settings", {"level": asked})).json()) == {got}
    refused = await tab.ask("POST", f"/page/tables/{table}/settings", {"level": "master"})
    assert json.loads(refused.text)["message"] == "level: a bot is one of beginner, club, seasoned"
    actions = [event for row in storage.rows["events"] if (event := json.loads(row["body"])).get("action")]
    assert all(event["reason"] for event in actions if event["seat"] != "S")


@in_a_loop
async def test_a_hint_is_legal_and_the_table_is_told_of_it_once(storage):
    tab = Tab(storage)
    table = await tab.sit_with_bots("/page/lesson")
    view = await tab.play(table, lambda view: view["phase"] == "play")
    first, again = [await tab.ask("POST", f"/page/tables/{table}/hint", {"version": view["version"]}) for _ in "12"]
    assert first.json() == again.json() and first.json()["answer"]["suggestions"][0]["action"] in view["legal"]
    assert [notice["kind"] for notice in tab.views[-1]["notices"]].count("hint") == 1


@in_a_loop
async def test_what_needs_company_or_a_clock_needs_a_server(storage):
    tab = Tab(storage)
    table = await tab.sit_with_bots()
    requests = [
        *(("/page/tables", body) for body in ({}, {"bots": {**BOTS, "S": "club"}}, {"bots": BOTS, "clock": 30})),
        *((f"/page/tables/{table}/settings", body) for body in ({"clock": 15}, {"listed": True})),
        *((f"/page/tables/{table}/{route}", {}) for route in ("chat", "leave", "transfer")),
        ("/page/advice", {}),
    ]
    assert {(await tab.ask("POST", *request)).refusal for request in requests} == {(501, "server_needed")}
    assert (await tab.ask("POST", f"/page/tables/{table}/seats/N", {"key": new_key()})).refusal == (409, "seat_taken")


@in_a_loop
async def test_a_repeated_opening_is_one_table_and_its_seat_needs_no_token(storage):
    tabs, key = [Tab(storage), Tab(storage)], new_key()
    opened = await asyncio.gather(*(tab.ask("POST", "/page/tables", {"bots": BOTS}, key) for tab in tabs))
    path = f"/page/tables/{(table := opened[0].json()['id'])}/seats/S"
    seated = await asyncio.gather(*(tab.ask("POST", path, {"key": new_key()}) for tab in tabs))
    assert opened[0].json() == opened[1].json() and seated[0].json() == seated[1].json()
    assert storage.kinds(table) == ["opened", *["seated"] * 4, "started", "dealt"]
    view = await Tab(storage).view(table)
    assert (view["seat"], view["host"], len(view["hand"])) == ("S", True, 8)


@in_a_loop
async def test_bots_wait_for_a_page_and_a_player_who_slept_is_not_away(storage, monkeypatch):
    tab = Tab(storage)
    view = await tab.own_turn(table := await tab.sit_with_bots("/page/lesson"))
    tab.tell("unwatch", table=table)
    await settle()
    acted = (await tab.act(view, "90H")).json()
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 86_400)
    await settle()
    assert (await tab.view(table))["version"] == acted["version"]
    tab.watch(table)
    view = await tab.own_turn(table)
    assert len(view["calls"]) == 4 and not {"presence", "stand_in"} & {*storage.kinds(table)}


@in_a_loop
async def test_two_tabs_that_both_play_make_one_match_and_see_all_of_it(storage):
    tabs = [Tab(storage), Tab(storage)]
    table = await tabs[0].sit_with_bots(rules={"deals": 1})
    tabs[1].watch(table)
    while (view := await tabs[0].own_turn(table))["phase"] != "over":
        answers = await asyncio.gather(*(tab.act(view) for tab in tabs))
        assert sorted(answer.status for answer in answers) == [200, 409]
    await until(lambda: all(tab.views[-1] == view for tab in tabs))
    for tab in tabs:
        versions = [each["version"] for each in tab.views]
        assert versions == [*range(versions[0], view["version"] + 1)]
    record = await tabs[1].ask("GET", f"/api/tables/{table}/record")
    assert read_record(record.text.encode()).replay().totals == view["totals"]


@in_a_loop
async def test_full_storage_is_named_shows_nothing_and_is_got_over(storage, monkeypatch):
    monkeypatch.setattr("coinche.live.driver._RETRY", 0.001)
    tab, key = Tab(storage), new_key()
    view = await tab.own_turn(table := await tab.sit_with_bots("/page/lesson"))
    storage.trouble = "storage_full"
    assert (await tab.act(view, "90H", key)).refusal == (507, "storage_full")
    assert (await tab.ask("POST", "/page/sheets", {})).refusal == (507, "storage_full")
    assert tab.views[-1] == view
    tab.tell("unwatch", table=table)
    await settle()
    storage.trouble = None
    view = (await tab.act(view, "90H", key)).json()
    storage.trouble, storage.refusals = "storage_full", 0
    tab.watch(table)
    await until(lambda: storage.refusals > 2)
    assert tab.views[-1] == view
    storage.trouble = None
    assert [call["action"] for call in (await tab.own_turn(table))["calls"]] == ["90H", "pass", "100H", "pass"]


@in_a_loop
async def test_a_deleted_table_ends_for_whoever_watches_it(storage):
    tab = Tab(storage)
    await tab.own_turn(table := await tab.sit_with_bots())
    storage.rows = Storage().rows
    tab.tell("deleted", log=table)
    assert (tab.heard[-1]["kind"], tab.heard[-1]["status"]) == ("ended", 404)
    assert (await tab.ask("GET", f"/api/tables/{table}")).refusal == (404, "no_such_table")


@in_a_loop
async def test_a_damaged_log_is_named_and_spoils_no_other(storage):
    tab = Tab(storage)
    table = (await tab.ask("POST", "/page/tables", {"bots": BOTS})).json()["id"]
    sheet = (await tab.ask("POST", "/page/sheets", {})).json()["id"]
    for row in (*storage.rows["events"], *storage.rows["snapshots"]):
        row["body"] = row["body"][:-9]
    for path in (f"/api/tables/{table}", f"/page/sheets/{sheet}"):
        assert (await tab.ask("GET", path)).refusal == (507, "storage_damaged")
    assert (await tab.own_turn(await tab.sit_with_bots()))["legal"]
