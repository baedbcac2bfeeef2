"""What a server's sheet will show once it has the changes that wait in a browser. Nothing is stored."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel

from coinche.game.seats import Seat
from coinche.records.rules_file import rules_from
from coinche.sheets.events import Entry, Line, Opened, Sheet
from coinche.sheets.view import SheetView, sheet_view


class ForeseenLine(BaseModel):
    id: str
    entry: Entry


class Foreseen(BaseModel):
    rules: dict[str, Any]
    first_dealer: Seat
    clockwise: bool
    lines: list[ForeseenLine]


def foresee(body: Foreseen) -> SheetView:
    """The sheet has no names, links or times, since the page knows those."""
    lines = tuple(Line(line.id, line.entry, added=0, changed=0, writer="", at=0) for line in body.lines)
    opened = Opened(at=0, rules=rules_from(body.rules), token="")
    return sheet_view(Sheet(opened, version=0, first_dealer=body.first_dealer, clockwise=body.clockwise, lines=lines))
