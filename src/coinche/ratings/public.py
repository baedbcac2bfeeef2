"""Ratings as other features and the public routes see them."""

from __future__ import annotations

from collections.abc import Collection

from typing_extensions import TypedDict

from coinche.ratings.counting import catch_up
from coinche.ratings.scale import NEWCOMER
from coinche.store.queries import ratings
from coinche.store.queries.ratings import Rating, Stage
from coinche.store.store import Store


class ShownRating(TypedDict):
    rating: int
    provisional: bool
    matches: int


def shown(rating: Rating) -> ShownRating:
    return {"rating": round(rating.mu), "provisional": rating.stage != Stage.SETTLED, "matches": rating.matches}


async def ratings_of(store: Store, player_id: str) -> dict[str, ShownRating]:
    """By game, for the games in which they have a rated match."""
    await catch_up(store)
    return {game: shown(rating) for game, rating in (await store.look_up(ratings.of_player, player_id)).items()}


async def strengths(store: Store, game: str, player_ids: Collection[str]) -> dict[str, float]:
    """Each one's rating, or a newcomer's if they have none."""
    known = await store.read(ratings.in_game, game, player_ids)
    return {player_id: known.get(player_id, NEWCOMER).mu for player_id in player_ids}
