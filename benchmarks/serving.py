"""The servers that the load benchmark measures, each a process on loopback. Run alone, this is the bare echo."""

from __future__ import annotations

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import psutil
import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from benchmarks.postgres import Postgres

# The whole crowd comes from one address.
_LIFTED_EARLIER = ("NEW_TABLES_PER_HOUR", "SOCKETS_PER_ADDRESS", "CONNECTIONS_PER_ADDRESS")
_LIFTED = (*_LIFTED_EARLIER, "NEW_PLAYERS_PER_HOUR")
EARLIER = "ae88c77"
"""The commit that an action's cost is compared with."""


class Family(NamedTuple):
    """A process and its children."""

    process: psutil.Process

    def seconds(self) -> float:
        """Of processor time so far, with that of children who have ended."""
        return sum(sum(each["cpu_times"][:4]) for each in self._read("cpu_times"))

    def own_seconds(self) -> float:
        """The same, without the children."""
        return float(sum(self.process.cpu_times()[:2]))

    def megabytes(self) -> float:
        """Resident. On Linux, what processes share is divided between them; elsewhere it counts for each."""
        usages = (each["memory_full_info"] for each in self._read("memory_full_info"))
        return sum(int(getattr(usage, "pss", usage.rss)) for usage in usages if usage) / 1e6

    def _read(self, figure: str) -> Iterator[Any]:
        for each in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                yield each.as_dict([figure])


class Running(NamedTuple):
    port: int
    family: Family
    started_in: float


class Databases(NamedTuple):
    create: Callable[[], str]
    """Gives the URL of an empty one."""
    server: Family | None


@contextmanager
def databases_of(kind: str) -> Iterator[Databases]:
    if kind == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield Databases(lambda: f"sqlite:///{folder}/{secrets.token_hex(6)}.db", None)
    else:
        with Postgres(durable=True) as postgres:
            yield Databases(postgres.create, Family(psutil.Process(postgres.pid)))


def coinche(database: str) -> list[str]:
    return ["coinche.cli", "serve", "--host=127.0.0.1", "--port=0", f"--database={database}"]


def serving(module: list[str], lifted: tuple[str, ...] = (), **limits: int) -> AbstractContextManager[Running]:
    return _running(module, _limits(dict.fromkeys((*_LIFTED, *lifted), 1_000_000) | limits))


@contextmanager
def serving_earlier(database: str) -> Iterator[Running]:
    """The server of the `EARLIER` commit, taken from git. It runs on today's libraries."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "source.zip")
        subprocess.run(["git", "archive", "-o", archive, f"{EARLIER}:src"], cwd=Path(__file__).parents[1], check=True)
        shutil.unpack_archive(archive, folder)
        variables = {**_limits(dict.fromkeys(_LIFTED_EARLIER, 1_000_000)), "PYTHONPATH": folder}
        with _running(coinche(database), variables) as server:
            yield server


def _limits(values: Mapping[str, int]) -> dict[str, str]:
    return {f"COINCHE_LIMIT_{name}": str(value) for name, value in values.items()}


@contextmanager
def _running(module: list[str], given: Mapping[str, str]) -> Iterator[Running]:
    variables = {name: value for name, value in os.environ.items() if not name.startswith("COINCHE_")} | {**given}
    start = perf_counter()
    with subprocess.Popen([sys.executable, "-m", *module], stdout=subprocess.PIPE, env=variables) as process:
        try:
            assert process.stdout is not None
            port = int(re.findall(rb":(\d+)", process.stdout.readline())[0])
            yield Running(port, Family(psutil.Process(process.pid)), perf_counter() - start)
        finally:
            process.kill()


def _echo() -> None:
    app = FastAPI()

    @app.websocket("/")
    async def echo(client: WebSocket) -> None:
        await client.accept()
        with suppress(WebSocketDisconnect):
            while True:
                await client.send_text(await client.receive_text())

    listener = socket.create_server(("127.0.0.1", 0))
    print(f"Echo at :{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(app, log_level="warning", ws="websockets-sansio", ws_per_message_deflate=False)
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    _echo()
