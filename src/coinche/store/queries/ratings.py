"""Ratings: reading them, counting matches into them, and the leaderboard."""

from __future__ import annotations

from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import Connection, select

from coinche.store.schema.ratings import ratings


class Stage(IntEnum):
    UNPLAYED = 0
    """The row only holds the wish to be listed."""
    PROVISIONAL = 1
    SETTLED = 2


class Rating(NamedTuple):
    mu: float
    sigma: float
    matches: int
    stage: int


_RATING = ratings.c[Rating._fields]


def of_player(connection: Connection, player_id: str) -> dict[str, Rating]:
    """By game, for the games in which they have a rated match."""
    wanted = select(ratings.c.game, *_RATING).where(ratings.c.player_id == player_id, ratings.c.matches > 0)
    return {game: Rating(*rating) for game, *rating in connection.execute(wanted)}


def in_game(connection: Connection, game: str, player_ids: Collection[str]) -> dict[str, Rating]:
    wanted = select(ratings.c.player_id, *_RATING).where(ratings.c.player_id.in_(player_ids), ratings.c.game == game)
    return {player_id: Rating(*rating) for player_id, *rating in connection.execute(wanted)}
