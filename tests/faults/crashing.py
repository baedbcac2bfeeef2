"""Servers that are quick to kill and start again, and players who carry on through it."""

import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

import httpx

from coinche.records.record import read_record
from tests.serving import BOTS, Server, environment, must_act, new_key, plain_choice, wait_until

# Importing the libraries is most of a start, so each server is forked from a process that has done only that.
LAUNCHER = """
import os, sys
import coinche.cli.app, coinche.server.app, coinche.server.runtime.running, psycopg, sqlalchemy.dialects.postgresql
while port := sys.stdin.readline().strip():
    if not (child := os.fork()):
        sys.argv += ["--port", port]
        print(os.getpid(), flush=True)
        coinche.cli.main()
    os.waitpid(child, 0)
    print("Ended", flush=True)
"""


class ForkedServer(Server):
    pid = None

    def launch(self):
        if self.process is None:
            with self.log.open("a") as log:
                self.process = subprocess.Popen(
                    [sys.executable, "-c", LAUNCHER, *self.command()],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    encoding="utf-8",
                    env=environment({}),
                )
        print(self.port, file=self.process.stdin, flush=True)
        self.pid = int(self.process.stdout.readline())

    def start(self):
        self.launch()
        self.read_welcome()

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        self.pid = None
        while (line := self.process.stdout.readline()) != "Ended\n":
            assert line

    def stop(self):
        if self.pid:
            with suppress(ProcessLookupError):
                self.kill()
        self.process.communicate(timeout=20)


def insist(request):
    """As a client should: the same request again, until it is answered."""

    def attempt():
        with suppress(httpx.TransportError):
            return (answer := request()).status_code != 503 and [answer]

    (answer,) = wait_until(attempt, 60)
    assert answer.status_code == 200, answer.text
    return answer.json()


def keep_playing(people, acknowledged, stopping):
    """Until the end of the deal in which they are told to stop."""
    seat, version = next(iter(people)), 0
    while True:
        view = insist(lambda: people[seat].request("GET"))  # noqa: B023
        if stopping.is_set() and view["turn"] is None:
            return
        assert view["version"] >= version, "the table went back on something that it had shown"
        version = view["version"]
        if must_act(view):
            action, key = plain_choice(view), new_key()
            view = insist(lambda: people[seat].act(action, version, key))  # noqa: B023
            version = view["version"]
            acknowledged.append(f"{seat}:{action}")
        seats = [*people]
        seat = view["turn"] if view["turn"] in people else seats[(seats.index(seat) + 1) % len(seats)]


def stored_version(server, table_id):
    return server.database.query(f"SELECT version FROM logs WHERE id = '{table_id}'")[0][0]


@contextmanager
def matches_in_play(open_table):
    """Yields a wait for the next acknowledged action. At the end, each must be in its record exactly once."""
    rules, stopping = {"target": 100_000}, threading.Event()
    four = open_table(rules={**rules, "announcements": True})
    tables = [{seat: four.join(seat) for seat in "SENW"}]
    tables += [{"S": open_table(bots=BOTS, rules=rules).join("S")} for _ in range(2)]
    logs = [[] for _ in tables]

    def progress():
        before = sum(map(len, logs))
        wait_until(lambda: sum(map(len, logs)) > before or any(player.done() for player in players), 60)

    with ThreadPoolExecutor() as pool:
        players = [pool.submit(keep_playing, people, log, stopping) for people, log in zip(tables, logs, strict=True)]
        try:
            yield progress
        finally:
            stopping.set()
        for player in players:
            player.result()

    for people, log in zip(tables, logs, strict=True):
        record = insist(partial(people["S"].request, "GET", "/record"))
        recorded = [move for deal in record["deals"] for move in deal["actions"].split() if move[0] in people]
        assert recorded == [move for move in log if not move.endswith("ready")] != []
        read_record(json.dumps(record).encode()).replay()
