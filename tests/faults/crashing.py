"""Players who carry on while servers are killed, and the checks that nothing was lost or done twice."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import httpx
from websockets.exceptions import WebSocketException

from coinche.records.record import read_record
from tests.serving import BOTS, must_act, new_key, plain_choice, wait_until


def insist(request):
    """Sends the same request until it is answered, as a client should. Returns the answer's body."""

    def attempt():
        with suppress(httpx.TransportError):
            return (answer := request()).status_code != 503 and [answer]

    (answer,) = wait_until(attempt, 60)
    assert answer.status_code == 200, answer.text
    return answer.json()


def stored_version(database, table_id):
    return database.query(f"SELECT version FROM logs WHERE id = '{table_id}'")[0][0]


def match_rows(database, table_id):
    columns = "number, deals, ns, ew, winner"
    return database.query(f"SELECT {columns} FROM matches WHERE log_id = '{table_id}' ORDER BY number")


def records_of(client):
    """The record of each match at the table, in order."""
    numbers = range(1, insist(partial(client.request, "GET"))["match"] + 1)
    return [insist(partial(client.request, "GET", f"/record?match={number}")) for number in numbers]


def rows_due(records):
    """What `match_rows` should give for a table with these records, worked out by replaying them."""
    matches = [read_record(json.dumps(record).encode()).replay() for record in records]
    return [
        (number, len(match.deals), match.totals["NS"], match.totals["EW"], match.winner)
        for number, match in enumerate(matches, 1)
        if match.winner
    ]


class Players:
    """The people at one table. They ask for a rematch whenever their match ends."""

    def __init__(self, people):
        self.people = people
        self.view = people["S"].view()
        self.acknowledged = []
        self.last_request = None
        self.at_last_card = threading.Event()

    def keep_playing(self, stopping):
        """Plays until the end of the deal in which `stopping` is set."""
        seats, seat = [*self.people], "S"
        while True:
            person = self.people[seat]
            view = self._send(partial(person.request, "GET"))
            if stopping.is_set() and view["turn"] is None:
                return
            if view["winner"]:
                view = self._send(partial(person.page, "/rematch", {"match": view["match"]}))
            elif must_act(view):
                view = self._act(person, view)
            elif view["turn"] and view["turn"] not in seats:
                # Polling without a pause would take the processor from the bots that are being waited for.
                time.sleep(0.01)
            seat = view["turn"] if view["turn"] in seats else seats[(seats.index(seat) + 1) % len(seats)]

    def _act(self, person, view):
        action = plain_choice(view)
        request = partial(person.act, action, view["version"], new_key())
        if view["turn"] and len(view["hand"]) == 1:
            self.at_last_card.set()
        answer = self._send(self._first_way(request))
        self.last_request = request
        self.acknowledged.append(f"{view['seat']}:{action}")
        return answer

    def _first_way(self, request):
        return request

    def _send(self, request):
        view = insist(request)
        assert view["version"] >= self.view["version"], "the table went back on something that it had shown"
        self.view = view
        return view

    def check(self, database):
        """Each acknowledged action is in a record once, and each match has one row if it ended and none if not."""
        records = records_of(self.people["S"])
        moves = [move for record in records for deal in record["deals"] for move in deal["actions"].split()]
        recorded = [move for move in moves if move[0] in self.people]
        assert recorded == [move for move in self.acknowledged if not move.endswith("ready")] != []
        assert match_rows(database, self.view["id"]) == rows_due(records)


class PlayersOnSockets(Players):
    """They act on sockets with patches, and open another whenever one is lost. Their repeats are still posted."""

    def keep_playing(self, stopping):
        self._followers = {}
        with ExitStack() as self._sockets:
            super().keep_playing(stopping)

    def _first_way(self, request):
        return partial(self._act_on_socket, request.func.__self__, *request.args)

    def _act_on_socket(self, person, *action):
        try:
            follower = self._followers.pop(person.token, None) or self._sockets.enter_context(person.follow())
            answer = follower.act(*action)
        except (OSError, EOFError, WebSocketException) as lost:
            raise httpx.NetworkError("The socket was lost") from lost
        self._followers[person.token] = follower
        if "code" in answer:
            return httpx.Response(503 if answer["code"] == "unavailable" else 400, json=answer)
        assert follower.view["version"] == answer["version"], "an answer came before its patch"
        return httpx.Response(200, json=follower.view)


class Matches:
    """Three tables in play. Two have matches too long to end, and at the third almost every deal ends one.

    The four people act on their sockets, and so does the one whose matches end.
    """

    def __init__(self, open_table):
        endless = {"target": 100_000}
        four = open_table(rules={**endless, "announcements": True})
        self.short = PlayersOnSockets({"S": open_table(bots=BOTS, rules={"target": 1}).join("S")})
        self.tables = [
            PlayersOnSockets({seat: four.join(seat) for seat in "SENW"}),
            Players({"S": open_table(bots=BOTS, rules=endless).join("S")}),
            self.short,
        ]
        self.threads = []
        self.kills_in_mid_deal = 0

    def wait_for_an_action(self):
        def count():
            return sum(len(table.acknowledged) for table in self.tables)

        before = count()
        wait_until(lambda: self._raise_any_failure() or count() > before, 60)

    def kill_at_random(self, server, rng):
        self.wait_for_an_action()
        time.sleep(rng.uniform(0, 0.15))
        self._kill(server)

    def kill_as_a_match_ends(self, server, rng):
        """A kill at random would seldom fall among the commits of a match's last trick."""
        self.short.at_last_card.clear()
        wait_until(lambda: self._raise_any_failure() or self.short.at_last_card.wait(1), 60)
        time.sleep(rng.uniform(0, 0.04))
        self._kill(server)

    def repeat_last_actions(self):
        """Sends each table's last acknowledged action again, as if a kill had lost its answer."""
        for table in self.tables:
            if table.last_request:
                insist(table.last_request)

    def _kill(self, server):
        server.kill()
        self.kills_in_mid_deal += any(table.view["turn"] for table in self.tables)

    def _raise_any_failure(self):
        for thread in self.threads:
            if thread.done():
                thread.result()


@contextmanager
def matches_in_play(open_table, database):
    """Yields `Matches` that go on in threads, and checks each table at the end."""
    matches, stopping = Matches(open_table), threading.Event()
    with ThreadPoolExecutor() as pool:
        matches.threads = [pool.submit(table.keep_playing, stopping) for table in matches.tables]
        try:
            yield matches
        finally:
            stopping.set()
        for thread in matches.threads:
            thread.result()
    for table in matches.tables:
        table.check(database)
