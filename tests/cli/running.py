"""Running a `coinche` command. Each way gives its exit status, its output and its errors."""

import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from coinche.cli.app import run


def coinche(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "coinche.cli", *map(str, arguments)], capture_output=True, encoding="utf-8"
    )
    return done.returncode, done.stdout, done.stderr


def coinche_here(*arguments):
    """In this process, for a long table of cases. Starting Python would be most of the cost of each."""
    with (
        patch("sys.argv", ["coinche", *map(str, arguments)]),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as ended,
    ):
        run()
    return ended.value.code or 0, out.getvalue(), err.getvalue()
