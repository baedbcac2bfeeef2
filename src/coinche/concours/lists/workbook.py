"""Tables, which a page has worded in its reader's language, as an Excel workbook."""

from __future__ import annotations

import io
import re
from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from coinche.concours.lists.rows import BadList

MOST_BYTES, MOST_CELLS = 2 * 2**20, 120_000
"""Enough for 512 teams over 32 rounds and finals."""
_WIDEST = 48
# XML cannot hold these characters, and Excel would decode what looks like its own escape for them.
_UNWRITABLE = re.compile(r"[\x00-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

Cell = Annotated[str, Field(max_length=200)] | FiniteFloat | None


class _Tab(BaseModel):
    title: str = Field(pattern=r"^[\p{L}\u200c ]{1,31}$")
    rows: list[Annotated[list[Cell], Field(min_length=1, max_length=64)]] = Field(min_length=1)
    """The first is the header."""


class _Book(BaseModel):
    tabs: list[_Tab] = Field(min_length=1, max_length=4)
    right_to_left: bool = False


def write_workbook(json: bytes) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    asked, book, bold = _parsed(json), Workbook(write_only=True), Font(name="Calibri", size=11, bold=True)
    for tab in asked.tabs:
        sheet = book.create_sheet(tab.title)
        sheet.freeze_panes, sheet.sheet_view.rightToLeft = "A2", asked.right_to_left
        for at in range(len(tab.rows[0])):
            longest = max(len(str(value or "")) for row in tab.rows for value in row[at : at + 1])
            sheet.column_dimensions[get_column_letter(at + 1)].width = min(longest + 3, _WIDEST)

        for number, row in enumerate(tab.rows):
            cells: list[object] = [*row]
            for at, value in enumerate(row):
                if isinstance(value, str):
                    cell = cells[at] = WriteOnlyCell(sheet, _UNWRITABLE.sub(_escaped, value))
                    # openpyxl takes “=…” for a formula. The format keeps it text when someone edits the cell, too.
                    cell.data_type, cell.number_format = "s", "@"
                    if not number:
                        cell.font = bold
            sheet.append(cells)
    book.save(written := io.BytesIO())
    return written.getvalue()


def _parsed(json: bytes) -> _Book:
    try:
        asked = _Book.model_validate_json(json)
    except ValidationError:
        raise BadList("workbook_unfit", limit=MOST_CELLS) from None
    if sum(len(row) for tab in asked.tabs for row in tab.rows) > MOST_CELLS:
        raise BadList("workbook_unfit", limit=MOST_CELLS)
    return asked


def _escaped(found: re.Match[str]) -> str:
    return f"_x{ord(found[0]):04X}_"
