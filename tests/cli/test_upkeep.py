"""`coinche prune` and `coinche player`, beside a running server."""

import json
import time

import pytest
from typer.testing import CliRunner

from coinche.cli.app import app
from coinche.store.database import open_database, writing
from coinche.store.queries import pruning
from tests.forking import ForkedServer
from tests.quick.waiters import four_at_a_table
from tests.releases import restoring
from tests.releases.kept import FOLDER
from tests.serving import error_of, new_key, new_player, play, wait_until

BOTS = dict.fromkeys("ENW", "beginner")
DAY = 24 * 3600


def run(database, *arguments):
    done = CliRunner().invoke(app, [*arguments, "--database", database.url], catch_exceptions=False)
    return done.exit_code, done.output


def ids(database, table):
    return {each for (each,) in database.query(f"SELECT id FROM {table}")}


def test_pruning_takes_what_is_old_and_worthless_and_nothing_else(database, tmp_path, monkeypatch):
    with ForkedServer(tmp_path, database=database) as server:
        empty, drifter, quitter, banned, back = (new_player(server, name) for name in "ABCDE")
        left = server.open_table(bots={"E": "beginner"})
        seat = left.join("S", player=drifter.token)
        won = server.open_table(bots=BOTS, rules={"target": 1})
        play({"S": won.join("S")}, lambda view: view["winner"])
        in_history, ticking = server.open_table(bots=BOTS), server.open_table(clock=86_400)
        in_history.join("S", player=quitter.token)
        assert in_history.page("/abandon", {"match": 1}).status_code == 200
        for chair in "SENW":
            ticking.join(chair)
        upload = server.http.post("/page/records", content=won.request("GET", "/record").content).json()["source"]
        assert server.http.post(f"/page/reviews/{upload}/deals/1/share", json={"seat": "S"}).status_code == 200
        assert server.http.post("/page/sheets", json={"key": new_key(), "rules": {}}).status_code == 200
        assert run(database, "player", banned.id, "--ban")[0] == 0
        logs, players, later = ids(database, "logs"), ids(database, "players"), time.time() + 31 * DAY
        database.query(f"UPDATE devices SET seen_at = {later - DAY} WHERE player_id = '{back.id}'")

        monkeypatch.setattr(time, "time", lambda: later)
        nothing = "Deleted 0 abandoned tables, 0 uploads and 0 empty players, older than {} days.\n"
        assert run(database, "prune", "--older-than", "32") == (0, nothing.format(32))
        what = "1 abandoned table, 1 upload and 2 empty players, older than 30 days.\n"
        assert run(database, "prune", "--older-than", "30", "--dry-run") == (0, f"Would delete {what}")
        assert (ids(database, "logs"), ids(database, "players")) == (logs, players)
        assert run(database, "prune", "--older-than", "30") == (0, f"Deleted {what}")
        assert logs - ids(database, "logs") == {left.id, f"record:{upload}"}
        assert players - ids(database, "players") == {empty.id, drifter.id}
        assert run(database, "prune", "--older-than", "30") == (0, nothing.format(30))
        monkeypatch.undo()

        # The server still had the table in memory.
        assert error_of(seat.page("/chat", {"text": "Anyone?"})) == (404, "not_found")
        assert error_of(left.request("GET")) == error_of(server.http.get(f"/page/reviews/{upload}"))
        assert server.http.get(f"/page/reviews/{won.id}-1").status_code == 200


def test_a_table_that_comes_back_to_life_meanwhile_is_spared(server):
    host, engine = server.open_table(), open_database(server.database.url)
    with engine.connect() as connection:
        found = [each for each in pruning.idle_logs(connection, host.id[:-1], 1) if each.id == host.id]
    host.join("S")
    with writing(engine) as connection:
        assert found and pruning.delete_logs(connection, found) == []
    engine.dispose()


def test_an_older_releases_uploads_are_as_old_as_the_upgrade(tmp_path):
    database = restoring.on_sqlite(FOLDER / "0.1.0-ae88c77", tmp_path / "coinche.db")
    assert "0 uploads" in run(database, "prune", "--older-than", "1", "--dry-run")[1]
    assert "1 upload " in run(database, "prune", "--older-than", "0")[1]
    kept = {match["table"] for match in json.loads((FOLDER / "0.1.0-ae88c77/expected.json").read_bytes())["matches"]}
    assert kept and kept <= ids(database, "logs")


def test_a_player_is_found_and_renamed(server):
    name = f"Éloïse {new_key()[:8]}"
    player, host = new_player(server, name), server.open_table()
    host.join("S", "Another name", player=player.token)
    line = f"{player.id}  {name}  (0 matches, last seen {time.strftime('%Y-%m-%d')})\n"
    for who in (f"ELOISE {name[-8:]}", player.id, f"{server.url}/t/{host.id}"):
        assert run(server.database, "player", who) == (0, line)
    assert run(server.database, "player", player.id, "--rename", " Lise ") == (0, line.replace(name, "Lise"))
    assert player.request("GET", "/page/me").json()["name"] == "Lise"


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["player", "%_nobody\udcff"], 1, "No player matches"),
        (["player", "Player", "--ban"], 1, "No player has the id"),
        (["player", "0" * 24, "--rename", " "], 2, "cannot be blank"),
        (["prune"], 2, "--older-than"),
    ],
)
def test_a_mistake_is_named(server, arguments, code, message):
    status, output = run(server.database, *arguments)
    assert status == code and message in output


def test_a_mistyped_database_is_not_created(tmp_path):
    done = CliRunner().invoke(app, ["prune", "--older-than", "1", "--database", str(tmp_path / "typo.db")])
    assert (done.exit_code, [*tmp_path.iterdir()]) == (2, []) and "There is no database" in done.output


def test_a_ban_holds_at_public_tables_and_only_there(server):
    rude, public, private = new_player(server), server.open_table(), server.open_table()
    assert public.page("/settings", {"listed": True}).status_code == 200
    there, among_friends = (table.join("S", player=rude.token) for table in (public, private))
    assert "banned 2" in run(server.database, "player", rude.id, "--ban")[1]
    wait_until(lambda: there.request("GET").status_code == 401)
    again = {"key": new_key(), "player": rude.token}
    assert error_of(public.spectator().request("POST", "/seats/E", again)) == (403, "forbidden")
    browser = {
        "Authorization": f"Bearer {private.token}",
        "Coinche-Page": "1",
        "Cookie": f"coinche_player_1={rude.token}",
    }
    listing = server.http.post(f"/page/tables/{private.id}/settings", json={"listed": True}, headers=browser)
    assert listing.json()["reason"] == "banned_in_public" and among_friends.view()["seat"] == "S"
    assert "banned" not in run(server.database, "player", rude.id, "--unban")[1]
    assert public.spectator().request("POST", "/seats/E", again).status_code == 200
    assert public.page("/settings", {"listed": False}).status_code == 200


def test_a_quick_match_takes_the_operators_word_and_not_a_strangers(server):
    server.database.query("DELETE FROM queue")
    table, (rude, banned, polite, _) = four_at_a_table(server, ("Rude", "B", "C", "D"))
    seats = [player.at(table) for player in (rude, banned, polite)]
    seats[0].page("/chat", {"phrase": "hello"})
    assert rude.request("POST", "/page/me/profile", {"name": "Ruder"}).status_code == 200
    assert "Ruder" not in seats[2].request("GET").text
    run(server.database, "player", rude.id, "--rename", "Lise")
    run(server.database, "player", banned.id, "--ban")
    server.database.query("UPDATE handovers SET created_at = created_at - 10")
    wait_until(lambda: seats[1].request("GET").status_code == 401 and "Rude" not in seats[2].request("GET").text)
    assert [line["name"] for line in seats[2].view()["page"]["chat"]] == ["Lise"]
