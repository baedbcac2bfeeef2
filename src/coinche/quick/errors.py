"""What is refused about the queue and blocks."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.tables.errors import Forbidden, NotNow


class KeptOut(Forbidden):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "banned_from_queue": "This server's operator has barred you from quick matches",
        # The same words go to both, so that whoever is blocked is not told so.
        "kept_apart": "You cannot sit at this table",
    }


class Impossible(NotNow):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "own_invitation": "This invitation is your own: send it to your partner",
        "invitation_taken": "This invitation was withdrawn, or someone else has accepted it",
        "nobody_to_block": "There is no other player in that seat to block",
        "too_many_blocks": "You can block at most {limit} players: unblock someone first",
    }
