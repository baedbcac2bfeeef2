"""A release's database opens whole, and play goes on. The tokens here belong to these made-up tables alone."""

import json

import pytest

from coinche.tables.events import read_event
from tests.cli.running import coinche_here
from tests.concours.hall import Holder, done, sit
from tests.forking import ForkedServer
from tests.releases import restoring
from tests.releases.kept import FOLDER, assert_keeps, each_release, read
from tests.scoring import Scorer, took
from tests.serving import Client, Player, coach_says, error_of, limits, new_player, play, play_again, wait_until


@pytest.fixture
def stored(release, tmp_path):
    return restoring.on_sqlite(release, tmp_path / "coinche.db")


@pytest.fixture(params=["sqlite", "postgresql", "moved to postgresql"])
def restored(request, stored):
    if request.param == "sqlite":
        return stored
    target = request.getfixturevalue("on_postgres")
    if request.param == "postgresql":
        return restoring.on_postgresql(stored, target)
    assert coinche_here("move", target.url, "--database", stored.url)[0] == 0
    return target


@each_release("database.sql")
def test_every_event_is_read_even_those_that_a_snapshot_has_replaced(stored):
    assert [read_event(body) for (body,) in stored.query("SELECT body FROM events WHERE log_id NOT LIKE '%:%'")]


@each_release("database.sql")
def test_it_opens_whole_and_play_goes_on(release, restored, tmp_path):
    expected = read(release / "expected.json")
    with ForkedServer(tmp_path, database=restored) as server:
        check_reads(server, expected.get("reads", {}))
        for token, reads in expected.get("reads_by_token", {}).items():
            check_reads(server, reads, {"Authorization": f"Bearer {token}"})
        record = server.http.get(f"/api/tables/{expected['tables'][0]['id']}/record?match=1").json()
        assert_keeps(read(release / "record.json"), record)
        if "matches" in expected:
            check_rows(restored, expected)
        for table in expected["tables"]:
            player = Client(server, table["id"], table["token"])
            assert_keeps(table["view"], view := player.view(), table.get("what", table["id"]))
            if view["legal"]:
                assert player.act(view["legal"][0]).status_code == 200
            if "people" in table:
                go_on(server, table)
        for match in expected.get("matches", ()):
            check_finished(server, match)
        check_share_and_upload(server, expected["share"], expected["upload"])
        kept = expected["sheet"]
        scorer = Scorer(server, kept["id"], kept["token"])
        assert scorer.sheet()["totals"] == kept["totals"]
        assert len(scorer.add(took("NS", "80", 100))["lines"]) == kept["deals"] + 1
        for name, check in LATER_FEATURES.items():
            if name in expected:
                check(server, expected[name])


def check_reads(server, reads, headers=None):
    """What depends on today's date, such as a streak, is left out of the kept answers."""
    for path, answer in reads.items():
        assert_keeps(answer, server.http.get(path, headers=headers).json(), path)


def go_on(server, table):
    """Takes a table from wherever it was left to its next deal, or to the end of its only one."""
    host, before = Client(server, table["id"], table["host"]), table["view"]
    people = {seat: Client(server, table["id"], token) for seat, token in table["people"].items()}
    if before["phase"] == "lobby":
        people |= {seat: host.join(seat) for seat, sitter in before["seats"].items() if sitter is None}
        assert host.request("POST", "/start").status_code == 200
        assert host.view()["deal"] == 1
    elif before["page"]["given"]:
        view = play(people, until=lambda view: view["phase"] == "over")
        assert (view["deal"], view["winner"]) == (1, None)
        assert (view["page"]["original"] is None) == ("lesson" in table["what"])
        assert error_of(people[before["seat"]].page("/rematch", {"match": 1})) == (409, "illegal")
        assert [deal.get("proof") for deal in host.request("GET", "/record").json()["deals"]] == [None]
    elif before["phase"] != "over":
        play(people, until=lambda view: view["deal"] > before["deal"] or view["winner"])
    elif people:
        for person in people.values():
            assert person.page("/rematch", {"match": before["match"]}).status_code == 200
        view = host.view_when(lambda view: view["match"] == before["match"] + 1)
        assert (view["deal"], view["totals"]) == (1, {"NS": 0, "EW": 0})


def check_rows(database, expected):
    """The migration has written a row for each match and each retry that had ended, and for nothing else."""
    columns = "log_id, number, format, ns, ew, winner, seats"
    rows = {(table, number): rest for table, number, *rest in database.query(f"SELECT {columns} FROM matches")}
    for match in expected["matches"]:
        *row, seats = rows.pop((match["table"], match["number"]))
        assert row == ["match", match["totals"]["NS"], match["totals"]["EW"], match["winner"]]
        assert {seat: (each.get("name"), each.get("bot")) for seat, each in json.loads(seats).items()} == {
            seat: (each["name"], each["bot"]) for seat, each in match["seats"].items()
        }
    views = {table["id"]: table["view"] for table in expected["tables"]}
    retries = {table: view for table, view in views.items() if view["page"]["original"]}
    assert retries and {key: row[:4] for key, row in rows.items()} == {
        (table, 1): ["retry", view["totals"]["NS"], view["totals"]["EW"], None] for table, view in retries.items()
    }


def check_finished(server, match):
    table = Client(server, match["table"])
    listed = {each["match"]: each for each in table.page("/matches", method="GET").json()["matches"]}
    assert_keeps({"totals": match["totals"], "winner": match["winner"]}, listed[match["number"]])
    names = {seat: sitter["name"] or f"Bot ({sitter['bot']})" for seat, sitter in match["seats"].items()}
    assert table.request("GET", f"/record?match={match['number']}").json()["players"] == names


def check_share_and_upload(server, share, upload):
    assert server.http.get(f"/page/shares/{share}").json()["seat"] == "E"
    assert len(play_again(server, f"/page/shares/{share}/play", "E").view()["hand"]) == 8
    assert server.http.get(f"/page/reviews/{upload}").json()["players"]["S"] == "Ana"
    assert len(play_again(server, f"/page/reviews/{upload}/deals/1/retry", "S", kept=0).view()["hand"]) == 8


def check_player(server, kept):
    """The recovery link still makes a new device theirs, with their seat and their puzzle."""
    device, link = new_player(server), {"kind": "recovery", "secret": kept["recovery"]}
    assert done(device.request("POST", "/page/me/link", link))["id"] == kept["id"]
    assert device.at(kept["table"]).view()["seat"] == "S"
    puzzle = f"/page/puzzles/{kept['puzzle']}"
    choices = done(device.request("GET", puzzle))["choices"]
    solution = done(device.request("POST", f"{puzzle}/answers", {"attempt": 0, "action": choices[0]}))
    assert solution["given"] == choices[0] and solution["answers"] and set(solution["answers"]) < set(choices)


def check_erased(server, kept):
    assert error_of(server.http.get(f"/api/players/{kept['id']}")) == (404, "not_found")
    assert error_of(Player(server, **kept).request("GET", "/page/history")) == (401, "unauthorized")


def check_concours(server, kept):
    """One table of the second round is still out. It has a sheet, and the other side has sent a result."""
    organiser, steward, team = (Holder(server, kept["id"], kept[whose]) for whose in ("token", "steward", "team"))
    assert len(Scorer(server, kept["sheet"], team.token).add(took("EW", "80", 100))["lines"]) == 2
    done(team.in_round(2, "/tables/2/report", report=kept["report"]))
    assert done(organiser.draw())["rounds"][1]["tables"][1]["scores"] == kept["report"]
    assert done(steward.put(3, 1, [1240, 704]))["rounds"][2]["tables"][0]["scores"] == [1240, 704]


def check_online_concours(server, kept):
    """The first team went away in mid-deal, long ago. It forfeits that round, and has its seats in the next."""
    organiser = Holder(server, kept["id"], kept["token"])
    assert_keeps(kept["teams"], organiser.view()["teams"])

    def table_of(number):
        return organiser.hall()["rounds"][number - 1]["tables"][0]

    first = wait_until(lambda: (table := table_of(1))["state"] == "in" and table, every=0.05)
    assert (first["id"], first["forfeit"]) == (kept["table"], "NS" if first["sides"][0] == [1] else "EW")
    done(organiser.draw())
    second = wait_until(lambda: (table := table_of(2))["id"] and table, every=0.05)
    own, partners = "SN" if second["sides"][0] == [1] else "EW"
    seated = done(sit(organiser.holding(kept["team"]), second, partners))
    people = {own: Player(server, **kept["player"]).at(second["id"]), partners: Client(server, second["id"], **seated)}
    assert play(people, until=lambda view: view["last_trick"])["page"]["concours"] == kept["id"]


LATER_FEATURES = {
    "player": check_player,
    "erased": check_erased,
    "concours": check_concours,
    "online_concours": check_online_concours,
}


@pytest.mark.parametrize("release", [FOLDER / "0.1.0-ae88c77"], ids=lambda path: path.name)
def test_the_coach_reads_past_an_answer_that_the_release_cached(stored, tmp_path):
    # The release had a cache of one place too, so whatever is asked, today's coach has to read the review in it.
    cached = "SELECT version FROM logs WHERE id = 'answer:0'"
    assert stored.query(cached) == [(1,)]
    with ForkedServer(tmp_path, database=stored, env=limits(cached_reviews=1)) as server:
        advice = coach_says(lambda: server.http.post("/page/advice", json={"hand": "JH 9H AH 7H AS 10S 8D 7C"}))
    assert advice["contracts"] and stored.query(cached) == [(2,)]
