"""What is refused about a player."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.tables.errors import BadToken


class NoPlayer(BadToken):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "no_player": "This needs a player's token, and this one is unknown or has ended"
    }
