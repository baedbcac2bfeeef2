"""What people type stays text."""

import pytest

from tests.serving import error_of, new_key, receive

TEXTS = [
    "<img src=x onerror=alert(1)>",
    '"O\'Neil" &amp; \\ {seat} %s',
    "'); DROP TABLE events; --",
    "👩‍👩‍👧 🂡 ♥️",
    "می‌خواهم ۱۰۰ דנה",
    "[[[[[[[[[[[[{{{{",
]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_a_name_and_a_chat_line_come_back_as_typed(server, text):
    host = server.open_table()
    south = host.join("S", text)
    answer = south.page("/chat", {"text": text})
    assert (answer.headers["Content-Type"], answer.headers["X-Content-Type-Options"]) == ("application/json", "nosniff")
    with host.socket() as socket:
        view = receive(socket)
    (line,) = view["page"]["chat"]
    assert view["seats"]["S"]["name"] == line["name"] == line["text"] == view["notices"][0]["name"] == text
    assert host.request("GET", "/record").json()["players"] == {"S": text}


def test_only_spacing_is_tidied(server):
    assert server.open_table().join("S", " Ana\r\n\tMaria ").view()["seats"]["S"]["name"] == "Ana Maria"


@pytest.mark.parametrize(
    "escaped", ["", " ", r"\u200b\u202e", r"\u3164", r"\u2800", r"a\u0000", r"\u001b[2J", r"\ud83c"]
)
def test_blank_text_and_control_characters_are_refused(server, escaped):
    south = server.open_table().join("S")
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {south.token}"}
    body = f'{{"name": "{escaped}", "text": "{escaped}", "key": "{new_key()}"}}'
    for path in (f"/api/tables/{south.id}/seats/E", f"/page/tables/{south.id}/chat"):
        assert error_of(server.http.post(path, content=body, headers=headers)) == (422, "invalid")


@pytest.mark.parametrize("path", ["/", "/t/anything", "/api/health", "/api/tables/nothing", "/openapi.json"])
def test_every_answer_has_a_strict_policy(server, path):
    headers = server.http.get(path, headers={"Origin": "https://other.example"}).headers
    policy = {name: sources for name, *sources in map(str.split, headers["Content-Security-Policy"].split(";"))}
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == ["'none'"]
    own = {"'self'", "'none'", f"ws://127.0.0.1:{server.port}", f"wss://127.0.0.1:{server.port}"}
    assert policy["script-src"] == ["'self'"] and all(set(sources) <= own for sources in policy.values())
    assert "Access-Control-Allow-Origin" not in headers


def test_the_host_header_cannot_loosen_the_policy(server):
    headers = server.http.get("/api/health", headers={"Host": "a; script-src *"}).headers
    assert "*" not in headers["Content-Security-Policy"]
