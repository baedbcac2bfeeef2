"""One person's browser at a table. It sends what web/src sends, except for the files that a browser keeps."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Callable
from typing import Any, ClassVar

from benchmarks.clients import Http, Refused, Socket

_CHROME = {
    "Connection": "keep-alive",
    "sec-ch-ua-platform": '"Android"',
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0"
    " Mobile Safari/537.36",
    "sec-ch-ua": '"Chromium";v="140", "Not=A?Brand";v="24", "Google Chrome";v="140"',
    "sec-ch-ua-mobile": "?1",
    "Accept": "*/*",
    "Sec-Fetch-Site": "same-origin",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Dest": "empty",
    "Referer": f"https://coinche.example/t/{'0' * 24}",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "fr-FR,fr;q=0.9,en;q=0.8",
}


def random_hex() -> str:
    return secrets.token_hex(16)


class Page:
    """A player with a cookie, whose actions and patches go by the socket."""

    HEADERS: ClassVar = {**_CHROME, "Coinche-Page": "1"}
    ROUTES: ClassVar = "/page"
    """Where it opens a table and sits down."""
    HELLO: ClassVar[dict[str, object]] = {"patches": True, "coinche_page": True}
    USUAL_MATCH: ClassVar = {"deals": 12}
    POLL_SECONDS: ClassVar[float | None] = None

    def __init__(self, port: int, name: str) -> None:
        self.http, self.name = Http(port, self.HEADERS), name
        self.view: Any = {}
        self._table, self._settled = "", 0
        self._token: str | None = None
        self._socket: Socket | None = None
        self._answer: Any = None
        self._line: Any = None
        self._awaited: tuple[Callable[[], object], asyncio.Future[None]] | None = None

    async def load(self) -> None:
        """What every address asks for first."""
        await asyncio.gather(self.http.fetch("GET", "/page/setup"), self.http.fetch("GET", "/page/me"))

    async def open_table(self, rules: object) -> str:
        return str((await self.http.request("POST", f"{self.ROUTES}/tables", {"rules": rules}))["id"])

    async def follow_link(self, table: str, seat: str) -> None:
        """An invitation: the page watches the lobby, sits down, and hands the seat to its player."""
        await self.load()
        await self.find_seat(table)
        await self.connect()
        await self.sit(table, seat)
        await self.hand_over()

    async def find_seat(self, table: str) -> None:
        self._table, self._token = table, (await self.http.request("POST", f"/page/me/seats/{table}"))["token"]

    async def sit(self, table: str, seat: str) -> None:
        body = {"name": self.name, "key": random_hex(), "entropy": random_hex(), "player_key": random_hex()}
        seated = await self.http.request("POST", f"{self.ROUTES}/tables/{table}/seats/{seat}", body)
        self._table, self._token = table, seated["token"]
        await self.connect()

    async def hand_over(self) -> None:
        tables = {self._table: {"secrets": [self._token], "visited": time.time()}}
        await self.http.fetch("POST", "/page/me/holdings", {"tables": tables})

    async def connect(self) -> None:
        await self.disconnect()
        self.view, self._settled = {}, 0
        self._socket = await self.http.socket(f"/api/tables/{self._table}/live", self._hear)
        self._socket.send({"token": self._token, **self.HELLO})
        await self._until(lambda: self.view)

    async def disconnect(self) -> None:
        if socket := self._socket:
            self._socket = None
            await socket.close()

    async def act(self, action: str) -> int:
        """The version that the action made."""
        assert self._socket
        self._answer = None
        self._socket.send(self._action(action))
        await self._until(lambda: self._answer)
        if "code" in self._answer:
            raise Refused(self._answer["message"])
        return int(self._answer["version"])

    async def hear_of(self, version: int) -> None:
        if self.view["version"] < version:
            await self._until(lambda: self.view["version"] >= version)

    async def poll(self) -> None:
        await self.http.fetch("GET", f"/api/tables/{self._table}", token=self._token)

    async def read_scoreboard(self) -> None:
        """After each deal, to check that it was fairly dealt. It asks only if the socket did not bring the line."""
        if self._line and self._line["result"]["deal"] == self._settled + 1:
            lines, self._line = [self._line], None
        else:
            query = f"match={self.view['match']}&first={self._settled + 1}&version={self.view['version']}"
            lines = await self.http.request("GET", f"/page/tables/{self._table}/sheet?{query}", token=self._token)
        self._settled += sum(bool(line["open"]) for line in lines)

    async def read_rating(self) -> None:
        await self.http.fetch("GET", f"/page/me/ratings/{self._table}/{self.view['match']}")

    async def ask_rematch(self) -> int:
        body, self._settled = {"match": self.view["match"], "entropy": random_hex()}, 0
        view = await self.http.request("POST", f"/page/tables/{self._table}/rematch", body, self._token)
        return int(view["version"])

    def _action(self, action: str) -> dict[str, object]:
        entropy = {"entropy": random_hex()} if action == "ready" else {}
        return {"action": action, "version": self.view["version"], "key": random_hex(), **entropy}

    def _hear(self, message: Any) -> None:
        if message is None:
            self._socket = None
        elif "changed" in message:
            self.view.update(message["changed"])
            self._line = message.get("line")
        elif "key" in message:
            self._answer = message
        elif "id" in message:
            self.view = message
        if self._awaited and (message is None or self._awaited[0]()):
            (_, future), self._awaited = self._awaited, None
            if not future.done():
                future.set_result(None)

    async def _until(self, happened: Callable[[], object]) -> None:
        if self._socket:
            self._awaited = happened, asyncio.get_running_loop().create_future()
            await self._awaited[1]
        if not happened():
            raise ConnectionResetError("the server closed a socket")


class PollingPage(Page):
    """The page of commit ae88c77. It has no player, posts its actions, and is sent whole views."""

    HEADERS: ClassVar = _CHROME
    ROUTES: ClassVar = "/api"
    HELLO: ClassVar[dict[str, object]] = {}
    USUAL_MATCH: ClassVar = {"target": 2000}
    POLL_SECONDS: ClassVar[float | None] = 10

    async def load(self) -> None:
        await self.http.fetch("GET", "/page/setup")

    async def find_seat(self, table: str) -> None:
        self._table, self._token = table, None

    async def hand_over(self) -> None:
        pass

    async def read_rating(self) -> None:
        pass

    async def act(self, action: str) -> int:
        path = f"/api/tables/{self._table}/actions"
        return int((await self.http.request("POST", path, self._action(action), self._token))["version"])
