"""Reading the events and snapshots that earlier releases stored. They are upgraded as they are read, not rewritten."""

from __future__ import annotations

from typing import Any

# The names in snapshots up to database 0002, with today's.
_RENAMED = {
    "moved": "move_version",
    "bid": "bid_version",
    "chosen": "own_move_version",
    "hinted": "hinted_move_version",
    "since": "waiting_since",
}


def upgrade_opening(stored: Any) -> Any:
    """Up to database 0002, a table had no format. It had a `given` deal or none, and only a retry had an original."""
    if not (isinstance(stored, dict) and (given := stored.get("given"))):
        return stored
    if given["original"]:
        return {**stored, "format": {"kind": "retry", "deal": given["deal"], "first_time": given["original"]}}
    return {**stored, "format": {"kind": "lesson", "deal": given["deal"]}}


def upgrade_snapshot(stored: dict[str, Any]) -> dict[str, Any]:
    return {_RENAMED.get(name, name): value for name, value in upgrade_opening(stored).items()}
