"""The arena on a real Dask scheduler with two worker processes."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from coinche.records.record import read_record
from tests.cli.running import coinche
from tests.serving import environment, wait_until

ROOT = Path(__file__).parents[2]
DUEL = ("arena", "tests.arena.outsiders:Erratic", "club", "--rules=sa-ta", "--seed=4", "--deals=150", "--json")
DUEL += ("--signals=none,indirect",)


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, started = f"tcp://127.0.0.1:{port}", []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"]
        with (tmp_path / f"dask{len(started)}.log").open("w") as log:
            started.append(subprocess.Popen(command, stderr=log, env=environment({})))

    start("scheduler", f"--port={port}", "--dashboard-address=127.0.0.1:0")
    for threads in "12":
        start("worker", address, "--no-nanny", f"--nthreads={threads}", f"--local-directory={tmp_path}")
    try:
        wait_until(lambda: all("Registered to" in (tmp_path / f"dask{n}.log").read_text() for n in (1, 2)), 60)
        yield address, started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()


def figures(out):
    report = json.loads(out)
    return report | {"bots": [bot | {"cpu_per_deal": None} for bot in report["bots"]]}


def texts(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def test_a_cluster_that_loses_a_worker_gives_what_a_local_run_gives(cluster, tmp_path):
    address, workers = cluster
    here, there = tmp_path / "here", tmp_path / "there"
    command = [sys.executable, "-m", "coinche.cli", *DUEL, "--scheduler", address, "--records", there]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as run:
        wait_until(lambda: there.exists() and any(there.iterdir()), 60)
        workers[0].kill()
        assert len(list(there.iterdir())) < 300
        out, err = run.communicate(timeout=120)
    assert (run.returncode, err) == (0, "")
    local = figures(coinche(*DUEL, "--records", here)[1])
    assert figures(out) == local
    assert texts(there) == texts(here)

    lead = 0
    for name, text in texts(here).items():
        record = read_record(text.encode())
        totals, first = record.replay().totals, name.removesuffix(".json")[-2:]
        assert record.players[first[0]].endswith("Erratic")
        lead += 2 * totals[first] - sum(totals.values())
    assert lead / 300 == local["margin"]
    assert "holds records from seed 4 already" in coinche(*DUEL, "--records", here)[2]

    code, out, err = coinche("arena", "tests.arena.outsiders:Raises", "club", "--scheduler", address)
    assert (code, out, len(err.splitlines())) == (1, "", 1)
    assert "Raises, deal 1: RuntimeError: out of ideas" in err


def test_a_bad_address_is_one_line():
    code, out, err = coinche("arena", "club", "club", "--scheduler", "nonsense://127.0.0.1")
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert "No Dask scheduler answers" in err
