import json
import re

from coinche.records.record import read_record
from tests.players.browsing import Browser
from tests.scoring import Scorer, took
from tests.serving import Client, error_of, new_key, new_player, play


def test_the_file_has_what_is_theirs_and_no_secret(server):
    mine, other = new_player(server, "Zoé"), new_player(server, "Basile")
    # With an unshuffled pack, the last finished deal is held back too.
    host = server.open_table(bots={"E": "beginner", "W": "beginner"}, rules={"shuffle": "never"})
    people = {"S": host.join("S", "Zoé", player=mine.token), "N": host.join("N", "Basile", player=other.token)}
    people["S"].page("/chat", {"text": 'سلام, "all"'})
    people["N"].page("/chat", {"text": "Between us"})
    play(people, lambda view: view["deal"] == 3)
    (sheet := Scorer.open(server)).add(took("NS", "80", 100))
    mine.request("POST", "/page/me/holdings", {"sheets": {sheet.id: sheet.token}})
    assert mine.request("POST", "/page/me/code").status_code == 200

    answer = mine.request("GET", "/page/me/data")
    data, record = answer.json(), host.request("GET", "/record").json()
    assert [(row["id"], row["name"]) for row in data["players"]] == [(mine.id, "Zoé")]
    assert [row["log_id"] for row in data["sittings"]] == [host.id] and len(data["devices"]) == 1
    assert [(line["table"], line["text"]) for line in data["chat"]] == [(host.id, 'سلام, "all"')]
    assert data["records"] == [{"table": host.id, "match": 1, "record": record}]
    assert data["sheets"] == [{"id": sheet.id, **sheet.sheet()}] and len(data["device_links"]) == 1
    assert len(read_record(json.dumps(record).encode()).deals) == 1
    assert re.findall("[0-9a-f]{64}", answer.text) == [record["deals"][0]["proof"]["commitment"]]
    assert not [text for text in (other.id, mine.token, "Between us") if text in answer.text]


def test_a_damaged_table_costs_the_player_no_other(server):
    browser, sound, torn, lobby = Browser(server), server.open_table(), new_key()[:24], server.open_table()
    browser.sit(sound, "S").page("/chat", {"text": "Still here"})
    server.database.query(f"INSERT INTO logs (id, version) VALUES ('{torn}', 1)")
    for table in ("events", "snapshots"):
        server.database.query(f"INSERT INTO {table} (log_id, version, body) VALUES ('{torn}', 1, 'torn')")
    server.database.query(f"INSERT INTO sittings VALUES ('{browser.get()['id']}', '{torn}', 1e10, NULL)")
    data, unreadable = browser.get("/data"), {"table": torn, "unreadable": True}
    assert data["chat"][0] == data["records"][0] == unreadable
    assert data["chat"][1]["text"] == "Still here" and data["records"][1]["table"] == sound.id
    assert browser.take_in(Client(server, torn, new_key()), lobby) == [lobby.id]


def test_downloads_have_a_rate(server):
    eager, other = new_player(server), new_player(server)
    assert {eager.request("GET", "/page/me/data").status_code for _ in range(10)} == {200}
    assert error_of(eager.request("GET", "/page/me/data")) == (429, "too_many")
    assert other.request("GET", "/page/me/data").json()["records"] == []
