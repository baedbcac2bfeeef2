"""run.py sets a checkout up, or says why it cannot. These tests download from the package registries."""

import ast
import shutil
import sys

import pytest

from tests.installing.installs import BIN, LOWEST, PINS, ROOT, STATIC, Installed, attempt, check_it_plays, run, uv

OLDEST_UV, PINNED_UV = LOWEST, ["--constraints", PINS.name]


def give_uv(checkout, which):
    uv("pip", "install", "--python", sys.executable, "--target", checkout / ".tools", "--group=uv", "--upgrade", *which)


def failure(checkout):
    """All that run.py says, and its last words, which are its own."""
    done = attempt(sys.executable, checkout / "run.py", "rules", cwd=checkout.parent)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr, done.stderr[done.stderr.rindex("Could not install Coinche") :]


def test_run_py_plays_from_a_fresh_checkout_and_rebuilds_only_after_a_change(checkout, tmp_path):
    run_py = [sys.executable, checkout / "run.py"]
    first = run(*run_py, "rules", cwd=tmp_path)
    assert "Installing" in first.stderr
    with Installed(tmp_path, run_py) as server:
        check_it_plays(server)
    assert not shutil.which("pytest", path=checkout / ".venv" / BIN)
    assert not (checkout / "web/node_modules/axe-core").exists()

    again = run(*run_py, "rules", cwd=tmp_path)
    assert (again.stdout, again.stderr) == (first.stdout, "")

    give_uv(checkout, OLDEST_UV)
    (checkout / "web/public/new.txt").write_text("new")
    run(*run_py, "rules", cwd=tmp_path)
    assert (checkout / STATIC / "new.txt").read_text() == "new"


@pytest.mark.parametrize("which", [OLDEST_UV, PINNED_UV], ids=["oldest uv", "pinned uv"])
def test_a_python_with_no_wheels_is_told_which_package_lacks_one(checkout, which):
    give_uv(checkout, which)
    with (checkout / "pyproject.toml").open("a") as project:
        project.write('[tool.uv.pip]\npython-platform = "x86_64-apple-darwin"\npython-version = "3.14"\n')
    said, last_words = failure(checkout)
    assert "numba has no wheel (a ready-made build) for Python 3." in last_words
    assert "under Platforms" in last_words and f"delete {checkout.resolve() / '.venv'}" in last_words
    assert "network" not in said


def test_any_other_failure_is_shown_and_not_guessed_at(checkout):
    give_uv(checkout, PINNED_UV)
    with (checkout / PINS.name).open("a") as pins:
        pins.write("fastapi==0.1.0\n")
    said, last_words = failure(checkout)
    assert "fastapi==0.1.0" in said
    assert last_words == "Could not install Coinche: the cause is above. Set-up is safe to run again.\n"


def test_run_py_keeps_to_the_syntax_of_python_3_6():
    assert ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 6)).body
