"""A concours as one file: a line that says what it is, and then its events, one to a line."""

from __future__ import annotations

import json
from collections.abc import Sequence

from pydantic import ValidationError

from coinche.concours.changes import EVENT, Event, after
from coinche.concours.changes.organising import Planned
from coinche.concours.errors import Missing, Unfit
from coinche.concours.state import Concours
from coinche.game.refusals import Refusal, excerpt

FORMAT, VERSION = "coinche-concours", 1
_LONGEST_HEADING = 200
_NAME_NUMBER = len(" (512)")


def write_file(events: Sequence[str]) -> bytes:
    heading = json.dumps({"format": FORMAT, "version": VERSION, "events": len(events)})
    return "\n".join([heading, *events, ""]).encode()


def read_file(data: bytes, longest_name: int) -> list[Event]:
    """Each event is checked as if it were being asked for, so a file can make nothing that requests could not."""
    heading, *lines = data.removeprefix(b"\xef\xbb\xbf").strip().splitlines() or [b""]
    if len(lines) != (count := _events_promised(heading)):
        raise Unfit("concours_file_cut", count=count + 1)
    concours, events = Concours(), []
    for number, line in enumerate(lines, 2):
        try:
            events.append(event := EVENT.validate_json(line))
            _check(concours, event, longest_name)
        except (ValidationError, Refusal, TypeError) as error:
            raise Unfit("concours_file_damaged", line=number, detail=f": {_cause(error)}") from None
        concours = after(concours, event.change)
    return events


def _events_promised(line: bytes) -> int:
    try:
        heading = json.loads(line[:_LONGEST_HEADING])
    except ValueError:
        heading = None
    match heading:
        case {"format": kind, "version": int(version)} if kind == FORMAT and version > VERSION:
            raise Unfit("newer_concours_file")
        case {"format": kind, "version": 1, "events": int(count)} if kind == FORMAT and count > 0:
            return count
    raise Unfit("not_a_concours_file")


def _check(concours: Concours, event: Event, longest_name: int) -> None:
    if not concours.version and not isinstance(event.change, Planned):
        raise Unfit("not_a_concours_file")
    if event.by and event.by > len(concours.links):
        raise Missing("no_such_link")
    names = getattr(event.change, "names", [getattr(event.change, "name", "")])
    if any(len(name) > longest_name + _NAME_NUMBER for name in names):
        raise Unfit("imported_name_too_long", limit=longest_name)
    event.change.check(concours)


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return " ".join([".".join(map(excerpt, first["loc"])), first["msg"][:200]]).strip()
    return str(error) if isinstance(error, Refusal) else "these are not rules"
