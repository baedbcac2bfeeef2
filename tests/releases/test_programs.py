"""A program written against a release gets the answers that the release gave it."""

import json
import subprocess
import sys

import pytest

from tests.releases.kept import assert_keeps, kept, read
from tests.serving import environment


@pytest.mark.parametrize("answers", kept("answers/*.json"), ids=lambda file: f"{file.parts[-3]}-{file.stem}")
def test_each_part_gets_the_same_answers(answers, request, tmp_path):
    part, variables = answers.parents[1] / "program" / f"{answers.stem}.py", {}
    if "EMPTY_POSTGRESQL" in part.read_text("utf-8"):
        variables["EMPTY_POSTGRESQL"] = request.getfixturevalue("on_postgres").url
    ran = subprocess.run([sys.executable, part], cwd=tmp_path, env=environment(variables), capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    assert_keeps(read(answers), json.loads(ran.stdout))
