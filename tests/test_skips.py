"""The rule of the root conftest.py, that CI skips no test."""

import shutil
import sys

import pytest

from tests.installing.installs import ROOT, attempt, run


@pytest.mark.parametrize(
    "source",
    [
        "def test_it(): pytest.skip('later')",
        "@pytest.mark.xfail\ndef test_it(): assert False",
        "pytest.importorskip('no_such_module')",
    ],
)
def test_a_skip_fails_the_run_only_in_ci(tmp_path, source):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    (tmp_path / "test_fine.py").write_text("def test_it(): pass")
    (tmp_path / "test_skipped.py").write_text(f"import pytest\n{source}\n")
    command = [sys.executable, "-m", "pytest"]
    run(*command, cwd=tmp_path, CI="", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    in_ci = attempt(*command, cwd=tmp_path, CI="true", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert in_ci.returncode != 0
    assert "No test may be skipped in CI" in in_ci.stdout
