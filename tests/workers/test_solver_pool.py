import asyncio
import multiprocessing
import os
import subprocess
import sys
import traceback
from contextlib import closing
from functools import partial

import pytest

from coinche.workers.solver_pool import SolverPool
from coinche.workers.worker import WorkerFailure
from tests.serving import wait_until
from tests.workers import jobs


@pytest.fixture(scope="module")
def pool():
    with closing(SolverPool(1, niceness=12, patience=120)) as pool:
        wait_until(pool.warm, 240)
        yield pool


def run(pool, *work):
    return asyncio.run(pool.run(partial(*work)))


def test_an_errors_message_stays_in_the_worker_which_carries_on(pool):
    first, hand = run(pool, os.getpid), "JH"
    with pytest.raises(WorkerFailure, match=r"^ValueError") as raised:
        run(pool, int, hand)
    assert hand not in "".join(traceback.format_exception(raised.value)) and run(pool, os.getpid) == first


def test_a_worker_and_its_replacement_have_a_low_priority(pool):
    assert run(pool, os.nice, 0) == min(19, os.nice(0) + 12)
    with pytest.raises(WorkerFailure, match="its process ended"):
        run(pool, os._exit, 1)
    assert run(pool, os.nice, 0) == min(19, os.nice(0) + 12)


def test_a_job_that_cannot_be_pickled_fails_like_any_other(pool):
    with pytest.raises(WorkerFailure):
        run(pool, lambda: None)


def test_a_job_does_not_wait_for_ever_for_a_worker(pool, tmp_path, monkeypatch):
    ahead = pool.submit(partial(jobs.wait_for, tmp_path / "go"))
    wait_until((tmp_path / "go.awaited").exists, 120)
    with monkeypatch.context() as hurried, pytest.raises(WorkerFailure, match="TimeoutError"):
        hurried.setattr(pool, "patience", 0.01)
        run(pool, int)
    (tmp_path / "go").touch()
    assert run(pool, os.getpid) == ahead.result() and pool.busy == 0


def test_workers_are_started_only_as_jobs_queue():
    async def together():
        await asyncio.gather(pool.run(int), pool.run(int))

    def started():
        return len(set(multiprocessing.active_children()) - before)

    before = set(multiprocessing.active_children())
    with closing(SolverPool(4, niceness=0, patience=120)) as pool:
        assert started() == 0
        assert run(pool, int) == run(pool, int) == 0 and started() == 1
        asyncio.run(together())
        wait_until(lambda: started() == 2)


def test_the_solver_is_loaded_in_the_worker_and_never_in_the_server():
    code = """
import asyncio, functools, coinche.server.app
from coinche.workers.solver_pool import SolverPool
loaded = functools.partial(eval, "sorted({'numpy', 'numba'} & set(__import__('sys').modules))")
print(asyncio.run(SolverPool(1, 0, 120).run(loaded)), loaded())
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=240)
    assert (done.stdout, done.stderr) == ("['numba', 'numpy'] []\n", "")
