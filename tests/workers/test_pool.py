import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from functools import partial
from multiprocessing import resource_tracker, spawn

import pytest

from coinche.workers.pool import Pool
from coinche.workers.worker import WorkerFailure
from tests.serving import wait_until
from tests.workers import jobs


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(size=1, load=int, patience=60):
            pool = stack.enter_context(closing(Pool(size, load, patience)))
            pool.warm(size)
            return pool

        yield start


def run(pool, *work):
    return pool.submit(partial(*work)).result(120)


def children():
    return {child.pid for child in multiprocessing.active_children()}


def program(code, **options):
    """Runs code that has a `pool`. Its worker shares the standard error, which therefore ends only when both have."""
    before = "import os, signal, time; from coinche.workers.pool import Pool; pool = Pool(1, int, 60); pool.warm()\n"
    command = [sys.executable, "-P", "-c", before + code]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, start_new_session=True, **options)
    return done.returncode, done.stderr


def test_no_job_runs_until_its_worker_has_loaded(start, tmp_path):
    pool = start(load=partial(jobs.wait_for, tmp_path / "go"))
    job = pool.submit(os.getpid)
    wait_until((tmp_path / "go.awaited").exists, 120)
    assert not (pool.ready or job.running() or job.done())
    (tmp_path / "go").touch()
    assert job.result(120) != os.getpid() and pool.ready


@pytest.mark.parametrize("code", [0, 1])
def test_a_process_that_dies_fails_one_job_and_is_replaced(start, code):
    pool = start()
    first = run(pool, os.getpid)
    dying, behind = pool.submit(partial(os._exit, code)), pool.submit(os.getpid)
    with pytest.raises(WorkerFailure, match=rf"its process ended \(exit code {code}\)"):
        dying.result(120)
    assert behind.result(120) not in (first, os.getpid())


def test_a_death_leaves_the_other_workers_jobs_alone(start, tmp_path):
    pool = start(size=2)
    other = pool.submit(partial(jobs.wait_for, tmp_path / "go"))
    with pytest.raises(WorkerFailure):
        run(pool, os._exit, 1)
    (tmp_path / "go").touch()
    assert other.result(120) in children()


def test_a_worker_that_died_while_idle_does_not_fail_the_next_job(start):
    pool = start()
    os.kill(first := run(pool, os.getpid), signal.SIGKILL)
    wait_until(lambda: first not in children())
    assert run(pool, os.getpid) != first


@pytest.mark.parametrize("while_idle", [False, True])
def test_a_frozen_worker_fails_one_job_and_is_replaced(start, while_idle):
    pool = start()
    first = run(pool, os.getpid)
    if while_idle:
        os.kill(first, signal.SIGSTOP)
    pool.patience = 2
    with pytest.raises(WorkerFailure, match="gave no answer in 2 seconds") as raised:
        run(pool, jobs.freeze)
    pool.patience = 60
    assert raised.value.progress == ((0, 0) if while_idle else (3, 4))
    assert first not in children() and run(pool, os.getpid) != first


def test_a_job_that_reports_progress_may_outlast_the_limit(start):
    assert run(start(load=partial(jobs.report_for, 0), patience=2), jobs.report_for, 3.5) == "done"


@pytest.mark.parametrize("executable", ["/bin/false", "/no/such/python"])
def test_a_process_that_cannot_start_holds_nobody_up_and_is_tried_again(start, monkeypatch, caplog, executable):
    resource_tracker.ensure_running()
    with monkeypatch.context() as broken, pytest.raises(WorkerFailure, match="could start"):
        broken.setattr(spawn, "get_executable", lambda: executable)
        run(pool := start(), os.getpid)
    assert "could not start" in caplog.text
    wait_until(pool.warm, 120)


def test_a_load_that_fails_is_tried_less_and_less_often(start, caplog):
    pool = start(load=partial(divmod, 1, 0))
    wait_until(lambda: len(caplog.records) >= 2, 120)
    assert re.findall(r"ZeroDivisionError.* in (\d+) s", caplog.text)[:2] == ["1", "2"] and not pool.ready


def test_closing_does_not_wait_for_a_job(start):
    pool = start()
    worker = run(pool, os.getpid)
    wait_until(pool.submit(partial(time.sleep, 600)).running)
    pool.close()
    wait_until(lambda: worker not in children())


@pytest.mark.parametrize("work", ["int", "signal.pause"], ids=["idle", "busy"])
def test_a_worker_ends_quietly_with_a_parent_that_is_killed(work):
    code = f"""
pool.submit(int).result()
job = pool.submit({work})
while not (job.running() or job.done()):
    time.sleep(0.01)
os.kill(os.getpid(), signal.SIGKILL)
"""
    assert program(code) == (-signal.SIGKILL, "")


def test_ctrl_c_does_nothing_to_a_worker_even_as_it_starts():
    code = """
signal.signal(signal.SIGINT, lambda *_: None)
workers = set()
for job in pool.submit(os.getpid), pool.submit(os.getpid):
    while os.killpg(0, signal.SIGINT) or not job.done():
        time.sleep(0.005)
    workers.add(job.result())
assert len(workers) == 1
pool.close()
"""
    assert program(code) == (0, "")


def test_no_file_in_the_current_folder_shadows_a_module(tmp_path):
    for name in ("multiprocessing", "signal", "pebble", "coinche"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')\n")
    assert program("pool.submit(int).result(); pool.close()", cwd=tmp_path) == (0, "")
