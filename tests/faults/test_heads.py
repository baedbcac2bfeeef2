"""What comes before a request's body is bounded too."""

import socket
from contextlib import suppress

import pytest

HEALTH = b"GET /api/health HTTP/1.1\r\nHost: a\r\n"
CHUNKED = b"POST /api/tables HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"


def answers(server, data):
    """Sends the data, and counts the answers of 200 that come before the server hangs up."""
    received = b""
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection, suppress(ConnectionError):
        connection.sendall(data)
        while more := connection.recv(65_536):
            received += more
    return received.count(b"HTTP/1.1 200")


def test_a_large_head_and_a_few_pipelined_requests_are_answered(server):
    request = HEALTH + b"Cookie: " + b"a" * 30_000 + b"\r\n"
    assert answers(server, (request + b"\r\n") * 5 + HEALTH + b"Connection: close\r\n\r\n") == 6


def test_an_offer_to_upgrade_never_loses_a_body_silently(server):
    def post(protocol):
        headers = {"Connection": "Upgrade, close", "Upgrade": protocol}
        return server.http.post("/api/tables", json={"rules": {"target": 500}}, headers=headers)

    assert server.http.get(f"/api/tables/{post('h2c').json()['id']}").json()["rules"]["target"] == 500
    assert "Upgrade header" in post("other").json()["message"]


@pytest.mark.parametrize(
    "data",
    [
        HEALTH + b"Cookie: " + b"a" * 100_000,
        HEALTH + b"A: b\r\n" * 20_000,
        CHUNKED + b"0\r\n" + b"A: b\r\n" * 20_000,
        (HEALTH + b"\r\n") * 200,
    ],
    ids=["one header", "many headers", "trailers", "pipelined"],
)
def test_past_the_bound_it_hangs_up_at_once(server, data):
    assert answers(server, data) == 0
