"""Names, chat lines and reasons. They are kept as typed, apart from their spacing, and only ever shown as text."""

from __future__ import annotations

import unicodedata

from coinche.protocol.errors import Invalid
from coinche.records.text import is_blank


def clean_name(typed: str, limit: int) -> str:
    if not (name := _clean(typed, limit, "name_too_long")):
        raise Invalid("blank_name")
    return name


def clean_line(typed: str, limit: int) -> str:
    if not (line := _clean(typed, limit, "line_too_long")):
        raise Invalid("blank_line")
    return line


def clean_reason(typed: str, limit: int) -> str:
    """The reason for a penalty, which may be left blank."""
    return _clean(typed, limit, "reason_too_long")


def _clean(typed: str, limit: int, too_long: str) -> str:
    text = " ".join(typed.split())
    if len(text) > limit:
        raise Invalid(too_long, limit=limit)
    categories = {unicodedata.category(char) for char in text}
    if categories & {"Cc", "Cs"}:
        raise Invalid("control_characters")
    # Invisible characters stay in a text that has others, since Persian and emoji need their joiners.
    return "" if is_blank(text) else text
