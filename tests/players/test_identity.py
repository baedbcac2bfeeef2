import httpx
import pytest
from websockets.exceptions import InvalidStatus

from coinche.players.labels import device_label
from tests.forking import ForkedServer
from tests.players.browsing import Browser, abandon
from tests.scoring import Scorer
from tests.serving import Client, error_of, limits, new_key, new_player, play, receive

BOTS = dict.fromkeys("ENW", "beginner")


def test_a_repeated_request_makes_one_player(server):
    key = new_key()
    first, again = (server.http.post("/api/players", json={"name": "Odile", "key": key}).json() for _ in range(2))
    assert first == again and set(first) == {"id", "token"}


def test_a_join_with_an_unknown_player_takes_no_seat(server):
    host = server.open_table()
    answer = host.request("POST", "/seats/S", {"key": new_key(), "player": "nobody"})
    assert error_of(answer) == (401, "unauthorized") and host.view()["seats"]["S"] is None


def test_sitting_down_makes_one_player_though_the_answer_is_lost(server):
    host, browser, keys = server.open_table(), Browser(server), {"key": new_key(), "player_key": new_key()}
    lost = Browser(server).sit(host, "E", **keys)
    assert browser.sit(host, "E", **keys).token == lost.token
    assert browser.get()["name"] == "Odile" and browser.at(host).view()["seat"] == "E"
    assert browser.at(host).token == browser.at(host).token and lost.view()["seat"] == "E"


def test_a_stranger_is_told_calmly_that_they_have_nothing_at_a_table(server):
    host = server.open_table()
    Browser(server).sit(host, "S")
    for stranger in (Browser(server), Browser(server).become()):
        assert stranger.ask(f"/seats/{host.id}") == {"token": None, "host_token": None, "left": None}


def test_a_player_gets_no_second_seat(server):
    host, browser = server.open_table(), Browser(server)
    browser.sit(host, "S")
    assert browser.try_to_sit(host, "N").json()["reason"] == "already_seated"
    browser.take_in(host.join("E"))
    assert browser.at(host).view()["seat"] == "S"
    browser.at(host).page("/leave", {})
    assert browser.at(host).token is None


def test_the_name_and_face_are_the_same_on_the_page_and_at_the_table(server):
    host, browser = server.open_table(), Browser(server).become("Odile")
    browser.ask("/profile", {"face": "owl"})
    browser.sit(host, "S", "  Odile   B. ")
    assert (browser.get()["name"], host.view()["page"]["faces"]) == ("Odile B.", {"S": "owl"})
    assert browser.ask("/profile", {"face": "fox"})["name"] == "Odile B."
    assert host.view()["page"]["faces"] == {"S": "fox"}
    for bad in ({"face": "<b>"}, {"name": " "}, {"name": "x" * 41}):
        assert browser.request("POST", "/page/me/profile", bad).status_code == 422
    assert browser.ask("/profile", {"name": "مریم"})["face"] == "fox" and host.view()["seats"]["S"]["name"] == "مریم"


def test_a_player_takes_in_ended_matches_once_and_only_with_their_tokens(server):
    seat, browser, other = server.open_table(bots=BOTS).sit("S"), Browser(server).become(), Browser(server).become()
    abandon(seat)
    seat.page("/rematch", {"match": 1})
    abandon(seat, 2)
    assert other.take_in(Client(server, seat.id, "guess"), Client(server, "0" * 24, seat.token)) == []
    assert not browser.get()["at_risk"]
    assert browser.take_in(seat) == browser.take_in(seat) == [seat.id] and other.take_in(seat) == []
    assert [match["match"] for match in browser.matches()] == [2, 1] and other.matches() == []
    assert browser.get()["at_risk"] and browser.get("/places")["tables"] == {seat.id: 1e9}


def test_a_lobby_and_a_seat_left_to_a_bot_follow_the_player(server):
    lobby, seat, ticket = server.open_table(), server.open_table(bots=BOTS).sit("S"), new_key()
    seat.page("/leave", {"ticket": ticket})
    browser = Browser(server).become()
    browser.take_in(lobby)
    browser.take_in(seat, ticket=ticket)
    assert [table["id"] for table in browser.get("/places")["unfinished"]] == [seat.id, lobby.id]
    assert browser.at(lobby, "host_token").view()["host"] and browser.ask(f"/seats/{seat.id}")["left"] == "S"
    path, body = f"/page/tables/{seat.id}/reclaim", {"ticket": new_key(), "key": new_key()}
    assert Browser(server).become().request("POST", path, body).status_code == 404
    assert Client(server, seat.id, browser.request("POST", path, body).json()["token"]).view()["seat"] == "S"


def test_a_moved_seat_leaves_one_player_for_the_other(server):
    host, old, new = server.open_table(), Browser(server), Browser(server).become()
    old.sit(host, "S")
    seat = old.at(host)
    moved = new.request("POST", "/page/codes", {"code": seat.page("/transfer").json()["code"], "key": new_key()})
    assert seat.request("GET").status_code == 401 and old.at(host).token is None
    new.take_in(Client(server, host.id, moved.json()["token"]))
    assert new.at(host).view()["seat"] == "S" and old.get("/places")["unfinished"] == []


def test_a_table_is_unfinished_until_its_match_ends_and_again_in_a_rematch(server):
    host, browser = server.open_table(bots=BOTS), Browser(server)
    seat = browser.sit(host, "S")

    def listed():
        places = browser.get("/places")
        return [table["id"] for table in places["unfinished"]], [*places["tables"]]

    assert listed() == ([host.id], [host.id])
    abandon(host)
    assert listed() == ([], [host.id])
    browser.ask(f"/seats/{host.id}/forget")
    assert listed() == ([], []) and len(browser.matches()) == 1
    seat.page("/rematch", {"match": 1})
    assert listed() == ([host.id], [host.id])


def test_a_players_matches_are_paged_and_for_their_eyes_only(server):
    player, host = new_player(server, "Odile"), server.open_table(bots=BOTS, rules={"deals": 1})
    seat, path = host.join("S", player=player.token), f"/api/players/{player.id}"
    ended = play({"S": seat}, lambda view: view["phase"] == "over")
    for match in (1, 2):
        seat.page("/rematch", {"match": match})
        abandon(host, match + 1)
    first = player.request("GET", path, params={"limit": 2}).json()
    rest = player.request("GET", path, params={"limit": 1, "before": first["next"]}).json()
    assert [match["match"] for match in first["matches"]] == [3, 2] and rest["next"] is None
    (oldest,) = rest["matches"]
    assert (
        oldest.items() >= {"table": host.id, "seat": "S", "totals": ended["totals"], "winner": ended["winner"]}.items()
    )
    for answer in (server.http.get(path), new_player(server).request("GET", path)):
        assert set(answer.json()) == {"name", "ratings"} and answer.json()["name"] == "Odile"
    assert server.http.get(path, headers={"Authorization": "Bearer ended"}).status_code == 401
    assert player.request("GET", path, params={"before": "yesterday"}).status_code == 422
    assert {server.http.get(f"/api/players/{name}").status_code for name in ("0" * 24, "%00")} == {404}


def test_another_site_can_do_nothing_with_the_cookie(server):
    host, browser = server.open_table(), Browser(server)
    cookie = browser.try_to_sit(host, "S").headers["set-cookie"]
    assert {"HttpOnly", "SameSite=lax", "Max-Age=34560000"} <= set(cookie.split("; "))
    assert browser.request("GET", "/page/me").headers["set-cookie"] == cookie
    # A form or a script of another site can have the cookie sent, but not our header without asking first.
    foreign = {"Cookie": cookie.partition(";")[0], "Origin": "http://elsewhere.test"}
    assert server.http.get("/page/me", headers=foreign).json() is None
    assert server.http.post(f"/page/me/seats/{host.id}", headers=foreign).json()["token"] is None
    assert server.http.post("/page/me/code", headers=foreign).status_code == 401
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "coinche-page"}
    answer = server.http.options("/page/me/code", headers=foreign | asking)
    assert answer.status_code == 405 and not [name for name in answer.headers if name.startswith("access-control")]
    with pytest.raises(InvalidStatus, match="403"):
        server.connect(host.id, additional_headers=foreign)
    with host.spectator().socket(additional_headers={"Cookie": foreign["Cookie"]}) as socket:
        assert receive(socket)["seat"] is None


def test_two_servers_share_a_host_and_a_full_one_still_lets_people_play(server, tmp_path):
    with ForkedServer(tmp_path, env=limits(new_players_per_hour=1, wrong_codes_per_hour=2)) as other:
        jar = httpx.Cookies()
        here, there = Browser(server, jar).become("Here"), Browser(other, jar).become("There")
        assert (here.get()["name"], there.get()["name"]) == ("Here", "There")
        late = Browser(other)
        assert late.sit(other.open_table(), "S").view()["seat"] == "S" and late.get() is None
        assert [there.use("C" * 10).status_code for _ in range(3)] == [404, 404, 429]


def test_the_database_holds_no_secret(server):
    host, browser, sheet = server.open_table(), Browser(server), Scorer.open(server)
    seat = browser.sit(host, "S", "A name to look for")
    browser.take_in(host, sheets={sheet.id: sheet.token})
    secrets = [*browser.cookies.values(), seat.token, browser.at(host).token, browser.at(host, "host_token").token]
    secrets += [browser.ask("/code")["code"], browser.ask("/recovery", {"key": new_key()})]
    secrets += [sheet.token, browser.ask(f"/sheets/{sheet.id}")]
    stored = server.database.contents()
    assert b"A name to look for" in stored and not [secret for secret in secrets if secret.encode() in stored]


@pytest.mark.parametrize(
    ("agent", "label"),
    [
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Safari/604.1", "iPhone · Safari"),
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/124.0.0.0 Mobile Safari/537.36", "Android · Chrome"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/124.0.0.0 Safari/537.36 Edg/124.0.0.0", "Windows · Edge"),
        ("curl/8.5.0", None),
    ],
)
def test_a_device_is_named_for_its_system_and_browser(agent, label):
    assert device_label(agent) == label
