"""What is refused about the deals of the day."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.tables.errors import NotFound


class NoResult(NotFound):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "no_daily_result": "These results are only for the player who finished the deals of the day at that table"
    }
