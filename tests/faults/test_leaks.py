"""Every byte sent to each seat, the host and a spectator through a match; and what a token cannot do."""

import json
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import cycle, islice
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from coinche.game.seats import Seat
from tests.browser.laying import CLASSIC_BELOTE, FIVES, HANDS, LITIGE, NAMES, STANDARD, Laid
from tests.browser.scenes import REVIEWED
from tests.faults.leaks import CARD, Detector
from tests.serving import Client, Follower, close_code, error_of, new_key, plain_choice, play, play_again, receive

TABLES = {
    "standard": ({}, "SENW"),
    "two stages, announcements, never shuffled": (
        {"two_stage": True, "announcements": True, "shuffle": "never"},
        "SEN",
    ),
    "optional shuffle, with bots": ({"preset": "federation", "shuffle": "optional"}, "SW"),
    "Belote, never shuffled": ({"preset": "belote", "shuffle": "never", "no_trumps": True, "deals": 2}, "SENW"),
    "Belote, with bots": ({"preset": "belote", "announcements": True, "deals": 1}, "SE"),
}
WAYS = cycle(["POST", "socket", "POST", "socket", "socket"])
"""An odd number, so that each kind of request takes both ways in time."""


@dataclass
class Tapped(Client):
    heard: list = None
    follower: Follower = None

    def act(self, action, version=None):
        """Some actions go by the socket, if there is one. What it is told is gathered at the end."""
        if self.follower is None or next(WAYS) == "POST":
            return super().act(action, version)
        answer = self.follower.act(action, version, f"{new_key()} {action.encode().hex()}")
        return httpx.Response(409 if "code" in answer else 200, json=self.follower.view)

    def quoted(self, text):
        """The cards that a refusal on the socket may repeat. Its key tells what was asked."""
        message = json.loads(text)
        refused = "key" in message and "code" in message
        return CARD.findall(bytes.fromhex(message["key"].split()[1]).decode()) if refused else ()

    def request(self, method, path="", body=None, prefix="api"):
        headers = {"Coinche-Page": "1", **({"Authorization": f"Bearer {self.token}"} if self.token else {})}
        answer = self.server.http.request(method, f"/{prefix}/tables/{self.id}{path}", json=body, headers=headers)
        self.note(answer, CARD.findall(body["action"]) if path == "/actions" else [])
        return answer

    def note(self, answer, quoted=()):
        # An error may repeat the card that the request named. No other answer may.
        text = "\n".join(f"{name}: {value}" for name, value in answer.headers.items()) + "\n\n" + answer.text
        self.heard.append((text, quoted if answer.is_error else ()))


def pry(client, view):
    """Asks every route that tells of a table, and provokes every kind of refusal, without changing the deal."""
    client.request("GET")
    client.request("GET", "/record")
    client.page("/sheet", method="GET")
    client.page("/matches", method="GET")
    client.note(client.server.http.get("/page/tables"))
    client.act("ready" if view["turn"] else "pass", view["version"])
    client.act("AS", 0)
    client.request("POST", "/seats/S", {"name": "Eve", "key": new_key()})
    client.request("POST", "/seats/S", {})
    client.page("/stand-in/S")
    client.page("/chat", {"phrase": "none"})
    client.page("/resume")
    client.page("/hint", {"version": 0})
    client.page("/take-back", {"version": 0, "key": new_key()})
    http, review = client.server.http, f"/page/reviews/{client.id}-1"
    client.note(contents := http.get(review))
    # This is the first deal that is not open, whether it is in play or held back.
    closed = f"{review}/deals/{len(contents.json()['results']) + 1}"
    client.note(http.get(closed))
    for route in ("verdicts", "retry", "share"):
        client.note(refused := http.post(f"{closed}/{route}", json={"seat": "S", "kept": 0}))
        assert refused.status_code == 404
    held_back = view["rules"]["shuffle"] != "always" and not view["winner"]
    assert len(contents.json()["results"]) == max(0, view["deal"] - (view["turn"] is not None) - held_back)


@pytest.fixture(scope="module", params=TABLES)
def match(request, server, size):
    """What each viewer was sent, as (viewer's seat, token, text, a view of that moment, cards quoted)."""
    rules, seats = TABLES[request.param]
    bots = {seat: "beginner" for seat in "SENW" if seat not in seats}
    # Where the pack may go unshuffled, the first deal opens only after the second, so the match must outlast that.
    target = size(550 if "shuffle" in rules else 300, 1000)
    host = server.open_table(rules={**rules, "target": target}, start="host", bots=bots)
    tokens = {seat: host.join(seat).token for seat in seats}
    viewers = [(seat, Tapped(server, host.id, token, [])) for seat, token in [*tokens.items(), (None, None)]]
    viewers.append((None, Tapped(server, host.id, host.token, [])))
    people, sent, steps = dict(viewers[: len(seats)]), [], iter(range(10_000))
    host.page("/settings", {"listed": True})
    clients = [client for _, client in viewers]
    in_turn = cycle(clients)

    def priers(step, view):
        """All pry at the first call and after the first two deals. Otherwise they take turns, except in a soak."""
        deal_ended = view["turn"] is None and view["seat"] == "S"
        # Here a take stands, and the stock must stay hidden until it is settled.
        taken = view["turned"] and view["phase"] == "auction" and view["contract"]
        if step == 0 or (deal_ended and view["deal"] <= 2):
            return clients
        return [*islice(in_turn, size(1, len(clients)))] if deal_ended or taken or step % 13 == 0 else []

    def collect(moment):
        for seat, client in viewers:
            for text, quoted in client.heard:
                body = json.loads(text.rpartition("\n\n")[2])
                is_view = isinstance(body, dict) and "hand" in body
                sent.append((seat, client.token, text, body if is_view else moment, quoted))
            client.heard.clear()

    def choose(view):
        # The table is waiting for this person, so everything asked now is answered from the same version.
        if prying := priers(next(steps), view):
            for client in prying:
                pry(client, view)
            for card in ("7S", "JH", "AD", "10C", "KH/silent"):
                if card not in view["legal"]:
                    assert people[view["seat"]].act(card, view["version"]).status_code == 409
        collect(view)
        if view["turned"] and view["deal"] == 1 and "pass" in view["legal"]:
            return "pass"
        return "keep" if "keep" in view["legal"] else plain_choice(view)

    with ExitStack() as stack:
        sockets = [stack.enter_context(client.socket()) for client in clients]
        pushes = [[socket.recv(20)] for socket in sockets]
        for number, client in enumerate(clients):
            client.follower = stack.enter_context(client.follow(for_page=number % 2 == 0))
        host.request("POST", "/start")
        end = play(people, lambda view: view["winner"], choose)
        for client in clients:
            pry(client, end)
        collect(end)
        for (seat, client), socket, texts in zip(viewers, sockets, pushes, strict=True):
            while not json.loads(texts[-1])["winner"]:
                texts.append(socket.recv(20))
            sent += [(seat, client.token, text, json.loads(text), ()) for text in texts]
            assert client.follower.view_at(end["version"]) == json.loads(texts[-1])
            sent += [(seat, client.token, *each, client.quoted(each[0])) for each in client.follower.heard]
    record = host.request("GET", "/record").json()
    return SimpleNamespace(sent=sent, record=record, detector=Detector(record, [host.token, *tokens.values()]))


def test_nothing_hidden_is_sent_and_the_detector_would_notice(match):
    leaks = match.detector.leaks
    assert len(match.sent) > 200
    assert {"changed", "key"} <= {name for *_, text, _, _ in match.sent if text[0] == "{" for name in json.loads(text)}
    assert [(message[0], found, message[2]) for message in match.sent if (found := leaks(*message))] == []

    seat, token, text, moment, _ = next(
        m for m in match.sent if m[0] == "S" and (m[3]["deal"], m[3]["seat"], m[3]["phase"]) == (1, "S", "auction")
    )
    assert len(leaks("E", token, text, moment)) == len(moment["hand"]) > 0
    first = match.record["deals"][0]
    planted = [first["hands"]["E"].split()[0], first["proof"]["secret"], match.detector.tokens[0]]
    planted += first["hands"]["S"].split()[6:] if match.record["rules"]["two_stage"] else []
    planted += first.get("stock", "").split()[1:]
    for hidden in planted:
        assert leaks(seat, token, json.dumps({"message": f"Oops: {hidden}."}), moment) == [hidden]
    after_one = next(m[3] for m in match.sent if m[3]["deal"] == 1 and m[3]["turn"] is None)
    early = json.dumps({**match.record, "deals": [first]})
    held_back = match.record["rules"]["shuffle"] != "always" and not after_one["winner"]
    assert bool(leaks(None, None, early, after_one)) == held_back


@pytest.mark.parametrize(
    ("actions", "cards", "rules"),
    [(REVIEWED, HANDS, STANDARD), (LITIGE, FIVES, CLASSIC_BELOTE)],
    ids=["Coinche", "Belote"],
)
def test_a_shared_deal_tells_neither_its_hands_nor_its_table(server, actions, cards, rules):
    table = Laid(server, actions, cards, rules)
    share = f"/page/reviews/{table.id}-1/deals/1/share"
    name, again = (server.http.post(share, json={"seat": "E"}).json()["id"] for _ in range(2))
    assert name != again
    before = [server.http.get(path) for path in (f"/deal/{name}", f"/page/shares/{name}", f"/page/reviews/{name}")]
    assert [answer.status_code for answer in before] == [200, 200, 404]
    assert set(before[1].json()) == {"seat", "rules"} and before[0].text == server.http.get("/").text
    seated = play_again(server, f"/page/shares/{name}/play", "E")
    friend, sent = Tapped(server, seated.id, seated.token, []), []

    def choose(view):
        friend.heard.clear()
        pry(friend, view)
        sent.extend((text, view, quoted) for text, quoted in friend.heard)
        return plain_choice(view)

    with friend.socket() as socket:
        play({"E": friend}, lambda view: view["phase"] == "over", choose)
        while (view := receive(socket))["phase"] != "over":
            assert view["page"]["original"] is None
            sent.append((json.dumps(view), view, ()))
    record = friend.request("GET", "/record").json()
    assert record["deals"][0]["hands"] == {seat: cards[seat] for seat in "SENW"}
    assert view["page"]["original"] == table.spectator.view()["result"]
    detector = Detector(record, [])
    assert len(sent) > 100 and [found for each in sent if (found := detector.leaks("E", None, *each))] == []
    texts = [name, json.dumps(view), *(answer.text for answer in before), *(text for text, *_ in sent)]
    traces = [table.id, table.code, *(f'"{player}"' for player in NAMES.values())]
    assert [trace for trace in traces if any(trace in text for text in texts)] == []


def test_a_refusal_does_not_tell_who_holds_a_card(server):
    _, people = server.seat_four()
    view = play(people, lambda view: view["phase"] == "play")
    turn = Seat(view["turn"])
    for asker in (turn, turn.next):
        others = [card for seat in asker.round[1:] for card in people[seat].view()["hand"]]
        assert len({people[asker].act(card, view["version"]).text.replace(card, "") for card in others}) == 1


def test_a_token_acts_for_no_other_seat(server):
    host, people = server.seat_four()
    before = host.view()
    turn, other = Seat(before["turn"]), people[Seat(before["turn"]).partner]
    assert error_of(other.act("pass", seat=turn)) == (409, "illegal")
    assert other.request("GET", f"?seat={turn}").json()["hand"] == other.view()["hand"] != people[turn].view()["hand"]
    assert error_of(other.request("DELETE", f"/seats/{turn}")) == (403, "forbidden")
    assert error_of(other.page(f"/stand-in/{turn}")) == (409, "illegal")
    assert error_of(other.page("/swap", {"first": turn.partner, "second": turn})) == (403, "forbidden")
    for path, body in (("/transfer", None), ("/chat", {"text": "Hi"}), ("/rematch", {"match": 1})):
        assert error_of(host.page(path, body)) == (403, "forbidden")
    assert host.view() == before


def test_a_token_is_nothing_at_another_table(server):
    key, (here, there) = new_key(), (server.open_table() for _ in range(2))
    south, _ = here.join("S", key=key), there.join("S", key=key)
    body = {"action": "pass", "version": 1, "key": key, "match": 1, "text": "Hi", "first": "S", "second": "E"}
    for stranger in (replace(south, id=there.id), replace(here, id=there.id)):
        answers = [stranger.request("GET", path) for path in ("", "/record")] + [stranger.request("DELETE", "/seats/S")]
        answers += [stranger.request("POST", path, body) for path in ("/start", "/seats/E", "/actions")]
        answers += [stranger.page(path, method="GET") for path in ("/matches", "/sheet")]
        private = (
            "/settings",
            "/agreement",
            "/seats/E",
            "/swap",
            "/stand-in/S",
            "/resume",
            "/rematch",
            "/transfer",
            "/chat",
            "/hint",
            "/take-back",
        )
        answers += [stranger.page(path, body) for path in private]
        assert {error_of(answer) for answer in answers} == {(401, "unauthorized")}
        with stranger.socket() as socket:
            assert close_code(socket) == 4401
        with pytest.raises(ConnectionClosed, match="4401"), stranger.follow():
            pass


def test_no_token_key_or_transfer_code_is_in_the_database_or_the_log(server):
    host, name, keys = server.open_table(), new_key(), [new_key() for _ in range(4)]
    people = {seat: host.join(seat, name, key=keys[0]) for seat in "SENW"}
    mover = people[host.view()["turn"]]
    with mover.follow() as follower:
        assert "version" in follower.act("pass", key=keys[3])
    assert people[follower.view["turn"]].act("pass", key=keys[1]).status_code == 200
    code = mover.page("/transfer").json()["code"]
    moved = server.http.post("/page/codes", json={"code": code, "key": keys[2]}).json()["token"]
    stored = server.database.contents() + server.log.read_bytes()
    assert name.encode() in stored
    private = [host.token, *(person.token for person in people.values()), moved, code, *keys]
    assert [text for text in private if text.encode() in stored] == []
