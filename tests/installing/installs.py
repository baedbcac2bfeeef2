"""Copies of the checkout, new environments, and a check that what is installed there plays."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from functools import cache
from pathlib import Path

from packaging.requirements import Requirement

from run import uv as get_uv
from tests.serving import BOTS, Server, environment, must_act

ROOT = Path(__file__).parents[2]
PINS = ROOT / "constraints.txt"
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
BIN = "Scripts" if os.name == "nt" else "bin"
STATIC = "src/coinche/server/static"
PIP = [sys.executable, "-m", "pip"]
LOWEST = ["--resolution=lowest-direct", "--only-binary=:all:"]

_uv = cache(get_uv)


def attempt(*command, cwd, **variables):
    env = environment(variables)
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=900)


def run(*command, cwd, **variables):
    done = attempt(*command, cwd=cwd, **variables)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def uv(*arguments, **variables):
    """What uv prints, run on this project. It may not download a Python."""
    return run(_uv(), "--quiet", *arguments, cwd=ROOT, UV_PYTHON_DOWNLOADS="never", **variables).stdout


def resolve(python, *arguments, **variables):
    """The packages that uv chooses for this version of Python, each with its wheels for the platform."""
    options = ["--python", sys.executable, "--python-version", python, "--format=pylock.toml"]
    return tomllib.loads(uv("pip", "compile", *options, *arguments, **variables))["packages"]


def write_floors(path, declared):
    """Write constraints that hold each of these requirements to its lowest version, and give their path."""
    with path.open("w") as file:
        for each in declared:
            floors = [clause.version for clause in each.specifier if clause.operator == ">="]
            assert floors, f"{each} declares no lowest version"
            print(f"{each.name}=={floors[0]}", f"; {each.marker}" if each.marker else "", file=file)
    return path


def requirements(*lists):
    return [Requirement(text) for each in lists for text in each if not text.startswith("coinche[")]


def copy_checkout(copy):
    """What a clone would hold if all were committed. Building in the real one would disturb the other tests."""
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).stdout.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    return copy


def pip_install(folder, source, versions, **variables):
    """The `coinche` command of a new environment.

    uv first links the dependencies in, at these versions, which is far quicker than unpacking them. pip then
    checks them against what the package declares.
    """
    venv.create(env := folder / "env", symlinks=os.name != "nt")
    uv("pip", "install", "--python", env, "--requirements", "pyproject.toml", *versions)
    said = run(*PIP, "--python", env, "install", "--no-compile", source, cwd=folder, **variables).stdout
    assert re.search(r"^Successfully installed coinche-\S+$", said, re.MULTILINE), "pip changed another package"
    return env / BIN / "coinche"


def oldest_backend(folder):
    """Constraints that have the oldest hatchling that we declare do the building."""
    return write_floors(folder / "backend.txt", requirements(PYPROJECT["build-system"]["requires"]))


class Installed(Server):
    """The server as this command starts it, from outside the checkout."""

    def __init__(self, folder, program, *arguments, database=None):
        super().__init__(folder, *arguments, database=database)
        self.folder, self.program = folder, program

    def start(self):
        with self.log.open("a") as log:
            options = {"stdout": subprocess.PIPE, "stderr": log, "encoding": "utf-8", "env": environment({})}
            self.process = subprocess.Popen([*self.program, *self.command()], cwd=self.folder, **options)
        self.read_welcome()
        return self


def check_it_plays(server):
    def fetch(path):
        return server.http.get(path).raise_for_status().text

    linked = re.findall(r'(?:src|href)="(/static/[^"]+)"', fetch("/"))
    assert {"/static/app.js", "/static/style.css"} <= set(linked)
    assert all(map(fetch, linked))
    assert all(fetch(f"/static/courts/{rank}{suit}.svg").startswith("<svg") for rank in "JQK" for suit in "SHDC")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in fetch("/static/courts/LICENSE.txt")
    assert "SIL OPEN FONT LICENSE" in fetch("/static/licences.txt").upper()

    player = server.open_table(bots=BOTS).join("S")
    view = player.view_when(must_act)
    assert len(view["hand"]) == 8
    assert player.act("pass", view["version"]).raise_for_status().json()["version"] > view["version"]
