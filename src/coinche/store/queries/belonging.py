"""Which rows belong to a player or a log. They are found by their columns' names, so a new table needs nothing here."""

from __future__ import annotations

from typing import Any

from sqlalchemy import Column

from coinche.store.schema import metadata


def _columns(name: str) -> list[Column[Any]]:
    """A table comes before any that it refers to, which is the order in which rows can be deleted."""
    return [each for table in reversed(metadata.sorted_tables) for each in table.c if f"_{each.name}".endswith(name)]


PLAYER_COLUMNS = _columns("_player_id")
OWNER_COLUMNS = [column for column in PLAYER_COLUMNS if column.name == "player_id"]
"""A row is the data of the player in this column. It only mentions one in any other."""
LOG_COLUMNS = _columns("_log_id")
