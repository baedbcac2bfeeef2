"""Runs the Vitest tests in web/tests."""

import json
import subprocess
import sys
from pathlib import Path

from hatch_build import WEB
from tests.serving import environment

NODE = [sys.executable, "-c", "import sys, hatch_build; hatch_build.run('node', *sys.argv[1:])"]
REQUIRED = {"connection", "session", "stage", "keeper", "fairness", "plurals"}


def test_every_vitest_test_passes(tmp_path):
    report = tmp_path / "report.json"
    reporters = ["--reporter=default", "--reporter=json", f"--outputFile.json={report}"]
    # Pytest's other workers have the other cores.
    command = [*NODE, "node_modules/vitest/vitest.mjs", "run", "--maxWorkers=1", *reporters]
    subprocess.run(command, cwd=WEB.parent, env=environment({"COINCHE_PYTHON": sys.executable}), check=True)

    files = {Path(file["name"]): file["assertionResults"] for file in json.loads(report.read_bytes())["testResults"]}
    ran = {path for path, tests in files.items() if tests}
    assert ran == {*WEB.glob("tests/**/*.test.*"), *(WEB / f"tests/{name}.test.ts" for name in REQUIRED)}
    assert [test["fullName"] for tests in files.values() for test in tests if test["status"] != "passed"] == []
