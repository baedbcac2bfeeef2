#!/usr/bin/env python3
"""Runs Coinche from a checkout, and first gets whatever that needs into .venv/ and .tools/.

python3 run.py                         play
python3 run.py serve --host 0.0.0.0    or any other `coinche` command
python3 run.py test [ARGUMENTS]        run the tests; the arguments go to pytest
python3 run.py soak [ARGUMENTS]        run the tests that have a long size, at that size
python3 run.py lint                    check style, types and imports
python3 run.py benchmark NAME [...]    run benchmarks/NAME.py
python3 run.py pin                     write the newest versions to constraints.txt
"""

# This file keeps to the syntax of Python 3.6, so that an old Python gets as far as the message.
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NoReturn

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Coinche needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See python.org/downloads.")

ROOT = Path(__file__).resolve().parent
TOOLS, VENV, PINS = ROOT / ".tools", ROOT / ".venv", ROOT / "constraints.txt"
WINDOWS = os.name == "nt"
BIN = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = BIN / ("python.exe" if WINDOWS else "python")
STAMP = VENV / "coinche-setup.json"
OLDEST_UV = (0, 8)
PIP_WHEEL = "pip-26.3.1-py3-none-any.whl"
PIP_SHA256 = "5a08f47025d7d2502ca1434017098ba9ad26ab253cbfde8065aa4accc0d22afb"
# This is how uv says that a package has no wheel here. A test checks it against the oldest and the pinned uv.
NO_WHEEL = re.compile(r"([\w.-]+)(?:\{[^}]*\})?==\S+\s+has\s+no\s+(?:usable\s+)?wheels")
OPENAPI_TYPES = "node_modules/coinche-openapi/node_modules/openapi-typescript/bin/cli.js"

Word = str | Path


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def output(*command: Word) -> str | None:
    """What the command prints, or None if it fails or is not there."""
    try:
        done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace")
    except OSError:
        return None
    return None if done.returncode else done.stdout


def succeeds(*command: Word, **variables: str) -> bool:
    """Its output goes to stderr, so that `run.py rules > FILE` writes only the rules."""
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr, env=os.environ | variables).returncode == 0


def step(purpose: str, *command: Word, **variables: str) -> None:
    """Run a part of the set-up, or exit with the cause of its failure."""
    env = os.environ | variables
    done = subprocess.run(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    sys.stderr.buffer.write(done.stdout)
    sys.stderr.flush()
    if not done.returncode:
        return
    lacking = NO_WHEEL.search(done.stdout.decode(errors="replace"))
    if lacking:
        here = output(PYTHON, "-c", "import platform as p; print(p.python_version(), 'on', p.platform(), end='')")
        sys.exit(
            f"Could not {purpose}: {lacking[1]} has no wheel (a ready-made build) for Python {here}.\n"
            f"README.md lists the Pythons for each system, under Platforms. To try another, first delete {VENV}."
        )
    sys.exit(f"Could not {purpose}: the cause is above. Set-up is safe to run again.")


def become(*command: Word) -> NoReturn:
    """Hand this process over, so that signals and the exit status are the command's own."""
    if WINDOWS:
        signal.signal(signal.SIGINT, lambda *_: None)  # The console sends Ctrl+C to the command as well.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def pip() -> list[Word]:
    """Debian's Python comes without pip, but pip runs straight from its wheel."""
    if output(sys.executable, "-m", "pip", "--version"):
        return [sys.executable, "-m", "pip"]
    index = os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple").rstrip("/") + "/pip/"
    try:
        with urllib.request.urlopen(index, timeout=60) as page:
            link = re.search(rf'href="([^"#]*{re.escape(PIP_WHEEL)})["#]', page.read().decode())
        if not link:
            raise OSError(f"the package index has no {PIP_WHEEL}")
        with urllib.request.urlopen(urllib.parse.urljoin(page.url, link[1]), timeout=60) as download:
            wheel = download.read()
        if hashlib.sha256(wheel).hexdigest() != PIP_SHA256:
            raise OSError("the download is damaged")
    except (OSError, ValueError) as error:
        sys.exit(f"This Python has no pip, and getting it failed: {error}. Install pip or uv, then try again.")
    TOOLS.mkdir(exist_ok=True)
    (TOOLS / PIP_WHEEL).write_bytes(wheel)
    return [sys.executable, TOOLS / PIP_WHEEL / "pip"]


def find_uv() -> str | None:
    for folder in (TOOLS / "bin", TOOLS / "Scripts", None):
        found = shutil.which("uv", path=folder)
        if found and tuple(map(int, re.findall(r"[0-9]+", output(found, "--version") or ""))) >= OLDEST_UV:
            return found
    return None


def uv() -> str:
    if not find_uv():
        say("Getting uv, which installs the rest…")
        install = ["install", "--quiet", "--upgrade", "--only-binary=:all:", "--target", TOOLS.name, "-c", PINS.name]
        quiet = {"PIP_ROOT_USER_ACTION": "ignore", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        step("get uv", *pip(), *install, "uv", PIP_REQUIRE_VIRTUALENV="0", PIP_USER="0", **quiet)
    return find_uv() or sys.exit(f"The uv in {TOOLS} does not run on this machine. Install uv, then try again.")


def fingerprint() -> str:
    """Of everything that the environment and the pages are made from."""
    sources = [PINS, ROOT / "pyproject.toml", ROOT / "hatch_build.py"]
    for folder, folders, files in os.walk(ROOT / "web"):
        folders[:] = [name for name in folders if name not in ("node_modules", "generated")]
        sources += [Path(folder, name) for name in files]
    digest = hashlib.sha256()
    for source in sorted(filter(Path.is_file, sources)):
        digest.update(os.fsencode(source) + hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()


def last_setup() -> dict[str, Any]:
    try:
        return dict(json.loads(STAMP.read_bytes()))
    except (OSError, ValueError):
        return {}


def prepare(*groups: str) -> None:
    """Bring the environment and the pages up to date, with these dependency groups and any that it already has."""
    last = last_setup()
    # An environment does not survive a move of its folder, or the removal of its Python.
    usable = last.get("root", str(ROOT)) == str(ROOT) and output(PYTHON, "-c", "") is not None
    wanted = sorted({*groups, *last.get("groups", [])})
    setup = {"root": str(ROOT), "sources": fingerprint(), "groups": wanted}
    built = (ROOT / "src/coinche/server/static/licences.txt").exists()  # The build writes it last.
    if usable and built and last == setup and ("dev" not in groups or (ROOT / "web/node_modules").exists()):
        return
    installer = uv()
    say("Installing Coinche and building its pages…")
    if not usable:
        step("make the environment", installer, "venv", "--quiet", "--clear", "--python", sys.executable, VENV)
    # uv splits these options' values at spaces, which the checkout's own path may hold.
    pinned = ["--constraints", PINS.name, "--build-constraints", PINS.name]
    project = ["--reinstall-package", "coinche", "--editable", ".", *(f"--group={group}" for group in wanted)]
    # Where a wheel is missing, compiling would take minutes and then fail for want of a compiler or of LLVM.
    options = ["--quiet", "--only-binary=:all:"]
    install: list[Word] = [installer, "pip", "install", *options, "--python", PYTHON, *pinned, *project]
    step("install Coinche", *install, COINCHE_WEB_TOOLS="yes" if "dev" in wanted else "no")
    STAMP.write_text(json.dumps(setup))


def prepare_dev() -> None:
    """The linters and the pages' tests need Node in the environment, where the machine has none."""
    prepare("dev")
    if output(PYTHON, "-c", "import hatch_build; print(hatch_build.has_node())") != "True\n":
        prepare("dev", "node")


def test(*arguments: str) -> NoReturn:
    prepare_dev()
    # The tests start hundreds of processes, and each would compile the libraries again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with ThreadPoolExecutor() as meanwhile:
        if not (ROOT / ".pytest_cache").exists():
            # On a first run, each of pytest's workers would compile the same modules, and then wait for the solver.
            meanwhile.submit(output, PYTHON, "-m", "pytest", "--collect-only", *arguments)
            meanwhile.submit(output, PYTHON, "-c", "from coinche.solver import warmup; warmup.kernel()")
        succeeds(PYTHON, "-m", "tests.programs")
        succeeds(PYTHON, "-m", "tests.webdriver.programs")
    os.chdir(ROOT)
    # A file's tests share servers and browsers, so they go to one worker. conftest.py puts the files in order.
    become(PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder", *arguments)


def soak(*arguments: str) -> NoReturn:
    test("--soak", *arguments)


def verdict(commands: list[list[Word]]) -> subprocess.CompletedProcess[bytes]:
    """How the first of these commands to fail ended, or else the last."""
    for command in commands:
        done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode:
            break
    return done


def lint() -> None:
    prepare_dev()
    node: list[Word] = [PYTHON, "-c", "import sys, hatch_build; hatch_build.run('node', *sys.argv[1:])"]
    optional = "--default-non-nullable=false"  # A field with a default may be left out of a request.
    checks: dict[str, list[list[Word]]] = {
        "ruff check": [[BIN / "ruff", "check"]],
        "ruff format": [[BIN / "ruff", "format", "--check"]],
        "Biome": [[*node, "node_modules/@biomejs/biome/bin/biome", "ci", "."]],
        "lint-imports": [[BIN / "lint-imports"]],
        "tsc": [
            [PYTHON, "-m", "coinche.server.description", ROOT / "web/generated/server.json"],
            [*node, OPENAPI_TYPES, "generated/server.json", "--output=generated/server.d.ts", optional],
            [*node, "node_modules/typescript/bin/tsc"],
        ],
        "mypy": [[BIN / "mypy"]],
    }
    failed = []
    with ThreadPoolExecutor(len(checks)) as together:
        for name, done in zip(checks, together.map(verdict, checks.values()), strict=True):
            say(f"== {name}")
            sys.stdout.buffer.write(done.stdout)
            sys.stdout.flush()
            if done.returncode:
                failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


def benchmark(name: str = "", *arguments: str) -> NoReturn:
    names = [file.stem for file in sorted(ROOT.glob("benchmarks/*.py")) if b'"__main__"' in file.read_bytes()]
    if name not in names:
        sys.exit(f"Name a benchmark: {', '.join(names)}")
    prepare("benchmarks")
    if name == "load":
        succeeds(PYTHON, "-m", "tests.programs", "postgres")
    os.chdir(ROOT)
    become(PYTHON, "-m", f"benchmarks.{name}", *arguments)


def pin() -> None:
    bare = ["--no-emit-project", "--no-hashes", "--no-header", "--no-annotate"]
    export = ["export", "--quiet", "--upgrade", "--all-groups", *bare, "--python", sys.executable]
    pins = subprocess.run([uv(), *export], cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    if pins.returncode:
        sys.exit("Could not resolve the versions: the cause is above.")
    PINS.write_text(f"# Written by `python3 run.py pin`.\n{pins.stdout}", encoding="utf-8", newline="\n")


def main(arguments: list[str]) -> None:
    command, *rest = arguments or [""]
    if command in ("lint", "pin") and rest:
        sys.exit(f"`run.py {command}` takes no arguments.")
    commands: dict[str, Any] = {"test": test, "soak": soak, "lint": lint, "benchmark": benchmark, "pin": pin}
    if command in commands:
        commands[command](*rest)
    elif command in ("-h", "--help"):
        print(f"{__doc__}\nA command has its own help, as in: python3 run.py serve --help")
    else:
        prepare()
        become(BIN / "coinche", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
