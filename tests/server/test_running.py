"""What an operator sees: capacity, metrics, the log, and a stop."""

import logging
import socket

import httpx
from starlette.routing import Mount, Route, WebSocketRoute

from coinche.server.app import create_app
from coinche.server.runtime.limits import Limits
from coinche.server.runtime.logs import Discreet
from coinche.store.store import Store
from tests.cli.test_serve import refusal
from tests.forking import ForkedServer
from tests.serving import Server, close_code, error_of, limits, receive, wait_until


def test_past_its_capacity_it_refuses_new_tables_and_keeps_the_live_ones(tmp_path):
    with ForkedServer(tmp_path, env=limits(live_tables=1)) as server:
        host, people = server.seat_four()
        with people["S"].socket() as live:
            receive(live)
            refused = server.http.post("/api/tables")
            assert error_of(refused) == (503, "unavailable") and "all the tables" in refused.text
            assert people[host.view()["turn"]].act("80H").status_code == 200
            assert receive(live)["contract"]
        wait_until(lambda: server.http.post("/api/tables").status_code == 200)


def test_no_route_is_left_to_be_built_while_tables_are_in_play(tmp_path):
    app = create_app(Store(f"sqlite:///{tmp_path}/coinche.db"), Limits(), None)
    assert [route for route in app.routes if not isinstance(route, Route | WebSocketRoute | Mount)] == []


def test_metrics_are_on_their_own_port_and_name_no_table(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
        assert "another --metrics-port" in refusal(tmp_path, "serve", "--metrics-port", str(port))
    with ForkedServer(tmp_path, "--metrics-port", str(port)) as server:
        host, people = server.seat_four()
        with people["S"].socket() as live:
            receive(live)
            people[host.view()["turn"]].act("80H")
            assert server.http.get("/metrics").status_code == 404
            lines = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text.splitlines()
    assert {"coinche_sockets 1.0", "coinche_tables_live 1.0"} <= set(lines)
    assert 'coinche_request_seconds_count{route="act",status="200"} 1.0' in lines
    assert not [line for line in lines if host.id in line]


def test_an_error_is_logged_by_its_place_and_kind_and_not_what_it_quotes():
    hand = " ".join(["JH", "9H"])
    try:
        try:
            raise KeyError(hand)
        except KeyError as error:
            raise ExceptionGroup(hand, [ValueError(f"one\n{hand}")]) from error
    except ExceptionGroup as error:
        record = logging.makeLogRecord({"msg": "It failed", "exc_info": (type(error), error, error.__traceback__)})
    text = Discreet().format(record)
    assert all(word in text for word in ("It failed", "KeyError", "ValueError", "test_running.py"))
    assert hand not in text


def test_a_stop_tells_each_socket_to_reconnect(tmp_path):
    with Server(tmp_path) as server, server.open_table().socket() as live:
        receive(live)
        server.stop()
        assert close_code(live) == 1012
    assert [path.name for path in tmp_path.glob("coinche.db*")] == ["coinche.db"]
    assert server.log.read_text() == ""
