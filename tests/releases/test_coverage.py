"""The releases' programs use all that is public, and import nothing that is private."""

import ast
import importlib
import re
from pathlib import Path

import typer

from coinche import IllegalAction, Rules
from coinche.cli.app import app
from tests.releases.kept import kept, read

DOCS = Path(__file__).parents[2] / "docs"
MODULES = ("coinche", "coinche.bots", "coinche.solver", "coinche.env")
NODES = [node for file in kept("program/*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
ANSWERS = [pair for file in kept("answers/*.json") for pair in read(file).items()]
QUESTIONS = {question for question, _ in ANSWERS}


def first_cells(page, heading):
    """What is in backticks in the first column of the page's tables whose heading matches."""
    tables = re.findall(rf"^\| (?:{heading}) \|.*\n((?:\|.*\n)+)", (DOCS / page).read_text("utf-8"), re.MULTILINE)
    assert tables, f"{page} has no table headed {heading}"
    return {span for rows in tables for row in rows.splitlines() for span in re.findall("`(.+?)`", row.split("|")[1])}


def test_they_import_every_public_name_and_no_other():
    public = {f"{module}.{name}" for module in MODULES for name in importlib.import_module(module).__all__}
    imported = {
        f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
        for node in NODES
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    assert {name for name in imported if name.split(".")[0] in ("coinche", "tests", "benchmarks")} == public


def test_they_use_every_member_and_argument_that_the_docs_list():
    spans = first_cells("library.md", "`.+`|field") | first_cells("bots.md", "in `coinche.bots`")
    spans |= first_cells("learning.md", "in `coinche.env`")
    listed = {word for span in spans for word in re.findall(r'(?<![="\w])[A-Za-z_]+', span)}
    used = {getattr(node, field, None) for node in NODES for field in ("attr", "id", "arg")}
    # Arguments that are passed with ** are the keys of a dictionary.
    used |= {getattr(key, "value", None) for node in NODES if isinstance(node, ast.Dict) for key in node.keys}
    assert listed - used == set()


def test_they_use_every_option_and_preset_and_meet_every_refusal():
    due = {f"option {name}" for name in Rules().options()} | {f"preset {p}" for p in first_cells("rules.md", "preset")}
    assert due - QUESTIONS == set()
    met = {answer.get("code") for _, answer in ANSWERS if isinstance(answer, dict)}
    assert set(IllegalAction.MESSAGES) - met == set()


def test_they_run_every_command_with_every_flag():
    root = typer.main.get_command(app)
    commands = {"coinche": root} | {f"coinche {name}": command for name, command in root.commands.items()}
    due = set(commands) | {
        f"{name} {flag}"
        for name, command in commands.items()
        for parameter in command.params
        for flag in (*parameter.opts, *parameter.secondary_opts)
        if flag.startswith("-")
    }
    run = set()
    for line in QUESTIONS:
        if command := re.match(r"coinche( [a-z]+)?", line):
            run |= {command[0], *(f"{command[0]} {word}" for word in line.split())}
    assert due - run == set()


def test_they_call_every_route(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    served = {f"{method.upper()} {path}" for path in paths if path.startswith("/api/") for method in paths[path]}
    called = {route for question, answer in ANSWERS if question == "routes" for route in answer}
    # OpenAPI does not describe sockets, so the docs are asked as well.
    assert (served | first_cells("http.md", "route")) - called == set()


def test_they_set_every_limit_and_variable():
    words = {word for file in kept("program/*.py") for word in re.findall("[A-Z_]+", file.read_text("utf-8"))}
    variables = set(re.findall(r"\| `COINCHE_(\w+)` \|", (DOCS / "hosting.md").read_text("utf-8")))
    assert (first_cells("hosting.md", "name") | variables) - {word.removeprefix("COINCHE_") for word in words} == set()
