"""The score sheet of each table."""

from tests.concours.hall import done, open_concours, refusal
from tests.scoring import Scorer, took
from tests.serving import at_once


def seated(organiser, teams):
    return [
        [teams[team] for side in table["sides"] for team in side] for table in organiser.hall()["rounds"][0]["tables"]
    ]


def sheet_of(team, table=1):
    return Scorer(team.server, done(team.in_round(1, f"/tables/{table}/sheet")), team.token)


def test_a_table_has_one_sheet_on_which_only_its_teams_write(server):
    organiser, teams = open_concours(server, teams=4, rules={"preset": "belote", "deals": 10})
    done(organiser.draw())
    (north, east), (stranger, _) = seated(organiser, teams)
    assert done(stranger.read("/rounds/1/tables/1/sheet")) is None
    ours, theirs = at_once([lambda: sheet_of(north), lambda: sheet_of(east)])
    assert ours.id == theirs.id != sheet_of(stranger, 2).id
    ours.add(took("NS", "take", 100))
    view = theirs.add(took("EW", "take", 90))
    assert view == done(stranger.read("/rounds/1/tables/1/sheet")) and view["rules"] == organiser.hall()["rules"]
    assert view["names"] == {
        side: done(team.read("/team"))["team"]["name"] for side, team in (("NS", north), ("EW", east))
    }
    assert refusal(stranger.in_round(1, "/tables/1/sheet")) == (403, "own_table_only")
    assert refusal(Scorer(server, ours.id, stranger.token).write({})) == (401, "not_a_writer")
    assert server.http.post(f"/page/sheets/{ours.id}/heading", json={}).status_code == 401
    assert {refusal(ours.post(route, {})) for route in ("rules", "rematch", "link")} == {(409, "sheet_of_concours")}
    done(organiser.post(f"/links/{done(north.read('/links'))[0]['id']}/withdrawal"))
    assert refusal(ours.write({})) == (401, "bad_link") and theirs.write({}).status_code == 200


def test_a_sheet_follows_its_teams_through_an_altered_draw_and_new_rules(server):
    organiser, teams = open_concours(server, teams=6)
    done(organiser.draw())
    (kept, _), (moved, _), _ = seated(organiser, teams)
    before, old = sheet_of(kept), sheet_of(moved, 2)
    first, (a, b), (c, d) = (table["sides"] for table in organiser.hall()["rounds"][0]["tables"])
    done(organiser.in_round(1, "/draw", tables=[[a, c], first, [b, d]]))
    done(organiser.post("/plan", name="Fête", rules={"deals": 16}))
    assert sheet_of(kept, 2).id == before.id and sheet_of(moved, 1).id != old.id
    assert before.sheet()["rules"]["deals"] == 16


def test_a_page_that_asks_for_its_sheet_as_the_draw_is_taken_back_is_told_of_none(server):
    organiser, teams = open_concours(server, teams=2)
    done(organiser.draw())
    done(organiser.in_round(1, "/take-back"))
    assert done(teams[1].read("/rounds/1/tables/1/sheet")) is None


def test_a_melee_names_its_four_players(server):
    organiser, teams = open_concours(server, teams=4, prefix="page", plan={"melee": True})
    done(organiser.draw())
    names, (ours, _) = sheet_of(teams[1]).sheet()["names"], organiser.hall()["rounds"][0]["tables"][0]["sides"]
    assert {names["N"], names["S"]} == {f"Team {team}" for team in ours} and len(set(names.values())) == 4
