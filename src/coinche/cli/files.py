"""The commands that read a rules file or a record."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coinche.cli.console import write
from coinche.cli.errors import CHECK_FAILED, UNREADABLE, fail, warn
from coinche.game.match import Match
from coinche.game.options import BadRules
from coinche.game.rules import PRESETS, Rules

if TYPE_CHECKING:
    from coinche.records.record import Record

RecordFile = Annotated[str, typer.Argument(metavar="FILE", help="A record, or - for standard input.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
RulesOption = Annotated[str, typer.Option("--rules", metavar="RULES", help="A preset or a TOML file.")]
_RULES_HELP = f"A preset ({', '.join(PRESETS)}), a TOML file, or - for standard input."


def rules(source: Annotated[str, typer.Argument(metavar="RULES", help=_RULES_HELP)] = "standard") -> None:
    """Print the rules in force, as a TOML file to edit."""
    from coinche.records.rules_file import write_rules

    write(sys.stdout, write_rules(load_rules(source)))


def replay(file: RecordFile, as_json: AsJson = False) -> None:
    """Check a record and score it."""
    from coinche.cli.scoreboard import scoreboard, summary

    record, match = load_match(file)
    write(sys.stdout, (json.dumps(summary(match)) if as_json else scoreboard(match, record.players)) + "\n")


def verify(file: RecordFile) -> None:
    """Check that a record's deals were fairly dealt."""
    from coinche.records import fairness

    record = _load_record(file)
    with _reporting(file):
        fairness.verify(record)
    count = len(record.deals)
    deals = "The deal matches its proof" if count == 1 else f"All {count} deals match their proofs"
    write(sys.stdout, f"{deals}, and every action is legal.\n")


def load_match(file: str) -> tuple["Record", Match]:
    from coinche.records.fairness import replay_with_warnings

    record = _load_record(file)
    with _reporting(file):
        match, warnings = replay_with_warnings(record)
    for warning in warnings:
        warn(f"{_name(file)}: {warning} (see coinche verify)")
    return record, match


def _load_record(file: str) -> "Record":
    from coinche.records.document import MAX_RECORD_BYTES
    from coinche.records.record import read_record

    with _reporting(file):
        record = read_record(_read(file, MAX_RECORD_BYTES))
    # These come before the replay, since ignored rules are a likely cause of its failing.
    for warning in record.warnings:
        warn(f"{_name(file)}: {warning}")
    return record


def load_rules(source: str) -> Rules:
    """The rules that a RULES argument names. A preset comes before a file of the same name."""
    from coinche.records.rules_file import MAX_RULES_BYTES, preset_named, read_settings, rules_from

    if preset := preset_named(source):
        return Rules.preset(preset)
    if source != "-" and not os.path.lexists(source) and not any(sign in source for sign in "./\\"):
        fail(str(BadRules.unknown("preset", source, PRESETS)), UNREADABLE)
    with _reporting(source):
        if not (settings := read_settings(_read(source, MAX_RULES_BYTES))):
            warn(f"{_name(source)}: The file sets no option, so the standard rules are used")
        return rules_from(settings)


def _name(file: str) -> str:
    return "standard input" if file == "-" else file


def _read(file: str, limit: int) -> bytes:
    """The file's bytes, up to one past the limit, which is enough to tell that the file is too large."""
    # Descriptor 0 is opened directly, because `sys.stdin` is None when it is closed.
    with open(0, "rb", closefd=False) if file == "-" else Path(file).open("rb") as stream:
        return stream.read(limit + 1)


@contextmanager
def _reporting(file: str) -> Iterator[None]:
    from coinche.records.errors import FailedCheck

    name = _name(file)
    try:
        yield
    except OSError as error:
        fail(f"{name}: {error.strerror}", UNREADABLE)
    except ValueError as error:
        fail(f"{name}: {error}", CHECK_FAILED if isinstance(error, FailedCheck) else UNREADABLE)
