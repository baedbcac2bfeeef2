"""The socket with patches, and actions on it."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from coinche.game.seats import Seat
from coinche.server.runtime.channel import MOST_WAITING
from tests.serving import close_code, must_act, new_key, plain_choice, play


@pytest.fixture
def table(server):
    """The host, then the four people from the first to speak."""
    host, people = server.seat_four()
    return host, *(people[seat] for seat in Seat(host.view()["turn"]).round)


def test_the_whole_view_comes_once_and_then_exactly_what_differs(server):
    host, people = server.seat_four(rules={"target": 1})
    clients = [*people.values(), host.spectator()]
    with ExitStack() as stack:
        followers = [stack.enter_context(client.follow()) for client in clients]
        wholes = [stack.enter_context(client.socket()) for client in clients]
        assert [each.view for each in followers] == [json.loads(each.recv(20)) for each in wholes]
        while not followers[0].view["winner"]:
            before = [each.view for each in followers]
            mover = next(each for each in followers if must_act(each.view))
            mover.send(plain_choice(mover.view), key=(key := new_key()))
            for follower, whole, was in zip(followers, wholes, before, strict=True):
                view = json.loads(whole.recv(20))
                changed = {name: value for name, value in view.items() if value != was[name]}
                assert follower.next("version") == {"version": view["version"], "changed": changed}
            assert mover.next("key") == {"key": key, "version": view["version"]}
        assert [each.view for each in followers] == [client.view() for client in clients]


def test_our_pages_get_a_deals_line_of_the_scoreboard_with_its_last_patch(server):
    host, people = server.seat_four()
    with host.spectator().follow(for_page=True) as follower:
        play(people, lambda view: view["turn"] is None)
        assert [follower.next("line")["line"]] == host.page("/sheet", method="GET").json()
        assert follower.view == host.spectator().view()


def test_a_key_counts_on_both_paths(table):
    _, first, second, *_ = table
    version, key = first.view()["version"], new_key()
    with first.follow() as one, second.follow() as other:
        assert one.act("80H", version, key) == one.act("80H", version, key) == {"key": key, "version": version + 1}
        assert first.act("80H", version, key).json()["version"] == version + 1
        assert second.act("90S", version + 1, key).json()["version"] == version + 2
        assert other.act("90S", version + 1, key) == {"key": key, "version": version + 2}
        assert other.act("pass", version + 1, key)["code"] == "invalid"
        assert [call["action"] for call in one.view_at(version + 2)["calls"]] == ["80H", "90S"]


@pytest.mark.parametrize("for_page", [False, True])
def test_a_refusal_is_the_one_that_the_post_gets_and_the_socket_stays_open(server, table, for_page):
    host, first, second, *_ = table
    version = first.view()["version"]
    good = {"action": "pass", "version": version, "key": new_key()}
    changes = [{"action": action} for action in ("85H", "ready", "", 7, None)]
    changes += [{"version": wrong} for wrong in (0, version + 1, 10**30, -1, "7", 7.5, True, None)]
    changes += [{"key": "short"}, {"entropy": "a space"}, {"entropy": 7}, {"deep": json.loads("[" * 9 + "]" * 9)}]
    tries = [(first, {**good, **change}) for change in changes] + [(first, {"key": good["key"]})]
    tries += [(client, good) for client in (second, host, host.spectator())]
    with ExitStack() as stack:
        followers = {client.token: stack.enter_context(client.follow(for_page)) for client, _ in tries[-4:]}
        for client, body in tries:
            headers = {"Authorization": f"Bearer {client.token}"} if client.token else {}
            headers |= {"Coinche-Page": "1"} if for_page else {}
            posted = server.http.post(f"/api/tables/{host.id}/actions", json=body, headers=headers)
            followers[client.token].socket.send(json.dumps(body))
            status = {"status": posted.status_code} if for_page else {}
            assert posted.is_error
            assert followers[client.token].next("key") == {"key": body["key"], **posted.json(), **status}
        assert followers[first.token].act(**good) == {"key": good["key"], "version": version + 1}
        assert {each.view_at(version + 1)["version"] for each in followers.values()} == {version + 1}


def test_a_message_that_is_no_action_is_refused_with_a_null_key(table):
    with table[1].follow() as follower:
        for message in ("", "hello", "[]", "null", "{}", '{"key": 7}', b"\xff", "[" * 1024, '{"token": null}'):
            follower.socket.send(message)
            answer = follower.next("key")
            assert (answer.pop("key"), answer.pop("code"), [*answer]) == (None, "invalid", ["message"])
        assert follower.act("pass", key="\ud800" * 16)["code"] == "invalid"
        follower.socket.send(iter(json.dumps({"action": "pass", "version": follower.view["version"], "key": "k" * 16})))
        assert "version" in follower.next("key")
        follower.socket.send(" " * 1025)
        assert close_code(follower.socket) == 1009


def test_messages_sent_ahead_are_answered_in_order_up_to_a_limit(table):
    keys = [new_key() for _ in range(MOST_WAITING)]
    with table[2].follow() as follower:
        for key in keys:
            follower.send("pass", key=key)
        assert [follower.next("key")["key"] for _ in keys] == keys
        # They go in one write, so that they arrive before any is answered. Each is an empty text with a mask.
        follower.socket.socket.sendall(b"\x81\x80\0\0\0\0" * (MOST_WAITING + 1))
        assert close_code(follower.socket) == 4429


def test_an_action_is_carried_out_though_its_sender_leaves_at_once(table):
    host, first, *_ = table
    with first.follow() as follower:
        follower.send("80H")
    assert host.view_when(lambda view: view["contract"])["contract"]["bid"] == "80H"


def test_a_socket_closes_before_the_version_in_which_its_token_ends(table):
    host, first, *_ = table
    with first.follow() as follower:
        host.request("DELETE", f"/seats/{follower.view['seat']}")
        with pytest.raises(ConnectionClosed, match="4401"):
            follower.next("changed")


def test_a_quiet_socket_gets_the_version_if_it_asked_for_patches(table):
    host, first, second, *_ = table
    with host.socket() as whole, second.follow() as follower:
        version = json.loads(whole.recv(20))["version"]
        assert follower.read() == {"heartbeat": version}
        first.act("pass")
        assert json.loads(whole.recv(20))["version"] == version + 1
