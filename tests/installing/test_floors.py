"""The wheel works with the lowest version that it declares of each dependency. These tests download them."""

import json
import socket
import sys

import httpx
import pytest

from tests.installing.installs import (
    LOWEST,
    PYPROJECT,
    Installed,
    check_it_plays,
    pip_install,
    requirements,
    resolve,
    run,
    write_floors,
)
from tests.serving import BOTS, coach_says, must_act, plain_choice, play, receive

PROJECT = PYPROJECT["project"]
OLDEST_PYTHON = PROJECT["requires-python"].removeprefix(">=")
ONE_DEAL_FOR_PETTINGZOO = """
from coinche.env import env

table = env(rules="contree")
table.reset(seed=7)
for agent in table.agent_iter():
    observation, reward, over, *_ = table.last()
    assert table.observation_space(agent).contains(observation)
    if over:
        print(agent)
    table.step(None if over else table.action_space(agent).sample(observation["action_mask"]))
"""
BESIDE_A_DASK_CLUSTER = """
import subprocess, sys
from distributed import LocalCluster

with LocalCluster(n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None) as cluster:
    subprocess.run([*sys.argv[1:], "--scheduler", cluster.scheduler_address], check=True)
"""


@pytest.fixture(scope="module")
def floors(tmp_path_factory):
    """Constraints that hold every dependency, the extras' too, to its lowest version."""
    groups = PYPROJECT["dependency-groups"]
    lists = [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values(), groups["node"], groups["uv"]]
    return write_floors(tmp_path_factory.mktemp("floors") / "floors.txt", requirements(*lists))


@pytest.fixture(scope="module")
def coinche(wheel, floors, tmp_path_factory):
    """The command. The floors have no wheels for a later Python, which gets the lowest versions that do."""
    exact = ["--constraints", floors.as_uri()] if sys.version.startswith(f"{OLDEST_PYTHON}.") else []
    return pip_install(tmp_path_factory.mktemp("lowest"), wheel, ["--all-extras", *LOWEST, *exact])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def next_turn(pushes, version):
    """The first pushed view, from this version on, in which the player must act or the match is over."""
    return receive(pushes, lambda view: view["version"] >= version and (must_act(view) or view["phase"] == "over"))


def test_the_floors_have_wheels_and_agree_with_each_other(floors):
    wanted = ["pyproject.toml", "--all-extras", "--group=node", "--group=uv", "--constraints", floors.as_uri()]
    assert [package["name"] for package in resolve(OLDEST_PYTHON, *wanted) if not package.get("wheels")] == []


def test_the_wheel_plays_a_whole_match_with_the_expert(coinche, tmp_path):
    # This compiles the solver. The server would do so at a low priority, and the other tests would starve it.
    assert json.loads(run(coinche, "advise", "JH 9H AH 7H AS 10S 8D 7C", "--json", cwd=tmp_path).stdout)["contracts"]
    metrics = free_port()
    with Installed(tmp_path, [coinche], "--metrics-port", str(metrics)) as server:
        check_it_plays(server)
        player = server.open_table(bots={**BOTS, "N": "expert"}, rules={"target": 300}).join("S", "سارا")
        with player.socket() as pushes:
            view = receive(pushes, must_act)
            # The club player stands in for the expert until the solver is loaded, and a hint waits for that.
            assert coach_says(lambda: player.page("/hint", {"version": view["version"]}))["suggestions"]
            while view["phase"] != "over":
                acted = player.act(plain_choice(view), view["version"]).raise_for_status().json()["version"]
                view = next_turn(pushes, acted)
        assert view["totals"][view["winner"]] >= 300
        record = player.request("GET", "/record").raise_for_status().text
        assert server.http.post("/page/qr", json={"text": server.url}).raise_for_status().json()
        assert "/api/tables" in server.http.get("/openapi.json").raise_for_status().json()["paths"]
        assert "coinche_" in httpx.get(f"http://127.0.0.1:{metrics}/metrics", trust_env=False).text
    # A bot that fails is replaced for that turn, so only the log would tell.
    assert "failed" not in server.log.read_text()

    (tmp_path / "match.json").write_text(record, "utf-16")
    run(coinche, "verify", "match.json", cwd=tmp_path)
    sheet = run(coinche, "replay", "match.json", cwd=tmp_path).stdout
    assert all(str(total) in sheet for total in view["totals"].values())


def test_each_extra_works(coinche, tmp_path, on_postgres):
    assert set(PROJECT["optional-dependencies"]) == {"postgres", "rl", "cluster"}
    python = coinche.with_name("python")

    with Installed(tmp_path, [coinche], database=on_postgres) as server:
        player = server.open_table(bots=BOTS).join("S")
        assert play({"S": player}, until=lambda view: view["result"])["result"]["deal"] == 1

    assert sorted(run(python, "-c", ONE_DEAL_FOR_PETTINGZOO, cwd=tmp_path).stdout.split()) == ["E", "N", "S", "W"]

    duel = [coinche, "arena", "club", "beginner", "--deals=4", "--seed=1", "--json"]
    assert json.loads(run(python, "-c", BESIDE_A_DASK_CLUSTER, *duel, cwd=tmp_path).stdout)["deals"] == 4
