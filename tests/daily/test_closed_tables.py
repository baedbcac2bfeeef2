"""A table of the day shows nothing to an outsider until the day is over, and its player can change nothing."""

import json
import re
from dataclasses import replace

import pytest

from coinche.server.app import PRIVATE_ROUTERS, PUBLIC_ROUTERS
from tests.daily.attempts import lay_attempt, today
from tests.faults.leaks import CARD, Detector
from tests.faults.test_leaks import Tapped
from tests.serving import Client, close_code, new_key, new_player, plain_choice, play

PAGE = {"Coinche-Page": "1"}
BODY = {"seat": "S", "kept": 0, "version": 0, "key": new_key(), "action": "pass", "match": 1, "game": "coinche"}
ROUTES = [
    (method, route.path)
    for router in (*PUBLIC_ROUTERS, *PRIVATE_ROUTERS)
    for route in router.routes
    for method in route.methods
]


def reason_of(answer):
    return answer.status_code, answer.json().get("reason")


def ask(server, method, path, body=BODY, token=None, cookie=None):
    headers = PAGE | ({"Authorization": f"Bearer {token}"} if token else {})
    headers |= {"Cookie": f"coinche_player_0={cookie}"} if cookie else {}
    return server.http.request(method, path, json=body, headers=headers)


def every_route(server, table_id, player=None):
    """The answer of each route that takes anything in its address, given this table, and of each plain GET."""
    values = {"source": f"{table_id}-1", "number": "1", "seat": "S", "game": "coinche"}
    for method, route in ROUTES:
        if "{" in route or (method == "GET" and route not in ("/page/setup", "/page/conventions")):
            path = re.sub(r"\{(\w+)\}", lambda blank: values.get(blank[1], table_id), route)
            yield route, ask(server, method, path, cookie=player and player.token)


def require_closed(server, table_id, outsider):
    answers = [*every_route(server, table_id, outsider)]
    assert [(route, found) for route, answer in answers if (found := CARD.findall(answer.text))] == []
    at_table = [answer for route, answer in answers if re.match(r"/\w+/(tables/\{|reviews/\{)", route)]
    assert len(at_table) > 25 and {reason_of(answer) for answer in at_table} == {(403, "table_closed")}
    with Client(server, table_id).socket() as socket:
        assert close_code(socket) == 4403


@pytest.mark.parametrize("game", ["coinche", "belote"])
def test_an_outsider_gets_no_card_by_any_route_and_the_player_only_what_their_seat_may_know(server, game):
    ana, bruno = new_player(server), new_player(server)
    table_id = lay_attempt(server.database.url, ana.id, game, played=2)
    lay_attempt(server.database.url, bruno.id, game, played=0)
    south, sent = Tapped(server, table_id, ana.at(table_id).token, []), []
    require_closed(server, table_id, None)

    def choose(view):
        south.heard.clear()
        if len(view["hand"]) in (8, 5, 1):
            south.request("GET", "/record")
            for path in ("/sheet", "/matches"):
                south.page(path, method="GET")
            review = f"/page/reviews/{table_id}-1"
            unplayed = f"{review}/deals/{view['deal'] + (view['turn'] is None)}"
            for path in ("/page/daily", f"/page/daily/{table_id}", review, unplayed):
                south.note(ana.request("GET", path))
            assert ana.request("POST", f"{unplayed}/retry", BODY).status_code == 404
        sent.extend((text, view) for text, _ in south.heard)
        return plain_choice(view)

    with south.socket() as socket:
        play({"S": south}, lambda view: view["phase"] == "over", choose)
        while (view := json.loads(text := socket.recv(20)))["phase"] != "over":
            sent.append((text, view))
    detector = Detector(south.request("GET", "/record").json(), [])
    assert len(sent) > 100 and [found for each in sent if (found := detector.leaks("S", None, *each))] == []
    assert any(detector.leaks("E", None, *each) for each in sent)
    require_closed(server, table_id, bruno)
    found = ask(server, "POST", "/page/codes", {"code": view["page"]["code"], "key": new_key()})
    assert found.json() == {"id": table_id, "token": None, "host_token": None}


def test_a_finisher_may_try_a_deal_again_but_cannot_pass_it_on(server):
    ana, bruno = new_player(server), new_player(server)
    deal = f"/page/reviews/{lay_attempt(server.database.url, ana.id)}-1/deals/1"
    assert CARD.search(ask(server, "GET", deal, cookie=ana.token).text)
    assert reason_of(ask(server, "POST", f"{deal}/share", cookie=ana.token)) == (403, "not_shared_yet")
    again = {"seat": "S", "kept": 30, "level": "beginner", "pace": "instant"}
    host = Client(server, **ana.request("POST", f"{deal}/retry", again).json())
    south = replace(host, **host.request("POST", "/seats/S", {"key": new_key(), "player": ana.token}).json())
    assert south.page("/settings", {"listed": True}).status_code == 200
    assert host.id not in server.http.get("/page/tables").text
    assert south.page("/transfer").status_code == 403
    play({"S": south}, lambda view: view["phase"] == "over")
    require_closed(server, host.id, bruno)
    assert ana.request("POST", f"/page/reviews/{host.id}-1/deals/1/share", BODY).status_code == 403


def test_once_the_day_is_over_its_deals_can_be_watched_reviewed_and_shared(server):
    table_id = lay_attempt(server.database.url, new_player(server).id, day=today() - 2)
    visitor = Client(server, table_id)
    assert visitor.view()["hands"] and len(visitor.request("GET", "/record").json()["deals"]) == 4
    assert ask(server, "POST", f"/page/reviews/{table_id}-1/deals/4/share").status_code == 200


def test_the_player_can_change_nothing_and_gets_no_help(server):
    ana = new_player(server)
    south = ana.at(lay_attempt(server.database.url, ana.id, played=1, but=6))
    before = south.view_when(lambda view: view["turn"] == "S")
    assert not (before["page"]["may_take_back"] or before["page"]["may_abandon_from"] or before["settings"]["hints"])
    body = BODY | {"version": before["version"], "signals": "odd-even", "level": "club", "hints": True}

    def refusal(path, method="POST", prefix="page", body=body):
        return reason_of(ask(server, method, f"/{prefix}/tables/{south.id}/{path}", body, south.token))[1]

    fixed = [refusal(path) for path in ("take-back", "settings", "leave", "free", "abandon", "stand-in/S", "transfer")]
    fixed += [refusal("agreement", body={}), refusal("seats/E", "DELETE", "api")]
    assert set(fixed) == {"table_fixed"}
    assert [refusal("hint"), refusal("rematch"), refusal("seats/E")] == ["no_hints", "no_rematch", "seat_taken"]
    assert refusal("swap", body={"first": "S", "second": "E"}) == "host_only"
    assert south.view() == before


def test_an_erased_player_leaves_no_attempt_and_their_table_stays_closed(server):
    ana = new_player(server)
    tables = [lay_attempt(server.database.url, ana.id, game, played=n) for game, n in (("coinche", 4), ("belote", 1))]
    assert ana.request("DELETE", f"/api/players/{ana.id}").status_code == 200
    assert server.database.query(f"SELECT * FROM daily_attempts WHERE player_id = '{ana.id}'") == []
    assert {Client(server, table_id).request("GET").status_code for table_id in tables} == {403}
