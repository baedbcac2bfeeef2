"""Score sheets lose nothing and score nothing twice, whoever writes and wherever."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from coinche.sheets import keeping
from coinche.sheets.view import sheet_view
from coinche.store.appends import Append
from coinche.store.store import Store
from tests.forking import ForkedServer
from tests.scoring import Scorer, penalty, took
from tests.serving import limits, new_key

MADE, FAILED = took("NS", "90", 105), took("NS", "80", 81)


def refusal(answer):
    return answer.status_code, answer.json().get("reason")


def test_the_totals_follow_corrections_that_end_and_reopen_the_match(server):
    ana = Scorer.open(server, rules={"target": 500}, first_dealer="N")
    for entry in (MADE, {}, FAILED, MADE):
        sheet = ana.add(entry)
    assert (sheet["totals"], sheet["needs"]) == ({"NS": 400, "EW": 360}, {"NS": 100, "EW": 140})
    assert [line["dealer"] for line in sheet["lines"]] + [sheet["dealer"]] == [*"NWSEN"]
    second = sheet["lines"][1]["id"]
    sheet = ana.add({"takers": "EW", "bid": "capot", "swept": "EW"}, line=second)
    assert (sheet["winner"], sheet["totals"]) == ("EW", {"NS": 200, "EW": 560})
    assert [line["totals"] for line in ana.add({})["lines"][2:]] == [None] * 3
    sheet = ana.add(None, line=second)
    assert (sheet["winner"], sheet["totals"], len(sheet["lines"])) == (None, {"NS": 400, "EW": 360}, 4)


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (took("NS", "90", 163), "points_out_of_range"),
        (took("NS", "90", 162), "sweep_unknown"),
        (took("NS", "90", 100, belotes={"EW": 20}), "belote_takers_only"),
        (took("NS", "90", "100"), "bad_request"),
        ({"bid": "90"}, "takers_missing"),
        (None, "bad_request"),
        (took("NS", "takeH", 100), "belote_entry"),
        (penalty("NS", 5001), "penalty_out_of_range"),
        (penalty("NS", -1), "penalty_out_of_range"),
        (penalty("NS", "160"), "bad_request"),
        (penalty("NS", reason="x" * 81), "reason_too_long"),
        (penalty("NS", reason="a\0b"), "control_characters"),
        (MADE | penalty("NS"), "penalty_with_deal"),
    ],
)
def test_an_impossible_entry_is_refused_with_its_reason(server, entry, reason):
    ana = Scorer.open(server)
    assert refusal(ana.write(entry)) == (422, reason)
    assert ana.sheet()["lines"] == []


def test_a_repeated_request_does_nothing_twice(server):
    ana, key = Scorer.open(server), new_key()
    assert ana.add(MADE, seen=2, key=key) == ana.add(MADE, seen=2, key=key)
    assert refusal(ana.write(FAILED, key=key)) == (422, "key_reused")
    ana.add(None, line=key)
    assert ana.add(MADE, seen=2, key=key)["lines"] == []


def test_the_second_to_enter_a_deal_is_told(server):
    ana = Scorer.open(server)
    bea, line = ana.another(), ana.add(MADE)["lines"][0]["id"]
    for entry, seen in ((MADE, 2), (FAILED, 2), (MADE, 3)):
        assert refusal(bea.write(entry, seen)) == (409, "already_entered")
    # While offline she had entered one more deal after that one, and it is accepted as new.
    assert len(bea.add({}, seen=2, ahead=1)["lines"]) == 2
    assert len(ana.add({}, seen=2, insist=True)["lines"]) == 3
    ana.add(FAILED, line=line)
    assert refusal(bea.write(None, seen=4, line=line)) == (409, "line_changed")
    ana.add(None, line=line)
    assert refusal(bea.write(MADE, line=line)) == (409, "line_removed")


def test_only_the_writers_link_writes(server):
    ana = Scorer.open(server, names={"S": " Ana ", "E": " "})
    for token in ("x", Scorer.open(server).token):
        other = replace(ana, token=token)
        answers = [other.write(MADE), *(other.post(route, {}) for route in ("heading", "rules", "rematch"))]
        assert set(map(refusal, answers)) == {(401, "not_a_writer")}
    assert ana.sheet()["names"] == {"S": "Ana"}
    assert refusal(ana.post("heading", {"names": {"NS": "x" * 41}})) == (422, "name_too_long")
    assert server.http.get(f"/api/tables/sheet:{ana.id}").status_code == 404
    assert replace(ana, id="0" * 24).sheet()["code"] == "not_found"


def test_a_repeated_opening_gets_the_same_sheet_even_at_the_limit(new_server):
    with new_server(env=limits(new_sheets_per_hour=1)) as server:
        key = new_key()
        ana = Scorer.open(server, key=key)
        ana.add(MADE)
        again = Scorer.open(server, key=key)
        assert (again.id, again.token, len(again.sheet()["lines"])) == (ana.id, ana.token, 1)
        assert server.http.post("/page/sheets", json={"key": new_key()}).status_code == 429


def test_a_repeated_heading_or_ruling_undoes_nothing_that_came_between(server):
    ana = Scorer.open(server, names={"S": "Ana", "N": "Noé"}, first_dealer="W")
    heading, ruling = {"key": new_key(), "names": {"NS": "As", "N": ""}}, {"key": new_key(), "rules": {"target": 500}}
    for route, body in (("heading", heading), ("rules", ruling)):
        ana.post(route, body)
    ana.post("heading", {"names": {"NS": "Rois"}})
    ana.post("rules", {"rules": {"target": 1000}, "rules_name": "Chez Mamie"})
    sheet = ana.sheet()
    assert ana.post("heading", heading).json() == ana.post("rules", ruling).json() == sheet
    assert (sheet["names"], sheet["first_dealer"]) == ({"S": "Ana", "NS": "Rois"}, "W")
    assert (sheet["rules"]["target"], sheet["rules_name"]) == (1000, "Chez Mamie")
    assert refusal(ana.post("rules", {"key": heading["key"]})) == (422, "key_reused")


def test_new_rules_rescore_every_line_and_lose_none(server):
    ana = Scorer.open(server, rules={"no_trumps": True})
    ana.add(took("EW", "80NT", 100))
    before = ana.add(took("NS", "100", 70, coinched=True))
    trial = ana.post("rescored", {"rules": {"preset": "federation"}}).json()
    assert ana.sheet() == before
    sheet = ana.post("rules", {"rules": {"preset": "federation"}}).json()
    assert (sheet["totals"], sheet["lines"]) == ({"NS": 0, "EW": 520}, trial["lines"])
    first = sheet["lines"][0]
    assert (first["result"], first["totals"], first["unscored"]["reason"]) == (None, None, "no_trumps_not_played")
    assert first["entry"] == before["lines"][0]["entry"]
    assert refusal(ana.write(took("EW", "80NT", 100))) == (409, "no_trumps_not_played")
    # Enough changes for the rules to be read from a snapshot.
    for _ in range(12):
        ana.post("heading", {})
    assert ana.sheet()["lines"] == sheet["lines"]
    assert ana.post("rules", {"rules": before["rules"]}).json()["lines"] == before["lines"]


def test_a_change_of_game_keeps_the_deals_of_both_and_the_penalties(server):
    ana = Scorer.open(server)
    ana.add(MADE)
    before = ana.add(penalty("NS"))
    ana.post("rules", {"rules": {"preset": "belote"}})
    assert refusal(ana.write(MADE)) == (422, "coinche_entry")
    sheet = ana.add(took("NS", "takeH", 81))
    assert (sheet["totals"], sheet["held"], sheet["penalties"]["usual"]) == ({"NS": 0, "EW": 241}, 81, 162)
    back = ana.post("rules", {"rules": {}}).json()
    assert (back["lines"][:2], back["totals"], back["held"]) == (before["lines"], before["totals"], 0)
    assert back["lines"][2]["unscored"]["reason"] == "belote_entry"


def test_a_penalty_is_entered_once_and_a_clash_names_its_line(server):
    ana, key = Scorer.open(server, rules={"deals": 12}), new_key()
    ana.add({})
    fault = penalty("EW", as_deal=False, reason=" <b>Fausse\n donne ")
    sheet = ana.add(fault, seen=3, key=key)
    assert ana.add(fault, seen=3, key=key) == sheet
    assert sheet["lines"][1]["entry"]["penalty"]["reason"] == "<b>Fausse donne"
    assert ana.another().write(fault).json()["params"] == {"deal": 1, "line": key}


def test_clockwise_lasts_through_other_changes_and_into_the_rematch(server):
    ana = Scorer.open(server, rules={"deals": 1}, clockwise=True)
    assert ana.add(penalty("NS", reason="Renonce"))["dealer"] == "W"
    # Enough changes for the sheet to be read from a snapshot.
    for _ in range(14):
        ana.post("heading", {"names": {"S": "Ana"}})
    assert ana.sheet()["lines"][0]["entry"]["penalty"]["reason"] == "Renonce"
    rematch = replace(ana, id=ana.post("rematch", {}).json()["rematch"]).sheet()
    assert (rematch["clockwise"], rematch["first_dealer"]) == (True, "W")
    assert ana.post("heading", {"clockwise": False}).json()["dealer"] == "E"


def test_writers_who_all_ask_for_a_rematch_get_the_same_one(server):
    ana = Scorer.open(server, rules={"target": 500}, rules_name="Chez Mamie", names={"NS": "As"})
    assert refusal(ana.post("rematch", {})) == (409, "sheet_unfinished")
    won = ana.add({"takers": "EW", "bid": "capot", "swept": "EW"})
    with ThreadPoolExecutor(4) as pool:
        (rematch,) = set(pool.map(lambda _: ana.another().post("rematch", {}).json()["rematch"], range(4)))
    assert ana.sheet(seen=won["version"]) == won | {"version": won["version"] + 1, "rematch": rematch}
    sheet = replace(ana, id=rematch).add(MADE)
    assert (sheet["previous"], sheet["first_dealer"], sheet["totals"]) == (ana.id, "E", {"NS": 200, "EW": 60})
    assert all(sheet[same] == won[same] for same in ("names", "rules", "rules_name"))


def test_a_follower_is_sent_nothing_until_something_changes(server):
    ana = Scorer.open(server)
    assert ana.sheet(seen=2) is None
    assert ana.add(MADE) == ana.sheet(seen=2) == ana.sheet(seen=99)


def test_limits_hold_and_a_crash_loses_nothing(new_server):
    values = limits(sheet_lines=20, sheet_changes_per_minute=21, new_sheets_per_hour=1)
    with new_server(env=values) as server:
        ana = Scorer.open(server, rules={"target": 9000}, names={"NS": "Les As"})
        assert server.http.post("/page/sheets", json={}).status_code == 429
        for count in range(20):
            sheet = ana.add(took("EW", "80", 70 + count, swept=False))
        assert refusal(ana.write(MADE)) == (409, "sheet_full")
        assert (429, "too_many_entries") in [refusal(ana.write(MADE)) for _ in range(21)]
        server.kill()
        server.start()
        assert ana.sheet() == sheet


def test_of_writers_at_two_processes_just_one_enters_each_deal(on_postgres, tmp_path_factory):
    one, two = (ForkedServer(tmp_path_factory.mktemp("node"), database=on_postgres) for _ in range(2))
    with one, two, ThreadPoolExecutor(4) as pool:
        ana = Scorer.open(one)
        writers = [ana.another(node) for node in (one, two, one, two)]
        for deal in range(8):
            tries = [pool.submit(writer.write, took("NS", "80", 90 + deal), 2 + deal) for writer in writers]
            assert sorted(done.result().status_code for done in tries) == [200, 409, 409, 409]
        assert len(ana.sheet()["lines"]) == 8 and ana.sheet() == ana.another(two).sheet()


OPENED = '{"at":1.0,"rules":{"target":1000},"token":"t","kind":"opened"}'
ENTRY = (
    '{"takers":"NS","bid":"100","points":{"EW":70},"coinched":true,"surcoinched":false,"swept":null,"alone":null,'
    '"belotes":{"NS":20},"announcements":{}}'
)
EVENTS = (
    OPENED,
    '{"at":1.0,"names":{"S":"Ana"},"first_dealer":"E","kind":"headed"}',
    f'{{"at":2.0,"line":"a","entry":{ENTRY},"writer":"w","kind":"written"}}',
)
SNAPSHOT = (
    f'{{"opened":{OPENED},"version":3,"names":{{"S":"Ana"}},"first_dealer":"E",'
    f'"lines":[{{"id":"a","entry":{ENTRY},"added":3,"changed":3,"writer":"w","at":2.0}}]}}'
)


@pytest.mark.parametrize("snapshot", [None, SNAPSHOT], ids=["events", "snapshot"])
def test_a_sheet_as_first_stored_stays_readable(database, snapshot):
    async def read():
        store = Store(database.url)
        await store.append(Append(f"sheet:{'a' * 24}", 0, EVENTS, 1.0, snapshot=snapshot))
        sheet = await keeping.load(store, "a" * 24)
        await store.close()
        return sheet_view(sheet)

    sheet = asyncio.run(read())
    assert (sheet["totals"], sheet["names"], sheet["dealer"]) == ({"NS": 310, "EW": 70}, {"S": "Ana"}, "N")
