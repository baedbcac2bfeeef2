"""A match that was played in a browser joins its player's history."""

import json
import time
from functools import partial

import pytest
from pydantic import ValidationError

from coinche.access.tokens import new_secret
from coinche.game.seats import Seat
from coinche.live.journal import read_finished
from coinche.progress.joining import MOST_TAKE_BACKS
from coinche.tables.commands import hints, playing, take_backs
from coinche.tables.errors import NotFound
from coinche.tables.events import read_event
from coinche.tables.parcels import Parcel, pack
from coinche.tables.views.history import History
from tests.cli.running import coinche_here
from tests.forking import ForkedServer
from tests.serving import at_once, error_of, limits, new_player, wait_until
from tests.tables.bench import HOST, Bench

PATH = "/page/me/offline-matches"


def events_of(bench):
    return [read_event(body) for append in bench.appends for body in append.events]


def parcel_of(bench, match=1, **changes):
    return pack(events_of(bench), match).model_dump(mode="json") | {"key": new_secret()} | changes


def begun(**rules):
    bench = Bench("S", rules={"deals": 2, **rules})
    bench.now = time.time() - 3600
    return bench


def helped(**rules):
    """A match with a hint, a take-back, a partner card and a random value of the player's."""
    bench = begun(**rules).play(lambda table: table.turn == "S")
    bench.do("S", hints.note_hint, bench.table.version)
    bench.step()
    bench.do("S", take_backs.take_back, bench.table.version)
    bench.finish_deal()
    bench.do("S", playing.agree, {"signals": "indirect"})
    bench.act("S", "ready", entropy="my-own-value")
    if bench.table.phase == "shuffle":
        bench.act("S", "keep")
    return bench.finish_match()


def deals_of(bench):
    finished = [read_finished(deal.body) for append in bench.appends for deal in append.archived]
    return json.loads(json.dumps(History(bench.table).record(finished)["deals"]))


def joined(player, parcel):
    answer = player.request("POST", PATH, parcel)
    assert answer.status_code == 200, answer.text
    return answer.json()["table"]


def history_of(player):
    return player.request("GET", "/page/history").json()["matches"]


@pytest.mark.parametrize("rules", [{}, {"game": "belote"}, {"announcements": True, "shuffle": "never"}])
def test_it_joins_whole_and_unrated(server, rules):
    ana, bench = new_player(server, "Ana"), helped(**rules)
    table = joined(ana, parcel_of(bench, bots=dict.fromkeys("ENW", "seasoned")))
    [line] = history_of(ana)
    assert (line["table"], line["format"], line["seat"], line["rating_change"]) == (table, "offline", "S", None)
    assert (line["totals"], line["winner"]) == (bench.table.standing.totals, bench.table.standing.winner)
    assert (line["ended_at"], line["names"]["S"]["name"], line["names"]["N"]["bot"]) == (bench.now, "Ana", "seasoned")
    record = server.http.get(f"/api/tables/{table}/record").json()
    assert record["deals"] == deals_of(bench) and record["deals"][0]["withdrawn"]
    assert ana.request("GET", f"/page/reviews/{table}-1").status_code == 200
    seat = ana.at(table)
    assert {"hint", "took_back"} <= {notice["kind"] for notice in seat.view()["notices"]}
    first = seat.page("/sheet", method="GET").json()[0]["open"]["actions"]
    assert all((action["reason"] is None) == (action["seat"] == "S") for action in first)
    assert error_of(seat.page("/rematch", {"match": 1})) == (409, "illegal")
    assert ana.request("GET", "/page/me/places").json()["unfinished"] == []
    assert ana.request("GET", f"/api/players/{ana.id}").json()["ratings"] == {}


def test_it_is_stored_once_counts_in_the_figures_and_goes_with_an_erasure(database, tmp_path):
    with ForkedServer(tmp_path, database=database, env=limits(background_reviews_per_hour=0)) as server:
        zoe, parcel = new_player(server, "Zoé Quill"), parcel_of(helped())
        [table] = set(at_once([partial(joined, zoe, parcel)] * 3))
        assert len(history_of(zoe)) == 1 and database.query("SELECT * FROM rating_changes") == []
        wait_until(lambda: len(database.query("SELECT * FROM own_deals")) == len(parcel["deals"]))
        assert coinche_here("prune", "--database", database.url, "--older-than", 0)[0] == 0
        assert len(history_of(zoe)) == 1 and database.query("SELECT * FROM archive")
        assert table in zoe.request("GET", "/page/me/data").text
        assert zoe.request("DELETE", f"/api/players/{zoe.id}").is_success
        kept = [database.query(f"SELECT * FROM {name}") for name in ("events", "snapshots", "archive", "matches")]
        assert "Quill" not in str(kept) and zoe.id not in str(kept)
        heir = new_player(server)
        assert error_of(heir.request("POST", PATH, parcel)) == (403, "forbidden") and history_of(heir) == []


def test_each_match_of_a_table_is_packed_apart_and_only_once_it_is_over(server):
    bench = begun().finish_match()
    totals = bench.table.standing.totals
    bench.do("S", playing.ask_rematch, 1, None)
    bench.finish_deal().play(lambda table: table.turn == "S")
    with pytest.raises(NotFound):
        pack(events_of(bench), 2)
    bench.do(HOST, playing.abandon, 2, 0)
    assert pack(events_of(bench), 1).key != pack(events_of(bench), 2).key
    ana = new_player(server)
    first, second = (joined(ana, parcel_of(bench, match)) for match in (1, 2))
    lines = {line["table"]: (line["totals"], line["winner"] is None) for line in history_of(ana)}
    assert lines == {first: (totals, False), second: (bench.table.standing.totals, True)}


@pytest.mark.parametrize("ended_at", [0, 1e18])
def test_a_wrong_clock_gives_way_to_the_servers(server, ended_at):
    ana, before = new_player(server), time.time()
    joined(ana, parcel_of(begun().finish_match(), ended_at=ended_at))
    assert before <= history_of(ana)[0]["ended_at"] <= time.time()


def test_what_does_not_replay_is_refused_and_leaves_nothing(server):
    ana, good = new_player(server), parcel_of(helped())
    first, *later = good["deals"]
    steps, take_back = first["steps"], {"seat": "S", "action": "take_back"}

    def with_first(**changes):
        return {"deals": [first | changes, *later]}

    for changes, words in [
        (with_first(secret="ab" * 32), "is not allowed"),
        (with_first(shuffled=False), "“keep”, is not allowed"),
        (with_first(steps=steps[:-1]), "deal 1 is not finished"),
        (with_first(steps=[*steps, take_back]), "is not allowed"),
        (with_first(steps=[{"seat": "E", "action": "hint"}, *steps]), "step 1 of deal 1"),
        (with_first(steps=[take_back] * (MOST_TAKE_BACKS + 1)), "at most"),
        (with_first(steps=[{"seat": "S", "action": "<b>"}]), "deals.0.steps.0.action"),
        (with_first(agreement={"signals": "winks"}), "deals.0.agreement"),
        ({"deals": [*good["deals"], first]}, "it was over"),
        ({"deals": [first | {"steps": []}] * 201}, "at most 200 deals"),
        ({"deals": []}, "deals"),
        ({"bots": dict.fromkeys("ENW", "champion")}, "known levels"),
        ({"seat": Seat.N}, "one person"),
        ({"rules": {"target": -1}}, "target"),
        ({"rules_name": "x" * 41}, "at most 40"),
    ]:
        answer = ana.request("POST", PATH, good | changes)
        assert error_of(answer) == (422, "invalid") and words in answer.json()["message"], changes.keys()
    assert error_of(ana.request("POST", PATH, good | {"rules_name": "x" * 2**20})) == (413, "too_large")
    assert error_of(server.http.post(PATH, json=good)) == (401, "unauthorized")
    assert history_of(ana) == []
    assert joined(ana, good)


def test_a_parcel_full_of_faults_is_not_read_to_its_end():
    """Noting each fault would hold up every table for seconds."""
    good, many = parcel_of(begun().finish_match()), dict.fromkeys(map(str, range(1000)))
    deal, reasoned = good["deals"][0], {"seat": "N", "action": "pass", "reason": {"code": "any", "params": many}}
    for changes in (
        {"rules": many},
        {"bots": many},
        {"deals": [{}] * 1000},
        {"deals": [deal | {"steps": [{}] * 1000}]},
        {"deals": [deal | {"steps": [reasoned]}]},
    ):
        with pytest.raises(ValidationError) as refused:
            Parcel.model_validate_json(json.dumps(good | changes))
        assert refused.value.error_count() < 10


def test_the_browsers_level_is_not_offered_at_a_servers_table(server):
    assert "seasoned" not in server.http.get("/page/setup").json()["levels"]
    assert error_of(server.http.post("/api/tables", json={"bots": {"N": "seasoned"}})) == (422, "invalid")
