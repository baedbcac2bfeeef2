"""What is refused about a player."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.tables.errors import BadToken, Forbidden


class NoPlayer(BadToken):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "no_player": "This needs a player's token, and this one is unknown or has ended"
    }


class NotYours(Forbidden):
    MESSAGES: ClassVar[Mapping[str, str]] = {"not_your_player": "This token is another player's"}


class Banned(Forbidden):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "banned_in_public": "This server's operator has banned you from public tables. You can still play with friends"
    }
