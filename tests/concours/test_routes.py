"""A concours through its routes, as a program and as the pages use them."""

import time

from tests.concours.hall import Holder, done, enter_bots, open_concours, refusal
from tests.forking import ForkedServer
from tests.serving import at_once, limits, new_key

BELOTE = {"preset": "belote", "deals": 12}


def test_nine_teams_from_entry_to_podium(server):
    organiser, teams = open_concours(server, 9, rounds=3, bye=1000)
    anyone, points = organiser.holding(None), dict.fromkeys(teams, 0)
    for number in (1, 2, 3):
        key = new_key()
        drawn = done(organiser.draw(key))["rounds"][-1]
        points[drawn["bye"]] += 1000
        for place, table in enumerate(drawn["tables"], 1):
            assert (table["scores"], table["id"], anyone.view()["over"]) == (None, None, False)
            assert refusal(organiser.draw()) == (409, "results_missing")
            done(organiser.put(number, place, [1, 2]))
            view = done(organiser.put(number, place, [1240, 704]))
            points |= {team: points[team] + score for team, score in zip(table["teams"], (1240, 704), strict=True)}
        assert done(organiser.draw(key)) == done(organiser.put(number, 4, [1240, 704])) == view == anyone.view()
    assert view["over"] and len(view["rounds"]) == 3
    assert {placing["team"]: placing["points"] for placing in view["standings"]} == points
    assert refusal(organiser.draw()) == refusal(organiser.enter("Late")) == (409, "concours_over")


def test_entries(server):
    organiser, _ = open_concours(server)
    anyone, key = organiser.holding(None), new_key()
    first = done(anyone.enter(" Les  Léon ", key))
    assert refusal(anyone.enter("Others", key)) == (422, "key_reused")
    assert refusal(organiser.draw()) == (409, "too_few_teams")
    for name in ("les leon", "LES LÉON", "<b>=1+1"):
        done(anyone.enter(name))
    done(organiser.post("/teams/3/name", name="Les Léon"))
    done(organiser.post("/teams/4/withdrawal"))
    assert [team["name"] for team in anyone.view()["teams"]] == ["Les Léon", "les leon (2)", "Les Léon (3)"]
    done(organiser.draw())
    assert refusal(anyone.enter("Late")) == (403, "entries_closed")
    assert done(anyone.enter("Les Léon", key)) == first
    done(organiser.post("/entries", open=True))
    assert done(anyone.enter("Late"))["team"] == 5


def test_what_is_refused(server):
    def opening(prefix="api", **body):
        return refusal(
            server.http.post(f"/{prefix}/concours", json={"name": "A"} | body, headers={"Coinche-Page": "1"})
        )

    assert opening(online=False, duplicate=True) == (422, "real_cards_only")
    assert opening(rounds=0) == opening(pairing="best") == opening(bye=True) == (422, "bad_request")
    assert opening(name=" ") == (422, "blank_name")
    assert opening("page", plan={"melee": True, "finals": 4}) == (422, "melee_format")
    assert opening(rules=None, bye=None, online=False, pace="instant") == (200, None)
    organiser, teams = open_concours(server, 2)
    bots = {"name": "Bots", "key": new_key(), "bot": "club"}
    assert refusal(organiser.request("POST", "/teams", bots)) == (422, "real_cards_only")
    assert refusal(organiser.put(1, 1, [1, 2])) == (404, "no_such_round")
    version = done(organiser.draw())["version"]
    assert {refusal(organiser.put(1, table, [1, 2])) for table in (0, 2, -1)} == {(404, "no_table_in_round")}
    for scores in ([1], [1, 2, 3], ["1", 2], [1.5, 2], [10**30, 1], "NS", None):
        assert refusal(organiser.put(1, 1, scores)) == (422, "bad_request")
    outsiders = {"no_token": organiser.holding(None), "bad_link": organiser.holding("x"), "organiser_only": teams[1]}
    for reason, who in outsiders.items():
        answers = [who.draw(), who.put(1, 1, [1, 2]), who.read("/file"), who.read("/trail")]
        answers += [who.post("/entries", open=True), who.post("/teams/2/withdrawal"), who.post("/plan", name="B")]
        answers += [who.post("/links", key=new_key(), role="organiser"), who.post("/links/2/withdrawal")]
        answers += [who.post(f"/rounds/1/{path}", drawn=version, seconds=1) for path in ("take-back", "clock")]
        assert {refusal(answer)[1] for answer in answers} == {reason}
    assert organiser.view()["version"] == version
    assert server.http.get(f"/api/concours/{'0' * 24}").status_code == 404


def test_one_team_sends_and_the_other_confirms_or_disputes(server):
    organiser, teams = open_concours(server, 5, rules=BELOTE)
    drawn = done(organiser.draw())["rounds"][0]
    (north, east), (second, other) = ([teams[team] for team in table["teams"]] for table in drawn["tables"])
    own, idle = done(east.read("/team")), done(teams[drawn["bye"]].read("/team"))
    assert (own["game"]["table"], own["game"]["side"], len(own["game"]["names"])) == (1, 1, 2)
    assert (idle["bye"], idle["game"], idle["placing"]["rank"]) == (True, None, 1)
    assert done(east.read(f"/team?seen={own['version']}")) is done(east.read(f"?seen={own['version']}")) is None

    def send(team, table, report, **body):
        answer = team.in_round(1, f"/tables/{table}/report", report=report, **body)
        return organiser.hall()["rounds"][0]["tables"][table - 1]["state"] if answer.is_success else refusal(answer)[1]

    assert send(second, 1, [1240, 704]) == "own_table_only"
    assert send(north, 1, [124, 704]) == "sum_too_low"
    assert [send(team, 1, [1240, 704]) for team in (north, north, east, east)] == ["sent", "sent", "in", "in"]
    assert send(east, 1, [704, 1240]) == "result_changed"
    assert send(second, 2, [9000, 0], insist=True) == "sent"
    assert send(other, 2, "disputed") == send(other, 2, [900, 1044]) == "disputed"
    assert [table["scores"] for table in organiser.view()["rounds"][0]["tables"]] == [[1240, 704], None]
    done(organiser.in_round(1, "/tables/2/result", result=[900, 1044]))
    assert done(other.read("/team"))["placing"]["points"] == 1044


def test_the_trail_names_the_round_of_each_draw_and_whose_link_was_withdrawn(server):
    organiser, _ = open_concours(server, 2, rules=BELOTE)
    done(organiser.enter("drawn"))
    done(organiser.draw())
    done(organiser.put(1, 1, [1240, 704]))
    second = done(organiser.draw())["version"]
    done(organiser.in_round(2, "/take-back"))
    done(organiser.draw())
    link = done(organiser.post("/links", key=new_key(), role="steward", name="Bar"))["id"]
    done(organiser.post(f"/links/{link}/withdrawal"))
    for query, rounds in {"": [2, 2, 1], f"?before={second + 1}": [2, 1], f"?before={second}": [1]}.items():
        changes = [line["change"] for line in done(organiser.read(f"/trail{query}"))]
        assert [change["round"] for change in changes if change["kind"] == "drawn"] == rounds
    withdrawal = done(organiser.read("/trail"))[0]["change"]
    assert (withdrawal["role"], withdrawal["name"]) == ("steward", "Bar")


def test_a_steward_corrects_with_a_trail_until_the_link_is_withdrawn(server):
    organiser, teams = open_concours(server, 2, rules=BELOTE)
    steward, key, result = organiser.link("steward", name="Bar"), new_key(), "/tables/1/result"
    done(organiser.draw())
    done(steward.in_round(1, result, key, result=[1240, 704]))
    assert refusal(steward.draw()) == refusal(steward.post("/teams/1/withdrawal")) == (403, "organiser_only")
    second = done(organiser.draw())["rounds"][1]
    assert refusal(organiser.in_round(1, result, result=[704, 1240])) == (409, "result_changed")
    assert refusal(organiser.in_round(1, result, result=None, was=[1240, 704])) == (409, "round_passed")
    done(organiser.in_round(1, result, result=[704, 1240], was=[1240, 704]))
    done(steward.in_round(1, result, key, result=[1240, 704]))
    first, still = organiser.view()["rounds"]
    assert (first["tables"][0]["scores"], still) == ([704, 1240], second)
    trail = [each for each in done(steward.read("/trail")) if each["change"]["kind"] == "scored"]
    assert [(each["role"], each["by"], each["change"]["was"]) for each in trail] == [
        ("organiser", "", [1240, 704]),
        ("steward", "Bar", None),
    ]
    assert "token" not in steward.read("/trail").text
    assert [each["version"] for each in done(steward.read("/trail?before=3"))] == [2, 1]

    assert refusal(organiser.post("/links/1/withdrawal")) == (409, "last_organiser_link")
    heir, found = organiser.link("organiser"), organiser.link("team", team=1)
    for holder in (steward, teams[1], organiser):
        done(heir.post(f"/links/{done(holder.read('/links'))[0]['id']}/withdrawal"))
        assert refusal(holder.put(2, 1, [1, 2])) == (401, "bad_link")
    assert done(found.read("/team"))["team"]["id"] == 1


def test_a_draw_is_altered_or_taken_back_before_play(server):
    organiser, _ = open_concours(server, 5, rules=BELOTE)

    def alter(number, *games, **body):
        return organiser.in_round(number, "/draw", tables=[[[one], [other]] for one, other in games], **body)

    done(organiser.post("/teams/3/table", table=1))
    assert refusal(organiser.post("/teams/4/table", table=1)) == (409, "table_kept")
    old = done(organiser.draw())["version"]
    assert refusal(alter(1, (1, 3), (3, 4))) == (422, "drawn_twice")
    assert refusal(alter(1, (1, 2), (3, 9))) == (404, "no_such_team")
    assert refusal(alter(1, (1, 2))) == (422, "left_out")
    assert refusal(organiser.in_round(1, "/draw", tables=[[[1, 2], [3, 4]]])) == (422, "wrong_sides")
    done(alter(1, (1, 2), (3, 4)))
    assert refusal(organiser.in_round(1, "/tables/1/result", result="NS", drawn=old)) == (409, "draw_changed")
    assert [table["teams"] for table in done(organiser.put(1, 1, [5, 6]))["rounds"][0]["tables"]] == [[3, 4], [1, 2]]
    assert refusal(alter(1, (1, 3), (2, 4))) == refusal(organiser.in_round(1, "/take-back")) == (409, "round_begun")
    done(organiser.post("/teams/2/withdrawal"))
    assert organiser.view()["rounds"][0]["tables"][1]["scores"] == [1200, 0]

    done(organiser.draw())
    done(organiser.enter("Late"))
    assert refusal(alter(2, (1, 2), (3, 5))) == (422, "not_in_round")
    assert refusal(alter(2, (1, 5), (4, 3))) == (409, "together_again")
    assert refusal(alter(2, (1, 3), (4, 6))) == (409, "bye_again")
    done(alter(2, (1, 3), (4, 6), insist=True))
    key, drawn = new_key(), organiser.hall()["rounds"][1]["drawn"]
    done(organiser.post("/rounds/2/take-back", key, drawn=drawn))
    assert len(organiser.view()["rounds"]) == 1
    again = done(organiser.draw())
    done(organiser.post("/rounds/2/take-back", key, drawn=drawn))
    assert organiser.view() == again


def test_a_ready_choice_with_a_clock_and_a_change_of_plan(server):
    choice = done(server.http.get("/page/concours/choices"))["melee"]
    organiser, people = open_concours(server, 6, "page", plan=choice["plan"], rules=choice["length"])
    drawn = done(organiser.draw())["rounds"][0]
    (table,) = drawn["tables"]
    assert sorted(table["teams"] + table["partners"] + drawn["byes"]) == [*people]
    done(organiser.in_round(1, "/clock", seconds=3600))
    assert 3500 < done(people[table["partners"][0]].read("/team"))["game"]["ends_at"] - time.time() <= 3600
    assert refusal(organiser.post("/plan", name="Teams after all")) == (409, "format_fixed")
    assert not done(organiser.put(1, 1, [2, 1]))["over"]
    done(organiser.post("/plan", name="Short", plan=choice["plan"] | {"rounds": 1}))
    assert organiser.view()["over"]


def test_a_large_field_enters_at_once_and_is_drawn_once(server):
    organiser, _ = open_concours(server)
    entries = at_once([lambda: [done(organiser.enter("Same"))["team"] for _ in range(13)]] * 5)
    assert sorted(team for each in entries for team in each) == [*range(1, 66)]
    assert sorted(answer.status_code for answer in at_once([organiser.draw] * 3)) == [200, 409, 409]
    view = organiser.view()
    assert len({team["name"] for team in view["teams"]}) == 65
    assert [len(each["tables"]) for each in view["rounds"]] == [32]


def test_limits(tmp_path):
    values = limits(new_concours_per_hour=1, concours_changes_per_minute=30, concours_bytes=6000)
    with ForkedServer(tmp_path, env=values) as server:
        once = {"json": {"name": "A", "pairing": "all"}, "headers": {"Coinche-Key": new_key()}}
        opened, again = (done(server.http.post("/api/concours", **once)) for _ in range(2))
        assert opened == again and server.http.post("/api/concours", json={"name": "B"}).status_code == 429
        organiser = Holder(server, **opened)
        answers = {refusal(organiser.holding(None).enter("Team")) for _ in range(36)}
        assert answers == {(200, None), (409, "concours_full"), (429, "too_many_concours_changes")}
        done(organiser.draw())


def test_a_file_s_teams_of_bots_count_as_new_tables(tmp_path):
    with ForkedServer(tmp_path, env=limits(new_tables_per_hour=3)) as server:
        organiser, _ = open_concours(server, online=True)
        enter_bots(organiser, "club", "club")
        assert server.http.post("/page/concours/files", content=organiser.read("/file").content).status_code == 429


def test_the_halls_view_is_compressed_for_whoever_takes_that(server):
    organiser, _ = open_concours(server, teams=30)
    packed, plain = (
        server.http.get(f"/page/concours/{organiser.id}", headers={"Accept-Encoding": way})
        for way in ("gzip", "identity")
    )
    assert packed.json() == plain.json() and 4 * packed.num_bytes_downloaded < plain.num_bytes_downloaded
