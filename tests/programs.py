"""Installs the programs that the tests need beside Python's packages: all of them, or those named as arguments.

One that cannot be had gets a line of advice, so that the tests that do without it still run.
"""

import os
import shutil
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from benchmarks import chromium, postgres
from run import PYTHON, output, say, succeeds


def apt_get() -> list[str] | None:
    """The command, where this user can run it."""
    if not shutil.which("apt-get"):
        return None
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() == 0:
        return command
    can_sudo = shutil.which("sudo") and (sys.stdin.isatty() or output("sudo", "-n", "true") is not None)
    return ["sudo", *command] if can_sudo else None


@cache
def _update_once(*apt: str) -> None:
    succeeds(*apt, "update")  # One broken source fails it, though the others may do.


def apt_install(package: str) -> bool:
    apt = apt_get()
    if not apt:
        return False
    say(f"This needs {package}: installing it with apt-get…")
    _update_once(*apt)
    # Ubuntu has no real chromium package, only a name that leads to a snap.
    real = output("apt-cache", "show", package)
    return bool(real) and succeeds(*apt, "install", "--yes", "--no-install-recommends", package)


def get_chromium() -> None:
    if chromium.program():
        return
    ask = "from playwright.sync_api import sync_playwright as s\nwith s() as p: print(p.chromium.executable_path)"
    own = output(PYTHON, "-X", "utf8", "-c", ask)
    if (own and Path(own.strip()).exists()) or apt_install("chromium-headless-shell") or apt_install("chromium"):
        return
    libraries = ["--with-deps"] if apt_get() else []
    if not succeeds(PYTHON, "-m", "playwright", "install", *libraries, "chromium"):
        say("The browser tests will fail: install Chromium or Chrome, and set COINCHE_CHROMIUM to its path.")


def get_program(name: str) -> None:
    if shutil.which(name) or shutil.which(name, path="/usr/sbin") or apt_install(name):
        return
    if not (shutil.which("brew") and succeeds("brew", "install", name)):
        say(f"The test behind a proxy will fail: install {name} and put it on the PATH.")


def get_postgres() -> None:
    if postgres.programs() or apt_install("postgresql"):
        return
    if not (shutil.which("brew") and succeeds("brew", "install", "postgresql")):
        say("What needs PostgreSQL will fail: install it, and put initdb on the PATH.")


PROGRAMS: dict[str, Callable[[], None]] = {
    "chromium": get_chromium,
    "nginx": partial(get_program, "nginx"),
    "openssl": partial(get_program, "openssl"),
    "postgres": get_postgres,
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or PROGRAMS:
        PROGRAMS[wanted]()
