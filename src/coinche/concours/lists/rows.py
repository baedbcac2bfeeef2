"""From a pasted list, a CSV file or an Excel workbook to rows of text."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from coinche.game.refusals import Refusal
from coinche.records.text import BadFile, decode, is_blank

if TYPE_CHECKING:
    from openpyxl import Workbook

MOST_BYTES, MOST_UNPACKED_BYTES = 2**20, 4 * 2**20
MOST_ROWS, MOST_COLUMNS = 1200, 40
"""The rows are those with something in them. There are enough for 512 teams with a row for each player."""
_LAST_ROW, _LONGEST_CELL, _MOST_TABS = 20_000, 200, 30
_SEPARATORS = "\t;|,"
_NAMED_SEPARATOR = re.compile(r'"?sep=([\t;|,])"?$', re.IGNORECASE | re.MULTILINE)
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class BadList(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "list_old_excel": "This is an old Excel file (.xls), or one with a password: save it as .xlsx or CSV, "
        "with no password, or copy its cells and paste them",
        "list_open_document": "This is a LibreOffice file (.ods): save it as .xlsx or CSV, "
        "or copy its cells and paste them",
        "list_unreadable": "This file is damaged, or is neither an Excel workbook (.xlsx) nor CSV: "
        "copy the list and paste it",
        "list_unpacks_too_large": "This workbook holds more than {mib} MiB once unpacked: copy the list and paste it",
        "list_too_many_lines": "A list has at most {limit} lines",
        "list_empty": "There is nothing in this list",
        "workbook_unfit": "These tables are malformed, or have more than {limit} cells",
    }


class Row(NamedTuple):
    number: int
    """As an editor or a spreadsheet shows it."""
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Grid(NamedTuple):
    rows: list[Row]
    cut: bool
    """Whether it goes on past the last row or column that is read."""


def is_workbook(data: bytes) -> bool:
    if data.startswith(_OLD_OFFICE):
        raise BadList("list_old_excel")
    return data.startswith(_ZIP)


def text_rows(data: bytes) -> Grid:
    try:
        text = decode(data, MOST_BYTES)
    except BadFile:
        raise BadList("list_unreadable") from None
    if text.lstrip().startswith(("%PDF", "{\\rtf", "<?xml", "<html", "<!DOCTYPE")):
        raise BadList("list_unreadable")
    if named := _NAMED_SEPARATOR.match(text):
        text = text[named.end() :]
    lines = text.split("\n", _LAST_ROW)
    rest = lines.pop() if len(lines) > _LAST_ROW else ""
    separator = named[1] if named else _separator([line for line in lines if line.strip()])
    try:
        split = [*_split(lines, separator)]
    except csv.Error:
        # A stray quotation mark would swallow the lines after it, so each line is then read alone.
        split = [(number, _split_alone(line, separator)) for number, line in enumerate(lines, 1)]
    return Grid(_filled(split), bool(re.search(r"\w", rest)) or any(any(cells[MOST_COLUMNS:]) for _, cells in split))


class Tabs:
    """The visible sheets of a workbook."""

    def __init__(self, data: bytes) -> None:
        from openpyxl import load_workbook

        with _unreadable_if_it_fails():
            self._book: Workbook = load_workbook(_unpacked(data), read_only=True, data_only=True, keep_links=False)
            self.names = [tab.title for tab in self._book.worksheets if tab.sheet_state == "visible"][:_MOST_TABS]

    def rows(self, at: int) -> Grid:
        with _unreadable_if_it_fails():
            tab = self._book[self.names[at]]
            rows = _filled(enumerate(tab.iter_rows(1, _LAST_ROW, 1, MOST_COLUMNS, values_only=True), 1))
            return Grid(rows, (tab.max_row or 0) > _LAST_ROW or (tab.max_column or 0) > MOST_COLUMNS)


@contextmanager
def _unreadable_if_it_fails() -> Iterator[None]:
    """openpyxl has no error of its own for a damaged file: it raises whatever the damage leads to."""
    try:
        yield
    except Refusal:
        raise
    except Exception:
        raise BadList("list_unreadable") from None


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy with no compression, so that nothing in it can be larger than it claims."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy := io.BytesIO(), "w") as plain:
        if "content.xml" in packed.namelist():
            raise BadList("list_open_document")
        if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED_BYTES:
            raise BadList("list_unpacks_too_large", mib=MOST_UNPACKED_BYTES // 2**20)
        for part in packed.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadList("list_unreadable")
            with packed.open(part) as opened:
                content = opened.read(part.file_size)
            # No spreadsheet declares entities, which can swell a small file enormously.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise BadList("list_unreadable")
            plain.writestr(part.filename, content)
    return copy


def _separator(lines: Sequence[str]) -> str:
    """The first that half the lines have. A comma comes last, since fees and names have them too."""
    counts = {each: sum(each in line for line in lines) for each in _SEPARATORS}
    common = (each for each in _SEPARATORS if 2 * counts[each] >= len(lines))
    return next(common, ";" if counts[";"] > counts["\t"] else "\t")


def _split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        (f"{line.rstrip()}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 1
    for cells in reader:
        yield number, cells
        number = reader.line_num + 1


def _split_alone(line: str, separator: str) -> list[str]:
    try:
        return next(_split([line], separator))[1]
    except csv.Error:
        return line.split(separator)


def _filled(lines: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    rows = (Row(number, [*map(_text, cells[:MOST_COLUMNS])]) for number, cells in lines if any(cells))
    return [*islice((row for row in rows if row.filled), MOST_ROWS + 1)]


def _text(cell: object) -> str:
    """Our own exports put a direction mark before a name that a spreadsheet would take for a number."""
    text = "" if cell is None else " ".join(str(cell)[:_LONGEST_CELL].replace("\u200e", "").split())
    return "" if is_blank(text) else text
