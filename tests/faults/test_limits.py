"""Each limit refuses at the value that the operator sets, and the defaults leave room for a club."""

import json
import socket
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import httpx
import pytest
from websockets.frames import Frame, Opcode

from tests.browser.laying import HANDS, Laid
from tests.serving import close_code, coach_says, error_of, free_port, limits, new_key, receive, wait_until

JSON = {"Content-Type": "application/json"}
ADDRESSES = (f"192.0.2.{n}" for n in count(1))


@pytest.fixture(scope="module")
def strict_server(new_server):
    values = limits(
        body_bytes=500,
        body_seconds=2,
        record_bytes=2000,
        record_deals=2,
        record_deal_actions=5,
        uploads_and_shares_per_hour=4,
        hints_per_minute=1,
        reviews_per_minute=1,
        json_depth=3,
        name_characters=10,
        chat_characters=12,
        chat_lines_per_minute=2,
        seat_changes_per_minute=4,
        wrong_codes_per_hour=2,
        new_tables_per_hour=2,
        sockets_per_address=2,
        sockets=3,
        socket_hello_seconds=2,
        socket_message_bytes=100,
        connections_per_address=2,
        connections=8,
    )
    with new_server(env=values) as server:
        yield server


@pytest.fixture
def strict(strict_server):
    """Each test comes from an address of its own, as a proxy would report it."""
    strict_server.http.headers["X-Forwarded-For"] = next(ADDRESSES)
    return strict_server


@pytest.fixture(scope="module")
def impatient(new_server):
    values = limits(connection_seconds=3, ping_seconds=1, absence_seconds=1, idle_seconds=1, unread_bytes=10**9)
    values |= limits(chat_lines_per_minute=10**6)
    with new_server("--metrics-port", str(port := free_port()), env=values) as server:
        server.metrics_url = f"http://127.0.0.1:{port}"
        # Each request gets a new connection, since this server may be closing an old one just as it is reused.
        server.http.headers["Connection"] = "close"
        yield server


@contextmanager
def raw(server, data=b"", source="127.0.0.1"):
    """A TCP connection with a small receive buffer, so that what it does not read soon piles up at the server."""
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        connection.settimeout(20)
        connection.bind((source, 0))
        connection.connect(("127.0.0.1", server.port))
        connection.sendall(data)
        yield connection


@contextmanager
def deaf_socket(client):
    """A WebSocket that sends its token and then never reads."""
    head = f"GET /api/tables/{client.id}/live HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    head += f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    with raw(client.server, head.encode()) as connection:
        assert b"101" in connection.recv(1000)
        connection.sendall(Frame(Opcode.TEXT, json.dumps({"token": client.token}).encode()).serialize(mask=True))
        assert connection.recv(1)
        yield connection


def is_held(server, connection):
    """Whether the server's process still has this connection open, as Linux lists it."""
    ends = [f":{server.port:04X}", f":{connection.getsockname()[1]:04X}"]
    with open("/proc/net/tcp") as listing:  # noqa: PTH123
        return any([row[1][-5:], row[2][-5:]] == ends and row[9] != "0" for row in map(str.split, listing))


def post_head(length):
    return f"POST /api/tables HTTP/1.1\r\nHost: a\r\nContent-Length: {length}\r\n\r\n".encode()


def too_many(answer):
    return error_of(answer) == (429, "too_many") and int(answer.headers["Retry-After"]) > 0


def test_a_body(strict):
    assert strict.http.post("/api/tables", content=b"{}".ljust(500), headers=JSON).status_code == 200
    for content in (b"{}".ljust(501), iter([b" " * 300] * 2)):
        assert error_of(strict.http.post("/api/tables", content=content, headers=JSON)) == (413, "too_large")
    with raw(strict, post_head(10**12)) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    with raw(strict, post_head(2) + b"{") as connection:
        assert connection.recv(12) == b"HTTP/1.1 422"


def passed_out(deals=1, actions=4):
    """A record whose deals nobody bids in."""
    order = "WSEN" * 3
    return {
        "format": 1,
        "deals": [
            {"dealer": order[n], "hands": HANDS, "actions": [f"{seat}:pass" for seat in order[n + 1 :][:actions]]}
            for n in range(deals)
        ],
    }


def test_uploads_and_shares(strict):
    def upload(record, size=0):
        return strict.http.post("/page/records", content=json.dumps(record).ljust(size), headers=JSON)

    source = upload(passed_out(2), 2000).json()["source"]
    assert error_of(upload(passed_out(2), 2001)) == (413, "too_large")
    assert "at most 2 deals" in upload(passed_out(3)).json()["message"]
    assert "at most 5 actions" in upload(passed_out(actions=6)).json()["message"]
    share = f"/page/reviews/{source}/deals/1/share"
    name = strict.http.post(share, json={"seat": "S"}).json()["id"]
    assert too_many(strict.http.post(share, json={"seat": "S"})) and too_many(upload(passed_out()))
    again = [f"/page/shares/{name}/play", f"/page/reviews/{source}/deals/1/retry"]
    assert [strict.http.post(path, json={"seat": "S", "kept": 0}).status_code for path in again * 2] == [
        200,
        200,
        429,
        429,
    ]


def test_reviews_advice_and_hints(strict):
    deals = f"/page/reviews/{strict.http.post('/page/records', json=passed_out(2)).json()['source']}/deals"
    # A review counts from when it begins, and on a busy machine it may take longer than the limit's minute.
    wait_until(lambda: strict.http.post(f"{deals}/1/verdicts").json()["state"] != "warming", 240, every=0.1)
    assert too_many(strict.http.post(f"{deals}/2/verdicts"))
    assert too_many(strict.http.post("/page/advice", json={"hand": HANDS["S"]}))
    coach_says(lambda: strict.http.post(f"{deals}/1/verdicts"))
    assert strict.http.post(f"{deals}/1/verdicts").json()["state"] == "done"
    south = Laid(strict, hints=True)["S"]
    seen = {"version": south.view()["version"]}
    assert south.page("/hint", seen).status_code == 200 and too_many(south.page("/hint", seen))


def test_nesting(strict, server):
    assert strict.http.post("/api/tables", json={"a": [[]]}).status_code == 200
    assert "nested more than 3 deep" in strict.http.post("/api/tables", json={"a": [[[]]]}).json()["message"]
    for content in (b"[" * 60_000, ('["\\"",' + "[" * 30_000).encode("utf-16")):
        assert error_of(server.http.post("/api/tables", content=content, headers=JSON)) == (422, "invalid")


def test_names_and_chat(strict):
    host = strict.open_table()
    assert "at most 10" in host.request("POST", "/seats/S", {"name": "é" * 11, "key": new_key()}).json()["message"]
    south, east = host.join("S", "é" * 10), host.join("E")
    assert "at most 12" in south.page("/chat", {"text": "é" * 13}).json()["message"]
    assert [south.page("/chat", {"text": "é" * 12}).status_code for _ in range(2)] == [200, 200]
    assert too_many(south.page("/chat", {"phrase": "hello"}))
    assert east.page("/chat", {"phrase": "hello"}).status_code == 200


def test_changes_of_seats(strict):
    host, _ = strict.seat_four()
    assert too_many(host.request("DELETE", "/seats/S"))
    assert strict.open_table().join("S").token


def test_new_tables(strict):
    assert [strict.http.post("/api/tables").status_code for _ in range(2)] == [200, 200]
    assert too_many(strict.http.post("/api/tables"))
    assert strict.http.post("/api/tables", headers={"X-Forwarded-For": next(ADDRESSES)}).status_code == 200


def test_only_a_proxy_is_believed_about_the_address(strict):
    transport = httpx.HTTPTransport(local_address="127.0.0.3")
    with httpx.Client(base_url=strict.url, transport=transport, trust_env=False, timeout=20) as http:
        answers = [http.post("/api/tables", headers={"X-Forwarded-For": next(ADDRESSES)}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]


def test_only_wrong_codes_count(strict):
    right = strict.open_table().view()["page"]["code"]
    codes = [right] * 3 + ["AAAAAA", "AAAAAAAAA", "AAAAAA", right]
    answers = [strict.http.post("/page/codes", json={"code": code, "key": new_key()}) for code in codes]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 404, 404, 429, 429]


def test_sockets(strict):
    host = strict.open_table()
    one, other = ({"additional_headers": {"X-Forwarded-For": next(ADDRESSES)}} for _ in range(2))
    with ExitStack() as stack:
        for _ in range(2):
            receive(stack.enter_context(host.socket(**one)))
        assert close_code(stack.enter_context(strict.connect(host.id, **one))) == 4429
        receive(stack.enter_context(host.socket(**other)))
        assert close_code(stack.enter_context(strict.connect(host.id, **other))) == 4503

    def says(message):
        with strict.connect(host.id, **one) as live, suppress(ConnectionError):
            if message:
                live.send(message)
            return close_code(live)

    wait_until(lambda: says(None) == 4422)
    assert says(" " * 101) == 1009


def test_connections(strict):
    request = b"GET /api/health HTTP/1.1\r\nHost: a\r\n\r\n"

    def status(stack, source):
        return int(stack.enter_context(raw(strict, request, source)).recv(12)[-3:])

    with ExitStack() as stack:
        assert [status(stack, "127.0.0.2") for _ in range(3)] == [200, 200, 429]
        assert [status(stack, "127.0.0.1") for _ in range(7)][::6] == [200, 503]
    with ExitStack() as stack:
        wait_until(lambda: status(stack, "127.0.0.2") == 200)


def test_a_request_that_never_ends_or_is_never_read_is_dropped(impatient):
    starts = [b"", b"GET /api/hea", post_head(10**12), b"GET /openapi.json HTTP/1.1\r\nHost: a\r\n\r\n" * 1000]
    with ExitStack() as stack:
        connections = [stack.enter_context(raw(impatient, start)) for start in starts]
        wait_until(lambda: is_held(impatient, connections[-1]))

        def dribble():
            for connection in connections[1:3]:
                with suppress(OSError):
                    connection.send(b"l")
            return not any(is_held(impatient, connection) for connection in connections)

        wait_until(dribble, 60)


def fill(client, lines):
    for _ in range(lines):
        assert client.page("/chat", {"text": "🂡" * 300}).status_code == 200


def test_a_socket_that_answers_no_ping_is_dropped_with_its_backlog_and_its_person_is_away(impatient):
    host = impatient.open_table()
    south, east = host.join("S"), host.join("E")
    fill(east, 20)
    with deaf_socket(south) as connection:
        fill(east, 12)
        wait_until(lambda: not is_held(impatient, connection))
        host.view_when(lambda view: view["seats"]["S"]["away_since"])


def test_a_socket_that_never_reads_is_dropped_and_holds_up_nobody(new_server):
    with new_server(env=limits(chat_lines_per_minute=10**6, ping_seconds=1000, unread_bytes=50_000)) as server:
        south = server.open_table().join("S")
        with deaf_socket(south) as connection, south.socket() as reading:
            assert is_held(server, connection)
            fill(south, 25)
            wait_until(lambda: not is_held(server, connection))
            assert receive(reading, lambda view: view["version"] == south.view()["version"])

        def memory():
            with open(f"/proc/{server.process.pid}/status") as status:  # noqa: PTH123
                return int(next(line for line in status if line.startswith("VmRSS")).split()[1])

        # A message that never ends must not take memory either. A list of these fragments would need 4,700 KB.
        with deaf_socket(server.open_table()) as connection:
            fragments = Frame(Opcode.CONT, b"", fin=False).serialize(mask=True) * 1000
            connection.sendall(Frame(Opcode.TEXT, b"", fin=False).serialize(mask=True))
            before, ping = memory(), Frame(Opcode.PING, b"done").serialize(mask=True)
            for _ in range(600):
                connection.sendall(fragments + ping)
                while not connection.recv(4096).endswith(b"done"):
                    pass
            assert memory() - before < 2500


def test_an_idle_table_leaves_memory_and_comes_back_from_the_database(impatient):
    host = impatient.open_table()
    south = host.join("S", "Ana")
    # The name is changed in the database alone, so it shows only once the table has been loaded again.
    with south.socket() as live:
        receive(live)
        impatient.database.query(f"UPDATE events SET body = replace(body, 'Ana', 'Eva') WHERE log_id = '{host.id}'")
        assert host.view()["seats"]["S"]["name"] == "Ana"
    # Asking for the table would keep it in memory, so the metrics are watched instead.
    with httpx.Client(base_url=impatient.metrics_url, trust_env=False, timeout=20) as metrics:
        wait_until(lambda: "coinche_tables_in_memory 0.0" in metrics.get("/metrics").text, 60, every=0.1)
    assert host.view()["seats"]["S"]["name"] == "Eva"
    assert south.view()["seat"] == "S"


def test_the_defaults_leave_room_for_a_club_of_100_behind_one_address(server):
    address, request = "127.0.0.100", b"GET /api/health HTTP/1.1\r\nHost: a\r\n\r\n"
    forwarded = {"X-Forwarded-For": address}
    with ExitStack() as stack:
        server.http.headers.update(forwarded)
        stack.callback(server.http.headers.pop, "X-Forwarded-For")
        hosts = [server.open_table() for _ in range(100)]
        for host in hosts[:25]:
            code = host.view()["page"]["code"]
            for seat in "SENW":
                for typed, status in (("AAAAAA", 404), ("AAAAAA", 404), (code, 200)):
                    assert server.http.post("/page/codes", json={"code": typed, "key": new_key()}).status_code == status
                person = host.join(seat)
                assert person.page("/chat", {"phrase": "hello"}).status_code == 200
                for _ in ("phone", "laptop"):
                    assert receive(stack.enter_context(person.socket(additional_headers=forwarded)))["seat"] == seat
        # A browser keeps up to six connections.
        for _ in range(600):
            assert stack.enter_context(raw(server, request, address)).recv(12) == b"HTTP/1.1 200"
