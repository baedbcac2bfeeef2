"""Names and chat lines, within this server's limits."""

from __future__ import annotations

from coinche.protocol import text
from coinche.server.runtime.limits import Limits


def clean_name(typed: str, limits: Limits) -> str:
    return text.clean_name(typed, limits.name_characters)


def clean_line(typed: str, limits: Limits) -> str:
    return text.clean_line(typed, limits.chat_characters)
