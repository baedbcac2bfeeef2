"""A real server process, and a client that plays at its tables."""

import json
import os
import re
import secrets
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from socket import create_server

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.databases import SqliteDatabase

BOTS = {"E": "club", "N": "club", "W": "club"}


class Server:
    """`coinche serve` on a free port of this machine. It can be stopped and started again on the same port."""

    def __init__(self, folder, *arguments, env=None, database=None):
        self.database = database or SqliteDatabase(folder / "coinche.db")
        self.log = folder / "server.log"
        self.arguments, self.env = arguments, env or {}
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def socket_url(self, table_id):
        return f"ws://127.0.0.1:{self.port}/api/tables/{table_id}/live"

    def connect(self, table_id, **options):
        """Opens a socket, and sends no token on it."""
        return connect(self.socket_url(table_id), proxy=None, max_queue=None, open_timeout=20, **options)

    def command(self):
        return ["serve", "--port", str(self.port), "--database", self.database.url, *self.arguments]

    def start(self):
        command = [sys.executable, "-m", "coinche.cli", *self.command()]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8", env=environment(self.env)
            )
        self.read_welcome()
        return self

    def read_welcome(self):
        welcome = ""
        while "Ctrl+C" not in welcome:
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            welcome += line
        self.note_welcome(welcome)

    def note_welcome(self, welcome):
        self.welcome, self.port = welcome, int(re.match(r"Coinche is at \S+:(\d+)\n", welcome)[1])

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)

    def kill(self):
        self.process.kill()
        self.process.communicate(timeout=20)

    def __enter__(self):
        self.start()
        self.http = httpx.Client(base_url=self.url, timeout=20, trust_env=False)
        return self

    def __exit__(self, *_):
        self.http.close()
        if self.process.poll() is None:
            self.stop()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def open_table(self, **body):
        """Opens a table, and returns its host."""
        answer = self.http.post("/api/tables", json={"pace": "instant", **body})
        assert answer.status_code == 200, answer.text
        return Client(self, answer.json()["id"], answer.json()["token"])

    def seat_four(self, **body):
        """Opens a table and seats four people. Returns its host, and the people by seat."""
        host = self.open_table(**body)
        return host, {seat: host.join(seat, f"Player {seat}") for seat in "SENW"}


def environment(variables):
    """This process's environment, with these variables in place of any settings that it has for Coinche."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("COINCHE_")}
    if inherited.pop("PYTHONDONTWRITEBYTECODE", None):
        # Without a cache of bytecode, every start would spend seconds compiling the libraries.
        inherited.setdefault("PYTHONPYCACHEPREFIX", str(Path(__file__).parents[1] / ".pytest_cache/bytecode"))
    # The tests share their machine, and a server that it holds up must not refuse their tables.
    inherited |= limits(lag_milliseconds=60_000)
    # Reviewing every match that a test plays would take more time than the tests do.
    return {**inherited, "PYTHONIOENCODING": "utf-8", **limits(background_reviews_per_hour=0), **variables}


def limits(**values):
    """The variables that set these limits."""
    return {f"COINCHE_LIMIT_{name.upper()}": str(value) for name, value in values.items()}


def free_port():
    with create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def error_of(answer):
    """The status and code of an error, which must have the documented shape."""
    body = answer.json()
    assert set(body) == {"code", "message"} and body["message"], answer.text
    return answer.status_code, body["code"]


def receive(socket, condition=lambda view: True):
    """The next pushed view that meets the condition."""
    while not condition(view := json.loads(socket.recv(20))):
        pass
    return view


def close_code(socket):
    try:
        receive(socket, lambda view: False)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


def plain_choice(view):
    """Opens the auction at the lowest bid and passes over any other, so that every deal is played."""
    legal = view["legal"]
    if view["phase"] == "auction":
        return "pass" if view["contract"] else legal[1]
    return "declare" if "declare" in legal else legal[0]


def must_act(view):
    return bool(view["legal"]) and view["turn"] in (None, view["seat"])


def play(people, until, choose=plain_choice):
    """These people play, by seat, until a view meets the condition. Returns that view."""
    seats, seat, deadline = [*people], next(iter(people)), None
    while not until(view := people[seat].view()):
        if must_act(view):
            answer = people[seat].act(choose(view), view["version"])
            assert answer.status_code == 200, answer.text
            view, deadline = answer.json(), None
        else:
            deadline = deadline or time.monotonic() + 60
            assert time.monotonic() < deadline, view
            if view["turn"] and view["turn"] not in people:
                time.sleep(0.005)
        seat = view["turn"] if view["turn"] in people else seats[(seats.index(seat) + 1) % len(seats)]
    return view


def new_key():
    return secrets.token_hex(12)


def at_once(requests):
    """Calls the functions together, each in a thread, and returns their results."""
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def wait_until(condition, seconds=20, every=0.01):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(every)
    return value


def patched(view, patch):
    return {**view, "page": {**view["page"], **patch.get("page", {})}, **patch["changed"]}


class Follower:
    """A socket with patches. It keeps the view that they add up to, and in `heard` each text with the view after it."""

    def __init__(self, socket):
        self.socket, self.view = socket, json.loads(text := socket.recv(20))
        self.heard = [(text, self.view)]

    def read(self):
        message = json.loads(text := self.socket.recv(20))
        if "changed" in message:
            self.view = patched(self.view, message)
        self.heard.append((text, self.view))
        return message

    def next(self, field):
        """The next message that has this field. Heartbeats would keep it waiting for ever, so it has its own limit."""
        return wait_until(lambda: field in (message := self.read()) and message, every=0)

    def view_when(self, condition):
        wait_until(lambda: condition(self.view) or not self.read(), every=0)
        return self.view

    def view_at(self, version):
        return self.view_when(lambda view: view["version"] >= version)

    def send(self, action, version=None, key=None, **body):
        version = self.view["version"] if version is None else version
        self.socket.send(json.dumps({"action": action, "version": version, "key": key or new_key(), **body}))

    def act(self, *arguments, **body):
        self.send(*arguments, **body)
        return self.next("key")


@dataclass
class Client:
    """The holder of one token at one table; a spectator with None."""

    server: Server
    id: str
    token: str | None = None

    def request(self, method, path="", body=None, prefix="api"):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.server.http.request(method, f"/{prefix}/tables/{self.id}{path}", json=body, headers=headers)

    def page(self, path, body=None, method="POST"):
        """A request to one of the pages' own routes."""
        return self.request(method, path, body, prefix="page")

    @contextmanager
    def socket(self, **options):
        with self.server.connect(self.id, **options) as socket:
            socket.send(json.dumps({"token": self.token}))
            yield socket

    @contextmanager
    def follow(self, for_page=False, **options):
        """Opens a socket with patches. With `for_page`, it is sent what our own pages are."""
        with self.server.connect(self.id, **options) as socket:
            socket.send(json.dumps({"token": self.token, "patches": True, "coinche_page": for_page}))
            yield Follower(socket)

    def sit(self, seat, name="Host"):
        """The host takes a seat, whose token then has the host's rights too."""
        answer = self.request("POST", f"/seats/{seat}", {"name": name, "key": new_key()})
        assert answer.status_code == 200, answer.text
        return Client(self.server, self.id, answer.json()["token"])

    def spectator(self):
        return Client(self.server, self.id)

    def join(self, seat, name="Player", **body):
        """Seats a newcomer, and returns them."""
        answer = self.spectator().request("POST", f"/seats/{seat}", {"name": name, "key": new_key(), **body})
        assert answer.status_code == 200, answer.text
        return Client(self.server, self.id, answer.json()["token"])

    def view(self):
        answer = self.request("GET")
        assert answer.status_code == 200, answer.text
        return answer.json()

    def view_when(self, condition, seconds=20):
        return wait_until(lambda: condition(view := self.view()) and view, seconds)

    def act(self, action, version=None, key=None, **body):
        version = self.view()["version"] if version is None else version
        return self.request("POST", "/actions", {"action": action, "version": version, "key": key or new_key(), **body})


@dataclass
class Player:
    """One device of a player."""

    server: Server
    id: str
    token: str

    def request(self, method, path, body=None, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.server.http.request(method, path, json=body, headers=headers, **options)

    def at(self, table_id):
        """The client for the seat that they have at this table."""
        answer = self.request("POST", f"/page/me/seats/{table_id}")
        assert answer.status_code == 200 and answer.json()["token"], answer.text
        return Client(self.server, table_id, answer.json()["token"])


def new_player(server, name="Player"):
    answer = server.http.post("/api/players", json={"name": name, "key": new_key()})
    assert answer.status_code == 200, answer.text
    return Player(server, **answer.json())


def coach_says(ask):
    """Asks until the coach answers. On a fresh machine it must first compile its solver."""

    def done():
        answer = ask()
        assert answer.status_code == 200, answer.text
        return answer.json()["answer"]

    return wait_until(done, 240, every=0.1)


def play_again(server, path, seat, **body):
    """Opens a table of given hands by this route, and returns its host, seated."""
    answer = server.http.post(path, json={"seat": seat, "pace": "instant", "level": "club", **body})
    assert answer.status_code == 200, answer.text
    return Client(server, **answer.json()).sit(seat)
