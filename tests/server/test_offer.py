"""What a server offers a browser to keep, and how it treats a page that an older build left there."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from coinche.offline.version import digest
from tests.forking import ForkedServer
from tests.serving import BOTS, must_act, new_key, wait_until

PAGE = {"Coinche-Page": "1"}


def stamp(server):
    return re.search(r'data-site="(\w+)" data-build="(\w+)"', server.http.get("/").text).groups()


def reason_of(answer):
    return answer.status_code, answer.json()["reason"]


def test_the_engine_is_packed_on_demand_and_every_listed_file_is_served(tmp_path):
    with ForkedServer(tmp_path) as server, ThreadPoolExecutor() as threads:
        listing, *others = threads.map(lambda _: server.http.get("/offline.json", timeout=600).json(), range(3))
        assert others == [listing] * 2 and server.log.read_text() == ""
        assert (stamp(server), listing["page"]) == (("offering", listing["build"]), server.http.get("/").text)
        assert {"static/app.js", "static/worker.js", "static/engine/setup.json"} < listing["files"].keys()
        answers = {name: server.http.get(f"/{name}?any") for name in listing["files"]}
        assert [name for name in answers if digest(answers[name].content) != listing["files"][name]["sha256"]] == []
        assert sum(answer.num_bytes_downloaded for answer in answers.values()) < 8_000_000
        assert server.http.get("/static/engine/missing.bin").status_code == 404
        paths = ["", "t/abc", "rules", "concours/a/desk", "api/health", "openapi.json", "t/a/b", "static/app.js"]
        assert [path for path in paths if re.fullmatch(listing["addresses"], path)] == paths[:4]


def test_a_server_that_cannot_get_the_downloads_says_so_and_goes_on(tmp_path):
    nowhere = {"XDG_CACHE_HOME": str(tmp_path), "NPM_CONFIG_REGISTRY": (tmp_path / "none").as_uri()}
    with ForkedServer(tmp_path, "--offline", "prepare", env=nowhere) as server:
        wait_until(lambda: "Could not download pyodide" in server.log.read_text(), 120)
        assert reason_of(server.http.get("/offline.json", headers=PAGE)) == (503, "engine_missing")
        # It does not try again for every request.
        assert server.log.read_text().count("Could not download") == 1
        assert server.http.get("/page/setup").status_code == 200


def test_the_operator_can_forbid_it(tmp_path, server):
    with ForkedServer(tmp_path, env={"COINCHE_OFFLINE": "off"}) as strict:
        assert stamp(strict) == ("served", stamp(server)[1])
        for path in ("/offline.json", "/static/engine/engine.json"):
            assert reason_of(strict.http.get(path, headers=PAGE)) == (503, "engine_forbidden")


def test_a_page_of_another_build_is_refused_before_it_does_anything(server):
    player = server.open_table(bots=BOTS).join("S")
    version = player.view_when(must_act)["version"]

    def act(build):
        headers = {**PAGE, "Authorization": f"Bearer {player.token}", "Coinche-Build": build}
        body = {"action": "pass", "version": version, "key": new_key()}
        return server.http.post(f"/api/tables/{player.id}/actions", json=body, headers=headers)

    assert reason_of(act("0" * 16)) == (503, "other_build")
    assert player.view()["version"] == version
    assert act(stamp(server)[1]).json()["version"] > version

    address = server.socket_url(player.id) + "?coinche-build="
    with pytest.raises(InvalidStatus, match="403"):
        connect(address + "0" * 16, proxy=None)
    with connect(address + stamp(server)[1], proxy=None) as socket:
        socket.send('{"token": null}')
        assert player.id in socket.recv(20)


def test_only_the_engines_worker_may_compile_webassembly(server):
    paths = ["/", "/static/app.js", "/service-worker.js", "/static/worker.js"]
    assert [path for path in paths if "eval" in server.http.get(path).headers["Content-Security-Policy"]] == paths[-1:]
