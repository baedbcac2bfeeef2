"""The start of an online round at the largest concours, while a hall's worth of phones follow it."""

from __future__ import annotations

import asyncio
import re
import zlib
from functools import partial
from time import perf_counter

from benchmarks.clients import Http
from benchmarks.crowd import a_few_at_once
from benchmarks.measuring import meanwhile, on_a_timer, spread, without_pauses
from benchmarks.pages import Page, random_hex
from benchmarks.serving import Databases, coinche, serving
from coinche.concours.plan import MOST_TEAMS

_PHONES = 1000
_PHONE_SECONDS, _WAITING_SECONDS = 5.0, 2.0
"""How often each kind of page asks, as in web/src/concours/following.ts."""
_VERSION = re.compile(rb'"version":(\d+)')


class _Phone:
    """It follows the public page."""

    def __init__(self, port: int, concours: str, delays: list[float]) -> None:
        self._http, self._path, self._delays = Http(port, Page.HEADERS), f"/page/concours/{concours}", delays
        self.version = 0

    async def look(self) -> None:
        start = perf_counter()
        answer = await self._http.fetch("GET", f"{self._path}?seen={self.version}")
        self._delays.append(perf_counter() - start)
        if answer != b"null":
            # The version comes first, and a real phone unpacks the rest on a processor of its own.
            self.version = int(_VERSION.findall(zlib.decompressobj(wbits=31).decompress(answer, 32))[0])


class _Entrant:
    """A player on the waiting page, which goes to their table once it has one."""

    def __init__(self, port: int, concours: str, name: str) -> None:
        self.page, self._concours, self._seen = Page(port, name), concours, 0
        self.seated = asyncio.get_running_loop().create_future()

    async def enter(self, partner: _Entrant) -> None:
        for page in (self.page, partner.page):
            await page.http.fetch("POST", "/page/me", {"name": page.name, "key": random_hex()})
        path, body = f"/page/concours/{self._concours}", {"name": self.page.name, "key": random_hex()}
        team = await self.page.http.request("POST", f"{path}/teams", body)
        await partner.page.http.fetch("POST", f"{path}/team/players", token=team["token"])

    async def look(self) -> bool:
        """Whether they have gone to their table."""
        page, path = self.page, f"/page/me/concours/{self._concours}"
        if not (own := await page.http.request("GET", f"{path}?seen={self._seen}")):
            return False
        self._seen = own["version"]
        if not (table := own["game"] and own["game"]["at"]["id"]):
            return False
        await page.find_seat(table)
        await page.connect()
        assert page.view["hand"]
        self.seated.set_result(perf_counter())
        await page.http.fetch("GET", f"{path}?seen=0")
        return True


async def concours(databases: Databases, _: float) -> None:
    with serving(coinche(databases.create())) as server:
        port, http, delays = server.port, Http(server.port), list[float]()
        await Page(port, "").load()
        opened = await http.request("POST", "/api/concours", {"name": "Concours", "online": True})
        name, token = opened["id"], opened["token"]
        entrants = [_Entrant(port, name, f"Player {number}") for number in range(2 * MOST_TEAMS)]
        await a_few_at_once(
            [partial(one.enter, other) for one, other in zip(entrants[::2], entrants[1::2], strict=True)]
        )
        phones = [_Phone(port, name, delays) for _ in range(_PHONES)]
        looking = [on_a_timer(_PHONE_SECONDS, seed, phone.look) for seed, phone in enumerate(phones)]
        looking += [on_a_timer(_WAITING_SECONDS, -seed, each.look) for seed, each in enumerate(entrants, _PHONES)]
        with without_pauses():
            async with meanwhile(looking), asyncio.timeout(60):
                await asyncio.sleep(_PHONE_SECONDS + 1)
                delays.clear()
                start, before = perf_counter(), server.family.own_seconds()
                drawn = await http.request("POST", f"/api/concours/{name}/rounds", {"key": random_hex()}, token)
                dealt, tables = perf_counter() - start, sum(bool(each["id"]) for each in drawn["rounds"][0]["tables"])
                seated = max(await asyncio.gather(*(each.seated for each in entrants))) - start
                used = server.family.own_seconds() - before
                await asyncio.sleep(start + dealt + _PHONE_SECONDS + 1 - perf_counter())
        told = sum(phone.version >= drawn["version"] for phone in phones)
    print(f"{tables} tables were drawn and dealt in {dealt:.2f} s")
    print(
        f"  the last of {len(entrants):,} players had their cards after {seated:.2f} s, and {used:.2f} s of processor"
    )
    print(f"  {told:,} phones heard of the round. Their {len(delays):,} requests: {spread(delays)}")
