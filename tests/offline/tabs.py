"""What answers a page, under CPython, over storage in memory that has the rows of the browser's."""

import asyncio
import functools
import itertools
import json
from dataclasses import dataclass

from coinche.offline.answering.messages import Answerer
from tests.serving import BOTS, must_act, new_key, plain_choice

STORES = ("logs", "events", "snapshots", "deals", "matches")


class Storage:
    """What `web/src/offline/logs.ts` does. `tests/browser/test_static_site.py` tests the real one."""

    def __init__(self, rows=None):
        self.rows = {name: [*(rows or {}).get(name, ())] for name in STORES}
        self.tabs = []
        self.trouble = None
        """The code with which every write fails."""
        self.refusals = 0

    def of(self, store, log):
        return [row for row in self.rows[store] if row["log"] == log]

    def kinds(self, log):
        return [json.loads(row["body"])["type"] for row in self.of("events", log)]

    async def call(self, tab, method, values):
        await asyncio.sleep(0)
        if method == "append" and self.trouble:
            self.refusals += 1
            return json.dumps({"trouble": self.trouble, "params": {}})
        value = getattr(self, method)(*(arguments := json.loads(values)))
        if method == "append" and value:
            log = arguments[0]["log"]
            for other in self.tabs:
                if other is not tab:
                    other.tell("appended", log=log, version=len(self.of("events", log)))
        await asyncio.sleep(0)
        return json.dumps({"value": value})

    def append(self, append):
        log, after, key = append["log"], append["after"], append["key"]
        if len(self.of("events", log)) != after or (key and self.eventWithKey(log, key)):
            return False
        for version, body in enumerate(append["events"], after + 1):
            self.rows["events"].append({"log": log, "version": version, "body": body, "key": key})
            key = None
        if append["snapshot"]:
            self.rows["snapshots"].append({"log": log, "version": version, "body": append["snapshot"]})
        self.rows["deals"] += [{"log": log, **deal} for deal in append["deals"]]
        self.rows["matches"] += [{"log": log, **append["ended"]}] if append["ended"] else []
        return True

    def load(self, log):
        *_, latest = {"version": 0, "body": None}, *self.of("snapshots", log)
        return {"snapshot": latest["body"], "events": self.eventsAfter(log, latest["version"])}

    def eventsAfter(self, log, version):
        return [row["body"] for row in self.of("events", log)[version:]]

    def eventWithKey(self, log, key):
        return next((row["body"] for row in self.of("events", log) if row.get("key") == key), None)

    def deals(self, log, match, first):
        return [row["body"] for row in self.of("deals", log) if row["match"] == match and row["number"] >= first]

    def endedMatches(self, log):
        return self.of("matches", log)


@dataclass
class Answer:
    status: int
    text: str

    def json(self):
        assert self.status == 200, self.text
        return json.loads(self.text)

    @property
    def refusal(self):
        return self.status, json.loads(self.text)["reason"]


class Asker:
    """What a page does, whoever answers its `ask`."""

    async def sit_with_bots(self, path="/page/tables", **body):
        """Opens a table, takes South's seat and watches. Returns the table's id."""
        opened = (await self.ask("POST", path, {"pace": "instant", "bots": BOTS, **body}, key=new_key())).json()
        self.token = opened["token"]
        seated = await self.ask("POST", f"/page/tables/{opened['id']}/seats/S", {"name": " Ana ", "key": new_key()})
        self.token = seated.json()["token"]
        self.watch(opened["id"])
        return opened["id"]

    async def view(self, table):
        return (await self.ask("GET", f"/api/tables/{table}")).json()

    async def own_turn(self, table):
        """The view once no bot has anything to do."""
        async with asyncio.timeout(60):
            while not must_act(view := await self.view(table)) and view["phase"] != "over":  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        return view

    async def act(self, view, action=None, key=None):
        body = {"action": action or plain_choice(view), "version": view["version"], "key": key or new_key()}
        return await self.ask("POST", f"/api/tables/{view['id']}/actions", body | {"entropy": f"{view['deal']:032}"})

    async def play(self, table, until):
        while not until(view := await self.own_turn(table)):
            (await self.act(view)).json()
        return view


class Tab(Asker):
    def __init__(self, storage):
        self.heard, self._numbers, self._waiting = [], itertools.count(), {}
        self._answerer = Answerer(lambda *call: storage.call(self, *call), self._hear)
        storage.tabs.append(self)

    def tell(self, kind, **fields):
        self._answerer.receive(json.dumps({"kind": kind, **fields}))

    def watch(self, table):
        self.tell("watch", table=table)

    @property
    def views(self):
        return [json.loads(message["body"]) for message in self.heard if message["kind"] == "view"]

    async def ask(self, method, path, body=None, key=None):
        content = {"file": [*body]} if isinstance(body, bytes) else {} if body is None else {"body": json.dumps(body)}
        self._waiting[number := next(self._numbers)] = asyncio.get_running_loop().create_future()
        self.tell("request", number=number, method=method, path=path, key=key, **content)
        return await self._waiting[number]

    def _hear(self, text):
        if (message := json.loads(text))["kind"] == "answer":
            self._waiting[message["number"]].set_result(Answer(message["status"], message["body"]))
        else:
            self.heard.append(message)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run
