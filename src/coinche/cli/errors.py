"""How a command fails or warns."""

import sys
from typing import NoReturn

from coinche.cli.console import one_line, write

CHECK_FAILED = 1
UNREADABLE = 2


def warn(message: str) -> None:
    """Say what is doubtful on one line of standard error. The exit status does not change."""
    write(sys.stderr, f"coinche: warning: {one_line(message)}\n")


def fail(message: str, exit_code: int) -> NoReturn:
    """Say why on one line of standard error, and exit."""
    write(sys.stderr, f"coinche: {one_line(message)}\n")
    raise SystemExit(exit_code)
