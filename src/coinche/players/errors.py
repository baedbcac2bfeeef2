"""What is refused about a player."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.tables.errors import BadToken, Forbidden, NotFound, NotNow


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


class Unknown(NotFound):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "no_such_player": "There is no such player",
        "no_such_recovery": "This recovery link leads nowhere: it is incomplete, or a newer one has replaced it",
    }


class TooManyDevices(NotNow):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "too_many_devices": "A player has at most {limit} devices: sign one out first"
    }
