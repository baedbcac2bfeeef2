"""The server recovers from a fault, or says that it cannot."""

import asyncio
import os
import socket
import subprocess
import sys

import httpx
import pytest
import uvicorn

from coinche.server.runtime import running
from coinche.server.runtime.addresses import listen
from coinche.server.runtime.connections import http_protocol
from coinche.server.runtime.limits import Limits
from coinche.store.database import BadDatabase, open_database
from coinche.store.store import Store
from tests.browser.laying import CLASSIC_BELOTE, FIVES, HANDS, LITIGE, Laid
from tests.cli.test_serve import refusal
from tests.forking import ForkedServer
from tests.serving import (
    close_code,
    environment,
    error_of,
    limits,
    play,
    play_again,
    receive,
    wait_until,
)

# Root may write to any file, unless it gives up that power.
OBEYING_MODES = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def test_a_second_server_on_one_file_names_the_first_and_a_killed_one_leaves_no_lock(tmp_path, on_postgres):
    (tmp_path / "link.db").symlink_to(tmp_path / "coinche.db")
    with ForkedServer(tmp_path) as first:
        table = first.open_table()
        link = ("--database", str(tmp_path / "link.db"))
        for command in (("serve", "--port", str(first.port), *link), ("move", on_postgres.url, *link)):
            message = refusal(tmp_path, *command)
            assert f"already running at {first.url} " in message and "--port" not in message
        first.kill()
        first.command = lambda: ["serve", "--port", str(first.port), *link]
        first.start()
        assert table.view()["phase"] == "lobby"


READ_ONLY_FOR_A_MOMENT = """
import asyncio, pathlib, sys
from coinche.store.appends import Append
from coinche.store.database import BadDatabase
from coinche.store.logs import Unavailable
from coinche.store.store import Store

async def main(path):
    store = Store(f"sqlite:///{path}")
    path.chmod(0o400)
    try:
        Store(f"sqlite:///{path}")
    except BadDatabase as error:
        print(error)
    # The one open connection is kept for look-ups, so the read has to open another.
    try:
        await store.load("a")
    except Unavailable:
        print("unavailable")
    path.chmod(0o600)
    for number in range(10):
        await asyncio.gather(store.load("a"), store.load("b"), store.append(Append("a", number, ("e",), 0)))
    print(len((await store.load("a")).events))
    await store.close()

asyncio.run(main(pathlib.Path(sys.argv[1])))
"""


def test_a_read_only_file_is_refused_at_start_and_a_moment_of_it_does_no_lasting_harm(tmp_path):
    command = [*OBEYING_MODES, sys.executable, "-c", READ_ONLY_FOR_A_MOMENT, tmp_path / "a.db"]
    lines = subprocess.check_output(command, env=environment({}), text=True).splitlines()
    assert lines == [f"Cannot open the database {tmp_path}/a.db: a.db is read-only", "unavailable", "10"]


def test_a_postgres_that_cannot_hold_every_name_or_take_a_write_is_refused(on_postgres):
    name = on_postgres.url.rpartition("/")[2]
    on_postgres.query(f"CREATE DATABASE {name}_latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    with pytest.raises(BadDatabase, match=r"encoding is LATIN1.*pg_dump"):
        open_database(f"{on_postgres.url}_latin")
    open_database(on_postgres.url).dispose()
    on_postgres.query(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with pytest.raises(BadDatabase, match=r"Cannot write to the database .*read-only"):
        Store(on_postgres.url)


def test_health_fails_while_no_write_can_succeed_and_leaves_nothing_behind(database, tmp_path):
    with ForkedServer(tmp_path, database=database) as server:
        with database.locked():
            assert error_of(server.http.get("/api/health")) == (503, "unavailable")
        wait_until(lambda: server.http.get("/api/health").status_code == 200)
    assert database.query("SELECT id FROM logs") == []


def test_a_local_proxy_is_trusted_on_a_listener_for_both_kinds_of_address(tmp_path):
    with ForkedServer(tmp_path, "--host", "::", env=limits(new_tables_per_hour=1, sockets_per_address=1)) as server:
        ana, bruno = ({"X-Forwarded-For": f"127.0.0.{number}"} for number in (2, 3))
        answers = [server.http.post("/api/tables", headers=who) for who in (ana, bruno, ana)]
        assert [answer.status_code for answer in answers] == [200, 200, 429]
        table_id, hello = answers[0].json()["id"], '{"token": null}'
        with (
            server.connect(table_id, additional_headers=ana) as one,
            server.connect(table_id, additional_headers=bruno) as other,
            server.connect(table_id, additional_headers=ana) as third,
        ):
            for each in (one, other):
                each.send(hello)
                assert receive(each)["id"] == table_id
            assert close_code(third) == 4429


def test_a_listener_that_the_event_loop_has_closed_is_opened_again(monkeypatch):
    class NoCollector:
        def tick(self, connections):
            """The real one would freeze the heap of the tests' own process."""

    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def scenario(listener: socket.socket):
        ready, url = asyncio.Event(), f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(app, lifespan="off", log_config=None, http=http_protocol(Limits()))
        serving = asyncio.create_task((server := running.Server(config, ready.set)).serve([listener]))
        await ready.wait()
        server.servers[0].close()
        assert listener.fileno() < 0
        async with httpx.AsyncClient(transport=httpx.AsyncHTTPTransport(retries=6)) as client:
            assert (await client.get(url)).status_code == 204
        server.should_exit = True
        await serving

    monkeypatch.setattr(running, "Collector", NoCollector)
    asyncio.run(scenario(listen("127.0.0.1", 0)))


def test_retries_and_shared_deals_of_belote_outlive_a_restart(tmp_path):
    with ForkedServer(tmp_path) as server:
        table = Laid(server, LITIGE, FIVES, CLASSIC_BELOTE)
        deal = f"/page/reviews/{table.id}-1/deals/1"
        share = server.http.post(f"{deal}/share", json={"seat": "S"}).json()["id"]
        # From the first call, from the second round, and from the first card.
        tries = [play_again(server, f"{deal}/retry", "S", kept=kept) for kept in (0, 4, 5)]
        server.kill()
        server.start()
        tries.append(play_again(server, f"/page/shares/{share}/play", "S"))
        five, eight = set(FIVES["S"].split()), set(HANDS["S"].split())
        seen = [(view["turned"], len(view["calls"]), set(view["hand"])) for view in (each.view() for each in tries)]
        assert seen == [("AH", 0, five), ("AH", 4, five), ("AH", 5, eight), ("AH", 0, five)]
        ends = [play({"S": south}, lambda view: view["phase"] == "over") for south in tries]
        assert {end["page"]["original"]["verdict"] for end in ends} == {"litige"}
        server.stop()
        server.start()
        for south, end in zip(tries, ends, strict=True):
            assert (south.view()["result"], south.view()["hands"]) == (end["result"], end["hands"])
            assert south.request("GET", "/record").json()["deals"][0]["stock"] == FIVES["stock"]
