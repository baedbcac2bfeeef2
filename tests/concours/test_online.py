"""An online concours, on a real server."""

import time
from dataclasses import replace
from datetime import datetime
from functools import partial

import pytest

from coinche.concours.weekly import next_start
from coinche.store.database import open_database
from coinche.store.pruning import prune
from tests.concours.hall import done, enter_bots, in_turn, open_concours, open_online, refusal, sit
from tests.daily.test_closed_tables import ask
from tests.forking import ForkedServer
from tests.serving import Client, at_once, limits, new_key, new_player, play, receive, wait_until


def is_over(view):
    return view["phase"] == "over"


def test_tables_of_bots_play_unwatched_from_the_start_time_to_the_final(server):
    organiser, _ = open_online(server, plan={"rounds": 1, "finals": 2}, starts_at=time.time(), pause=0)
    enter_bots(organiser, "beginner", "beginner")
    view = wait_until(lambda: (view := organiser.view())["over"] and view, every=0.1)
    assert len(view["rounds"]) == 2 and [placing["rank"] for placing in view["standings"]] == [1, 2]
    for (table,) in (each["tables"] for each in view["rounds"]):
        assert [*Client(server, table["id"]).view()["totals"].values()] == table["scores"]


def test_a_teams_token_takes_its_own_seats_and_a_bot_stands_in_for_whoever_is_missing(server):
    organiser, teams = open_online(server, 2, clock=0.2)
    table = done(organiser.draw())["rounds"][0]["tables"][0]
    first, second = (teams[team] for team in table["teams"])
    spectator, key = Client(server, table["id"]), new_key()
    assert refusal(sit(first, table, "E")) == (403, "other_teams_seat")
    assert sit(first.holding(None), table, "S").status_code == 409 and sit(organiser, table, "S").status_code == 401
    assert spectator.view()["paused"] and organiser.draw().status_code == 409
    answers = at_once([partial(sit, first, table, "S", each) for each in (key, key)])
    assert done(answers[0]) == done(answers[1]) and refusal(sit(first, table, "S")) == (409, "seat_taken")
    south = Client(server, table["id"], done(answers[0])["token"])
    done(organiser.post(f"/links/{done(second.read('/links'))[0]['id']}/withdrawal"))
    assert sit(second, table, "E").status_code == 401
    ended = south.view_when(is_over)
    assert ended["seats"]["E"]["stand_in"] and not ended["settings"]["hints"]
    assert refusal(ask(server, "POST", f"/page/tables/{south.id}/rematch", token=south.token)) == (409, "no_rematch")
    scores = wait_until(lambda: organiser.view()["rounds"][0]["tables"][0]["scores"], every=0.1)
    assert scores == [*ended["totals"].values()]
    assert refusal(organiser.in_round(1, "/tables/1/result", result=None, was=scores)) == (422, "played_online")


def test_a_team_that_stays_away_forfeits(server):
    organiser, _ = open_online(server, 3, plan={"bye": 500}, patience=0.2)
    enter_bots(organiser, "beginner")
    done(organiser.draw())
    wait_until(lambda: all(each["scores"] for each in organiser.view()["rounds"][0]["tables"]), every=0.1)
    placings = {each["team"]: (each["points"], each["wins"]) for each in organiser.view()["standings"]}
    assert placings == {1: (0, 0), 2: (0, 0), 3: (0, 0), 4: (500, 1)}


def test_when_time_is_up_the_deal_in_hand_is_finished(server):
    organiser, teams = open_online(server, 1, deals=12, plan={"minutes": 60})
    enter_bots(organiser, "beginner")
    table = done(organiser.draw())["rounds"][0]["tables"][0]
    seats = "SN" if table["teams"][0] == 1 else "EW"
    people = {seat: Client(server, table["id"], done(sit(teams[1], table, seat))["token"]) for seat in seats}
    assert organiser.hall()["rounds"][0]["ends_at"] > time.time() + 3500
    done(organiser.in_round(1, "/clock", seconds=0))
    ended = play(people, is_over)
    assert ended["deal"] == 1 and ended["winner"] == max(ended["totals"], key=ended["totals"].get)
    assert len(done(organiser.draw())["rounds"]) == 2


def test_a_result_a_withdrawal_or_a_new_draw_ends_the_tables_that_it_settles(server):
    organiser, _ = open_concours(server, 6, online=True)

    def tables():
        return [Client(server, table["id"]) for table in organiser.view()["rounds"][0]["tables"]]

    def over(clients):
        return [is_over(each.view()) for each in clients]

    done(organiser.draw())
    taken_back = tables()
    done(organiser.in_round(1, "/take-back"))
    done(organiser.draw())
    altered = tables()
    done(organiser.in_round(1, "/draw", tables=[[[1], [2]], [[3], [4]], [[5], [6]]]))
    assert all(over(taken_back + altered)) and not any(over(tables()))
    done(organiser.put(1, 1, [1240, 704]))
    done(organiser.post("/teams/3/withdrawal"))
    assert over(tables()) == [True, True, False] and organiser.draw().status_code == 409
    assert [each["scores"] for each in organiser.view()["rounds"][0]["tables"]] == [[1240, 704], [0, 2000], None]


def test_players_are_given_partners_and_seats_and_can_be_erased(tmp_path):
    with ForkedServer(tmp_path) as server:
        organiser, teams = open_concours(server, 1, online=True)
        anyone = organiser.holding(None)
        ana, bruno, chloe, dara, eve = (new_player(server, name) for name in ("Ana", "Bruno", "Chloé", "Dara", "Eve"))

        def enter(player, name, key=None):
            body = {"name": name, "key": key or new_key(), "player": player.token, "alone": True}
            return anyone.request("POST", "/teams", body)

        def join(player):
            path = f"/page/concours/{organiser.id}/team/players"
            return refusal(ask(server, "POST", path, token=teams[1].token, cookie=player.token))

        assert done(enter(ana, "A", "a" * 16)) == done(enter(ana, "A", "a" * 16))
        done(enter(bruno, "B")), done(enter(chloe, "C"))
        assert refusal(enter(ana, "Again")) == join(ana) == (409, "in_other_team")
        for player in (dara, dara, eve):
            done(ask(server, "POST", f"/page/concours/{organiser.id}/team/players", {}, teams[1].token, player.token))
        assert join(new_player(server)) == (409, "team_full")
        assert anyone.request("POST", "/teams", {"name": "B", "key": new_key(), "bot": "club"}).status_code == 401
        enter_bots(organiser, "beginner")
        assert [team["name"] for team in done(organiser.draw())["teams"]] == ["Team 1", "A & B", "C", "Bots"]

        def seats(player):
            game = done(player.request("GET", f"/page/me/concours/{organiser.id}"))["game"]
            return in_turn(player.at(game["at"]["id"]).view())

        assert [seats(bruno)[0]["name"], seats(bruno)[2]["name"], seats(chloe)[2]["bot"]] == ["Bruno", "Ana", "club"]
        assert [each["team"] for each in done(bruno.request("GET", "/page/me/concours"))] == ["A & B"]
        assert done(bruno.request("GET", "/page/me/data"))["concours_members"][0]["team"] == 3
        done(ana.request("DELETE", f"/api/players/{ana.id}"))
        assert seats(bruno)[2]["bot"] and len(server.database.query("SELECT * FROM concours_members")) == 4
        done(organiser.put(1, 1, [1, 0])), done(organiser.put(1, 2, [1, 0]))
        empty, _ = open_concours(server, 2, online=True)
        done(empty.draw()), done(empty.put(1, 1, [1, 0]))
        engine = open_database(server.database.url)
        assert prune(engine, time.time() + 1, dry_run=True).tables == 0
        engine.dispose()
        assert server.database.query("SELECT id FROM logs WHERE deadline IS NOT NULL") == []


def test_a_weekly_concours_is_listed_repeats_and_keeps_a_seasons_table(server):
    week, starts_at = 7 * 86_400, 4_102_444_800
    organiser, _ = open_online(server, plan={"rounds": 1}, starts_at=starts_at, listed=True, weekly=True)
    players = [new_player(server, name) for name in ("Ana", "Bruno", "Chloé")]
    hall = organiser.hall()
    done(organiser.post("/plan", name="Mardi; soir, " + "🂡" * 25, plan=hall["plan"]))
    lines = organiser.read("/calendar").content.split(b"\r\n")
    unfolded = b"\n".join(lines).replace(b"\n ", b"").decode().splitlines()
    assert {"DTSTART:21000101T000000Z", r"SUMMARY:Mardi\; soir\, " + "🂡" * 25} < set(unfolded)
    assert max(map(len, lines)) <= 75

    def listed():
        return {line["id"]: line["starts_at"] for line in done(server.http.get("/page/listed-concours"))}

    for number, entrants in enumerate((players[:2], players[::2])):
        assert listed() == {organiser.id: starts_at + number * week}
        assert organiser.id not in server.http.get("/page/tables").text
        for player in entrants:
            done(organiser.request("POST", "/teams", {"name": "A", "key": new_key(), "player": player.token}))
        table = done(organiser.draw())["rounds"][0]["tables"][0]
        done(organiser.put(1, 1, [500 * (team == 1) for team in table["teams"]]))
        organiser = replace(organiser, id=organiser.hall()["next_week"])
    season = [(line["name"], line["rank"], line["points"], line["won"]) for line in done(organiser.read("/season"))]
    assert sorted(season) == [("Ana", 1, 4, 2), ("Bruno", 2, 1, 0), ("Chloé", 2, 1, 0)]


def test_a_withdrawn_link_goes_from_every_week_that_the_asker_organises(server):
    first, _ = open_online(server, plan={"rounds": 1}, starts_at=4_102_444_800, weekly=True)
    stewards, weeks = [first.link("steward", name=name) for name in ("Bar", "Door")], [first]
    for _ in range(2):
        for name in "AB":
            done(weeks[-1].enter(name))
        done(weeks[-1].draw()), done(weeks[-1].put(1, 1, [500, 0]))
        weeks.append(replace(first, id=weeks[-1].hall()["next_week"]))

    def admitted(steward):
        return [week.holding(steward.token).read("/trail").status_code == 200 for week in weeks]

    done(weeks[1].post("/links/2/withdrawal"))
    done(weeks[1].link("organiser").post("/links/3/withdrawal"))
    assert [*map(admitted, stewards)] == [[False, False, False], [True, False, True]]
    # An imported copy has the same links, but none of the original's weeks.
    copy = replace(first, id=done(server.http.post("/page/concours/files", content=first.read("/file").content))["id"])
    done(copy.post("/links/3/withdrawal"))
    assert admitted(stewards[1]) == [True, False, True]


@pytest.mark.parametrize(
    ("zone", "now", "expected"),
    [
        ("Europe/Paris", "2027-03-23T23:00+01", "2027-03-30T20:30+02"),
        ("Europe/Paris", "2027-04-06T20:45+02", "2027-04-13T20:30+02"),
        ("Europe/Paris", "2027-11-02T20:00+01", "2027-11-02T20:30+01"),
        ("Europe", "2027-03-23T23:00+01", "2027-03-30T20:30+01"),
        ("/nowhere", "2027-03-01T12:00+01", "2027-03-30T20:30+01"),
    ],
)
def test_a_weekly_concours_keeps_its_hour_through_summer_time(zone, now, expected):
    start, now, expected = (datetime.fromisoformat(each).timestamp() for each in ("2027-03-23T20:30+01", now, expected))
    assert next_start(start, zone, now) == expected


def test_a_banned_player_neither_lists_a_concours_nor_enters_a_listed_one(server):
    eve, (organiser, teams) = new_player(server, "Eve"), open_online(server, 1, starts_at=4_000_000_000, listed=True)
    server.database.query(f"UPDATE players SET banned_at = 1 WHERE id = '{eve.id}'")
    own, planned = f"/page/concours/{organiser.id}", {"name": "A", "plan": organiser.hall()["plan"]}
    as_eve = {"Coinche-Page": "1", "Cookie": f"coinche_player_0={eve.token}"}
    answers = [
        ask(server, "POST", "/page/concours", planned, None, eve.token),
        ask(server, "POST", f"{own}/plan", planned, organiser.token, eve.token),
        ask(server, "POST", f"{own}/team/players", {}, teams[1].token, eve.token),
        organiser.request("POST", "/teams", {"name": "Eve", "key": new_key(), "player": eve.token}),
        server.http.post("/page/concours/files", content=organiser.read("/file").content, headers=as_eve),
    ]
    assert {refusal(answer) for answer in answers} == {(403, "banned_in_public")}
    done(ask(server, "POST", f"{own}/plan", {"name": "A", "plan": {"online": {}}}, organiser.token, eve.token))


def test_an_erased_players_name_leaves_the_teams_that_bore_it(server):
    (organiser, _), gone = open_online(server, 1), new_player(server, "Zéphyrine")
    for name, more in (("Bruno", {}), ("Zéphyrine", {"player": gone.token})):
        done(organiser.request("POST", "/teams", {"name": name, "key": new_key(), "alone": True, **more}))
    done(organiser.draw())
    done(organiser.post("/teams/2/name", name="Zéphyrine et Bruno"))
    done(gone.request("DELETE", f"/api/players/{gone.id}"))
    wait_until(lambda: not server.database.query("SELECT * FROM concours_erasures"), every=0.1)
    assert [team["name"] for team in organiser.hall()["teams"]] == ["Team 1", "#2", "#3"]
    assert "phyrine" not in organiser.read("/trail").text
    assert server.database.query("SELECT log_id FROM events WHERE body LIKE '%phyrine%'") == []
    copy = done(server.http.post("/page/concours/files", content=organiser.read("/file").content))
    assert replace(organiser, **copy).view()["teams"] == organiser.view()["teams"]


def test_the_tables_of_a_redrawn_round_count_as_new_tables(tmp_path):
    with ForkedServer(tmp_path, env=limits(new_tables_per_hour=9)) as server:
        (organiser, teams), tables = open_online(server, 4), [[[1], [2]], [[3], [4]]]
        done(organiser.draw())
        assert teams[1].in_round(1, "/take-back").status_code == 403
        done(organiser.in_round(1, "/take-back")), done(organiser.draw())
        done(organiser.in_round(1, "/draw", tables=tables))
        before = organiser.hall()
        for answer in (organiser.in_round(1, "/take-back"), organiser.in_round(1, "/draw", tables=tables[::-1])):
            assert refusal(answer) == (429, "too_many_tables")
        assert organiser.hall() == before
        with_cards, _ = open_concours(server, 4)
        done(with_cards.draw()), done(with_cards.in_round(1, "/take-back"))


def test_each_team_of_an_online_concours_counts_as_a_new_table_however_it_comes(tmp_path):
    with ForkedServer(tmp_path, env=limits(new_tables_per_hour=5)) as server:
        with_cards, _ = open_concours(server, 3)
        online, _ = open_online(server, 3)
        names = ["A", "B", "C"]
        seal = done(online.post("/list/check", names=names))["seal"]
        for answer in (
            online.post("/list", names=names, seal=seal),
            with_cards.post("/plan", name="Club", plan={"online": {}}),
            server.http.post("/page/concours/files", content=online.read("/file").content),
        ):
            assert answer.status_code == 429
        entries = [online.request("POST", "/teams", {"name": name, "key": new_key()}) for name in names]
        assert [entry.status_code for entry in entries] == [200, 200, 429]


def test_a_first_round_waits_for_room_for_all_its_tables(tmp_path):
    with ForkedServer(tmp_path, env=limits(live_tables=2)) as server:
        (organiser, _), (_, people) = open_online(server, 4), server.seat_four()

        def tables():
            return [table["id"] for table in organiser.view()["rounds"][0]["tables"]]

        with people["S"].socket() as live:
            receive(live)
            done(organiser.draw())
            assert tables() == [None, None]
        wait_until(lambda: all(tables()))


def test_a_player_leaves_or_is_taken_out_until_the_first_draw(server):
    organiser, teams = open_online(server, 3)
    ana, bruno, chloe = (new_player(server, name) for name in ("Ana", "Bruno", "Chloé"))

    def post(player, path, team=1):
        return ask(server, "POST", f"/page/concours/{organiser.id}{path}", {}, teams[team].token, player.token)

    def awaited():
        return [done(each.request("GET", "/page/me/places"))["in_concours"] for each in (ana, bruno, chloe)]

    done(post(ana, "/team/players")), done(post(bruno, "/team/players"))
    done(organiser.post("/teams/1/name", name="Ana et Bruno"))
    done(post(ana, "/leave")), done(post(ana, "/leave"))
    assert awaited() == [False, True, False]
    assert not wait_until(lambda: (team := organiser.hall()["teams"][0])["name"] == "#1" and team)["withdrawn"]
    done(post(bruno, "/leave")), done(post(ana, "/team/players", 2)), done(post(chloe, "/team/players", 3))
    removal = f"/teams/3/members/{done(organiser.read('/teams/3/members'))[0]['id']}/removal"
    assert teams[3].post(removal).status_code == 403
    done(organiser.post(removal)), done(organiser.post(removal))
    assert [team["withdrawn"] for team in organiser.hall()["teams"]] == [True, False, False]
    assert awaited() == [True, False, False]
    done(organiser.draw())
    assert refusal(post(ana, "/leave")) == (409, "teams_fixed") and awaited() == [True, False, False]
