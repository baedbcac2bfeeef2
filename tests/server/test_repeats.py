"""The pages' requests are carried out once, however often they are sent, and nobody waits for a host who has gone."""

import pytest

from tests.forking import ForkedServer
from tests.serving import BOTS, Client, error_of, limits, new_key, receive


def twice(server, path, body, token=None):
    """The two answers to one request."""
    headers = {"Coinche-Key": new_key(), **({"Authorization": f"Bearer {token}"} if token else {})}
    answers = [server.http.post(path, json=body, headers=headers) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200], answers[1].text
    return [answer.json() for answer in answers]


@pytest.mark.parametrize("path", ["/page/tables", "/page/lesson"])
def test_a_table_is_opened_once(server, path):
    first, second = twice(server, path, {})
    assert first == second != twice(server, path, {})[0]
    assert Client(server, **first).view()["host"]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/page/tables/{}/swap", {"first": "S", "second": "E"}),
        ("/page/tables/{}/chat", {"text": "Bonsoir"}),
        ("/page/tables/{}/settings", {"clock": 30}),
        ("/page/tables/{}/free", {"seat": "E", "version": 3}),
        ("/api/tables/{}/seats/N", {"bot": "club"}),
    ],
)
def test_a_change_is_made_once(server, route, body):
    host = server.open_table(start="host", bots={"E": "club"}).sit("S")
    twice(server, route.format(host.id), body, host.token)
    assert host.view()["version"] == 4


def test_a_short_key_is_refused(server):
    assert error_of(server.http.post("/page/tables", json={}, headers={"Coinche-Key": "abc"})) == (422, "invalid")


@pytest.mark.parametrize(("sent", "kept"), [(" Chez  Mamie", "Chez Mamie"), ("M" * 41, None), (None, None)])
def test_guests_see_the_name_of_the_rules(server, sent, kept):
    opened = server.http.post("/page/tables", json={"rules": {"target": 500}, "rules_name": sent}).json()
    assert Client(server, opened["id"]).view()["page"]["rules_name"] == kept


def test_a_used_code_can_be_repeated_after_it_has_expired(server):
    old = server.open_table(bots=BOTS).sit("S")
    code = old.page("/transfer").json()["code"]
    assert server.http.post("/page/codes/look", json={"code": code}).json() == {"id": old.id, "seat": "S"}
    body = {"code": code, "key": new_key(), "table": old.id}
    moved = server.http.post("/page/codes", json=body).json()
    server.database.query(f"UPDATE aliases SET expires = 0 WHERE log_id = '{old.id}'")
    assert server.http.post("/page/codes", json=body).json() == moved
    for wrong in ({"key": new_key()}, {"code": "CDF"}):
        assert error_of(server.http.post("/page/codes", json=body | wrong)) == (404, "not_found")


def test_guests_can_start_once_a_host_who_never_sat_has_gone(tmp_path):
    with ForkedServer(tmp_path, env=limits(absence_seconds=1)) as server:
        host = server.open_table(start="host", bots=BOTS)
        with host.socket() as hosting:
            receive(hosting)
            guest = host.join("S")
            # The guest has been silent for the whole absence, while the host's socket has kept the host here.
            view = receive(hosting, lambda view: view["seats"]["S"] and view["seats"]["S"]["away_since"])
            assert view["page"]["host_away_since"] is None
            assert error_of(guest.request("POST", "/start")) == (403, "forbidden")
        guest.view_when(lambda view: view["page"]["host_away_since"])
        with host.socket() as hosting:
            assert receive(hosting)["page"]["host_away_since"] is None
        guest.view_when(lambda _: guest.request("POST", "/start").status_code == 200)
        assert guest.view()["deal"] == 1
