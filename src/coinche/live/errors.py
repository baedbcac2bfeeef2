"""What is refused while the processes that think are too busy."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.game.refusals import Refusal


class Overloaded(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "coach_busy": "The coach has all the work that it can take: try again in a moment",
        "coach_failed": "The coach could not work this out",
        "records_busy": "The server has too many matches to read just now: try again in a moment",
    }
