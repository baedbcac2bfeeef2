"""The `--soak` option, tried on a suite of three tests."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SUITE = """
from pathlib import Path
import pytest

@pytest.fixture(scope="module")
def deals(size):
    return size(3, 300)

def test_plain(seed):
    Path("plain.ran").write_text(f"{seed}")

def test_direct(size, seed):
    Path("direct.ran").write_text(f"{size(2, 200)} {seed}")

def test_indirect(deals, seed):
    Path("indirect.ran").write_text(f"{deals} {seed}")
"""


@pytest.fixture
def run_suite(tmp_path):
    """Runs the suite, and returns pytest's output and what each test that ran was given."""
    shutil.copy(Path(__file__).parents[1] / "conftest.py", tmp_path)
    (tmp_path / "test_suite.py").write_text(SUITE)

    def run(*arguments):
        env = {**os.environ, "CI": "true", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        command = [sys.executable, "-m", "pytest", "-q", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout, {path.stem: path.read_text() for path in tmp_path.glob("*.ran")}

    return run


def test_every_test_runs_at_its_short_size_with_a_fixed_seed(run_suite):
    output, ran = run_suite()
    assert ran == {"plain": "0", "direct": "2 0", "indirect": "3 0"}
    assert "deselected" not in output and "soak" not in output


def test_a_soak_runs_only_the_tests_with_a_size_and_takes_a_seed(run_suite):
    output, ran = run_suite("--soak", "--seed", "7")
    assert ran == {"direct": "200 7", "indirect": "300 7"}
    assert "2 passed, 1 deselected" in output


def test_the_workers_of_a_soak_share_the_fresh_seed_that_it_prints(run_suite):
    output, ran = run_suite("--soak", "-p", "xdist.plugin", "--numprocesses=2")
    seed = re.search(r"To repeat this soak: --soak --seed (\d+)", output)[1]
    assert seed != "0" and ran == {"direct": f"200 {seed}", "indirect": f"300 {seed}"}
