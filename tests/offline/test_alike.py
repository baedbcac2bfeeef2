"""A server and a browser get the same requests, and must give the same answers and refusals."""

import asyncio
import json
import re
import secrets

import httpx
import pytest
from pydantic_core import to_json

from coinche.offline.answering.setup import local_setup
from coinche.server.app import create_app
from coinche.server.runtime.limits import Limits
from coinche.store.store import Store
from tests.offline.tabs import Answer, Asker, Storage, Tab
from tests.serving import BOTS

NOWHERE = "a" * 14 + "0" * 10
WON = {"takers": "NS", "bid": "90", "points": {"NS": 100}}


class Page(Asker):
    token = None

    def __init__(self, http):
        self.http = http

    def watch(self, table):
        """A server's bots play for anyone who has asked lately."""

    async def ask(self, method, path, body=None, key=None):
        headers = {"Coinche-Page": "1", "Coinche-Key": key, "Authorization": self.token and f"Bearer {self.token}"}
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        answer = await self.http.request(method, path, headers={k: v for k, v in headers.items() if v}, **content)
        return Answer(answer.status_code, answer.text)


@pytest.fixture
def alike(tmp_path, monkeypatch):
    """Runs a script against each, with the same luck. It returns the statuses, once the answers have proved equal."""
    monkeypatch.setattr("coinche.tables.timing.new_secret", lambda: "1" * 64)
    monkeypatch.setattr("coinche.access.tokens.new_secret", lambda: "2" * 64)
    monkeypatch.setattr(secrets, "randbits", lambda _: 3)

    async def told(script, asker):
        return [(answer.status, comparable(answer.text)) async for answer in script(asker)]

    async def both(script):
        app = create_app(Store(f"sqlite:///{tmp_path}/coinche.db"), Limits(background_reviews_per_hour=0), None)
        async with (
            app.router.lifespan_context(app),
            httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://coinche.test") as http,
        ):
            served = await told(script, Page(http))
        for place, pair in enumerate(zip(served, await told(script, Tab(Storage())), strict=True)):
            assert pair[0] == pair[1], place
        return [status for status, _ in served]

    return lambda script: asyncio.run(both(script))


def comparable(text):
    """Ids, tokens, short codes and times differ between any two tables."""
    text = re.sub(r'"[0-9a-f]{24}"|(?<="token":)"[\w-]{43}"|(?<="code":)"[A-Z0-9]+"|\b\d{10}\.\d+', "0", text)
    return json.loads(text) if text.startswith(("{", "[")) else text


def key(number):
    return f"{number:032}"


def test_the_setup_differs_only_in_its_levels(server):
    served, local = server.http.get("/page/setup").json(), json.loads(to_json(local_setup()))
    assert {name for name in served if served[name] != local[name]} - {"english"} == {"levels", "default_level", "now"}
    assert (local["levels"], local["default_level"]) == (["beginner", "club", "seasoned"], "seasoned")
    assert local["english"]["refusals"].keys() >= {"storage_full", "sheet_full", "stale", "no_rules"}


def test_the_rules(alike):
    async def script(page):
        for route in ("guide", "sample", "write"):
            for rules in ({"preset": "annonces"}, {"preset": "belote"}, {"target": 0}, {"nonsense": 1}, []):
                yield await page.ask("POST", f"/page/rules/{route}", rules)
        for file in (b"target = 1500", "# règles de l'été\ntarget = 1".encode("cp1252"), b"", b"=", b" " * 70_000):
            yield await page.ask("POST", "/page/rules/read", file)
        for calls in (["S:80H", "E:pass", "N:90H"], ["S:80H", "E:80S"], [], ["south"]):
            yield await page.ask("POST", "/page/meaning", {"calls": calls})
        yield await page.ask("POST", "/page/meaning", {"calls": ["S:pass"], "turned": "JH"})

    assert alike(script) == [200, 200, 422, 422, 422] * 3 + [200, 200, 422, 422, 413] + [200, 409, 422, 422, 422]


def test_a_sheet(alike):
    async def script(page):
        yield await page.ask("POST", "/page/sheets", {"names": {"S": "x" * 41}})
        yield await page.ask("GET", f"/page/sheets/{NOWHERE}")
        for entry in (WON, {**WON, "points": {"NS": 200}}):
            yield await page.ask("POST", "/page/sheets/working", {"rules": {}, "entry": entry})
        wanted = {"key": key(1), "rules": {"deals": 3}, "rules_name": " Our  rules", "names": {"S": "Ana"}}
        yield (opened := await page.ask("POST", "/page/sheets", wanted))
        assert (await page.ask("POST", "/page/sheets", wanted)).json() == opened.json()
        page.token, path = opened.json()["token"], f"/page/sheets/{opened.json()['id']}"

        def write(number, seen, entry, **more):
            change = {"key": key(number), "writer": key(0), "seen": seen, "entry": entry}
            return page.ask("POST", f"{path}/lines", change | more)

        yield await write(2, 2, WON)
        yield await write(2, 2, WON)
        yield await write(2, 2, {})
        yield await write(3, 2, WON)
        yield await write(3, 3, None)
        yield await write(3, 3, {"penalty": {"at_fault": "EW", "points": 160, "as_deal": True, "reason": " a  slip"}})
        yield await write(4, 4, {**WON, "bid": "100"}, line=key(2))
        yield await page.ask("POST", f"{path}/rematch")
        yield await page.ask("POST", f"{path}/heading", {"key": key(5), "names": {"S": "", "N": "Bo"}})
        yield await page.ask("POST", f"{path}/rescored", {"rules": {"preset": "belote"}})
        yield await page.ask("POST", f"{path}/rules", {"key": key(6), "rules": {"deals": 2}})
        yield (finished := await page.ask("POST", f"{path}/rematch"))
        yield await page.ask("GET", f"/page/sheets/{finished.json()['rematch']}")
        page.token = None
        for seen in (finished.json()["version"], 1, -1):
            yield await page.ask("GET", f"{path}?seen={seen}")

    lines = [200, 200, 422, 409, 422, 200, 200]
    assert alike(script) == [422, 404, 200, 422, 200, *lines, 409, 200, 200, 200, 200, 200, 200, 200, 422]


@pytest.mark.parametrize("preset", ["annonces", "belote"])
def test_a_match_and_its_rematch(alike, preset, size):
    async def script(page):
        table = await page.sit_with_bots(rules={"preset": preset, "deals": size(1, 12)}, rules_name="Ours")
        api, private = f"/api/tables/{table}", f"/page/tables/{table}"
        while (view := await page.own_turn(table))["phase"] != "over":
            yield await page.ask("GET", api)
            yield await page.act(view)
        yield await page.ask("POST", f"{private}/rematch", {"match": 1, "entropy": key(7)})
        await page.own_turn(table)
        yield await page.ask("POST", f"{private}/abandon", {"match": 2}, key=key(8))
        for path in (f"{private}/matches", f"{private}/sheet?match=1&first=1", f"{api}/record?match=1"):
            yield await page.ask("GET", path)

    statuses = alike(script)
    assert set(statuses) == {200} and len(statuses) > 20


def test_a_guided_deal_and_what_a_table_refuses(alike):
    async def script(page):
        for body in ({"bots": BOTS, "rules": {"target": 0}}, {"bots": BOTS, "pace": "wild"}):
            yield await page.ask("POST", "/page/tables", body)
        for table in (NOWHERE, "nonsense"):
            yield await page.ask("GET", f"/api/tables/{table}")
        table = await page.sit_with_bots("/page/lesson")
        private, first = f"/page/tables/{table}", await page.own_turn(table)
        yield await page.ask("POST", f"{private}/take-back", {"version": first["version"], "key": key(1)})
        yield await page.act(first, "JH")
        yield await page.act(first, "90H", key="short")
        yield await page.act(first, "90H", key=key(2))
        view = await page.own_turn(table)
        yield await page.act(first, "90H", key=key(2))
        yield await page.act(first, "100H", key=key(2))
        yield await page.act(first, "100H")
        yield await page.ask("POST", f"{private}/hint", {"version": first["version"]})
        yield await page.ask("POST", f"{private}/take-back", {"version": view["version"], "key": key(3)})
        for _ in range(2):
            yield await page.ask("POST", f"{private}/settings", {"hints": False, "level": "beginner"}, key=key(4))
        yield await page.ask("POST", f"{private}/hint", {"version": (await page.view(table))["version"]})
        for signals in ("direct", "loud"):
            yield await page.ask("POST", f"{private}/agreement", {"signals": signals})
        yield await page.ask("POST", f"{private}/rematch", {"match": 1})
        for query in ("match=2", "first=0", "match=one"):
            yield await page.ask("GET", f"{private}/sheet?{query}")

    acting = [409, 409, 422, 200, 200, 422, 409, 409, 200]
    assert alike(script) == [422, 422, 404, 404, *acting, 200, 200, 403, 200, 422, 409, 404, 422, 422]
