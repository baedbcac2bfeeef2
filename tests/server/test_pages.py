"""The routes that only our own pages use."""

import pytest
import segno

from coinche import Rules
from tests.serving import BOTS, Client, close_code, error_of, new_key, receive


def use_code(server, code, key=None):
    return server.http.post("/page/codes", json={"code": code, "key": key or new_key()})


def test_a_tables_code_leads_to_it_however_it_is_typed(server):
    host = server.open_table()
    code = host.view()["page"]["code"]
    assert use_code(server, f" {code[:3].lower()}-{code[3:]} ").json() == {
        "id": host.id,
        "token": None,
        "host_token": None,
    }
    for mistyped in (code[:-1], code + "C", "", "AEIOUY"):
        assert error_of(use_code(server, mistyped)) == (404, "not_found")


def test_a_seat_moves_to_another_device(server):
    host, key = server.open_table(bots=BOTS), new_key()
    old = host.sit("S")
    hand, code = old.view()["hand"], old.page("/transfer").json()["code"]
    with old.socket() as socket:
        receive(socket)
        moved = use_code(server, code, key).json()
        assert close_code(socket) == 4401
    assert use_code(server, code, key).json() == moved
    assert error_of(use_code(server, code)) == (404, "not_found")
    assert error_of(old.request("GET")) == error_of(host.request("GET")) == (401, "unauthorized")
    assert sorted(Client(server, host.id, moved["token"]).view()["hand"]) == sorted(hand)
    assert Client(server, host.id, moved["host_token"]).view()["host"]


def test_a_token_and_its_socket_follow_a_swap(server):
    host = server.open_table(start="host")
    south = host.join("S")
    with south.socket() as socket:
        receive(socket)
        host.page("/swap", {"first": "S", "second": "W"})
        assert receive(socket)["seat"] == south.view()["seat"] == "W"


def test_a_table_is_listed_when_its_host_says_so(server):
    host = server.open_table().sit("S", "Ana")

    def listed():
        return [
            table["seats"]["S"]["name"] for table in server.http.get("/page/tables").json() if table["id"] == host.id
        ]

    assert listed() == []
    host.page("/settings", {"listed": True})
    assert listed() == ["Ana"]
    assert host.page("/settings", {"listed": False}).json()["settings"]["pace"] == "instant"
    assert listed() == []


def test_a_page_gets_a_reason_that_it_can_translate(server):
    host, people = server.seat_four()
    view = host.view()
    headers = {"Authorization": f"Bearer {people['S' if view['turn'] != 'S' else 'N'].token}", "Coinche-Page": "1"}
    body = {"action": "pass", "version": view["version"], "key": new_key()}
    refusal = server.http.post(f"/api/tables/{host.id}/actions", json=body, headers=headers).json()
    assert (refusal["reason"], refusal["params"]) == ("not_your_turn", {"seat": view["turn"]})


def test_the_setup_describes_every_option(server):
    setup = server.http.get("/page/setup").json()
    assert [option["name"] for option in setup["options"]] == list(Rules().options())
    assert (setup["presets"]["contree"], setup["network_url"]) == (Rules.preset("contree").options(), None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_rules_go_out_and_come_back_as_a_file(server, encoding):
    text = server.http.post("/page/rules/write", json={"preset": "sa-ta"}).text
    assert server.http.post("/page/rules/read", content=text.encode(encoding)).json() == Rules.preset("sa-ta").options()
    assert error_of(server.http.post("/page/rules/read", content=b"targt = 1")) == (422, "invalid")


def test_a_qr_code(server):
    rows = server.http.post("/page/qr", json={"text": server.url}).json()
    assert [bytearray(map(int, row)) for row in rows] == list(segno.make_qr(server.url).matrix)


def test_the_description_holds_the_public_routes_alone(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    assert {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods} == {
        "GET /api/health",
        "POST /api/tables",
        "GET /api/tables/{id}",
        "POST /api/tables/{id}/start",
        "POST /api/tables/{id}/seats/{seat}",
        "DELETE /api/tables/{id}/seats/{seat}",
        "POST /api/tables/{id}/actions",
        "GET /api/tables/{id}/record",
        "POST /api/players",
        "GET /api/players/{id}",
        "DELETE /api/players/{id}",
        "POST /api/concours",
        "GET /api/concours/{id}",
        "POST /api/concours/{id}/teams",
        "POST /api/concours/{id}/rounds",
        "PUT /api/concours/{id}/rounds/{r}/tables/{t}",
    }
