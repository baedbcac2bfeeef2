"""Names and chat lines. They are kept as typed, apart from their spacing, and are only ever shown as text."""

from __future__ import annotations

import unicodedata

from coinche.records.text import is_blank
from coinche.server.errors import Invalid
from coinche.server.runtime.limits import Limits


def clean_name(typed: str, limits: Limits) -> str:
    return _clean(typed, limits.name_characters, blank="blank_name", too_long="name_too_long")


def clean_line(typed: str, limits: Limits) -> str:
    return _clean(typed, limits.chat_characters, blank="blank_line", too_long="line_too_long")


def _clean(typed: str, limit: int, blank: str, too_long: str) -> str:
    text = " ".join(typed.split())
    if len(text) > limit:
        raise Invalid(too_long, limit=limit)
    categories = {unicodedata.category(char) for char in text}
    if categories & {"Cc", "Cs"}:
        raise Invalid("control_characters")
    # Invisible characters stay in a text that has others, since Persian and emoji need their joiners.
    if is_blank(text):
        raise Invalid(blank)
    return text
