"""Ratings and the leaderboard: private routes, for our own pages."""

from __future__ import annotations

from typing import Annotated, Literal, cast

from fastapi import APIRouter, Path
from pydantic import BaseModel
from typing_extensions import TypedDict

from coinche.access.tokens import is_id
from coinche.game.options import GAMES, Game
from coinche.ratings.counting import catch_up
from coinche.ratings.public import ShownRating, ratings_of, shown
from coinche.ratings.scale import ANCHORS, NEWCOMER
from coinche.server.context import TheSite
from coinche.server.cookies import Me, MeChanging, MeIfAny
from coinche.server.errors import ERROR_RESPONSES
from coinche.store.queries import ratings
from coinche.tables.errors import NotFound
from coinche.tables.outcomes import Outcome

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)

MOST_LEADERS = 100


class MyRatings(TypedDict):
    ratings: dict[str, ShownRating]
    listed: bool


class Listing(BaseModel):
    listed: bool


class RatedMatch(TypedDict):
    outcome: Outcome | Literal["counting", "not_entered"]
    rating: int | None
    change: int | None
    provisional: bool


class Leader(ShownRating):
    name: str | None
    face: str | None
    mine: bool


class Leaderboard(TypedDict):
    leaders: list[Leader]
    anchors: dict[str, int]


@router.get("/me/ratings")
async def my_ratings(site: TheSite, player: Me) -> MyRatings:
    store = site.hub.store
    return {"ratings": await ratings_of(store, player.id), "listed": await store.read(ratings.is_listed, player.id)}


@router.put("/me/ratings")
async def list_me(site: TheSite, player: MeChanging, body: Listing) -> MyRatings:
    await site.hub.store.write(ratings.set_listed, player.id, body.listed, GAMES, NEWCOMER)
    return await my_ratings(site, player)


@router.get("/me/ratings/{table_id}/{match}")
async def rated_match(
    site: TheSite, player: Me, table_id: str, match: Annotated[int, Path(ge=1, lt=2**31)]
) -> RatedMatch:
    """What a match that is over did to this player's rating."""
    if not is_id(table_id):
        raise NotFound("no_such_table")
    mine = await ratings_of(site.hub.store, player.id)
    row = await site.hub.store.look_up(ratings.change_in, player.id, table_id, match)
    if row is None or row.due_at is not None:
        return {"outcome": "counting" if row else "not_entered", "rating": None, "change": None, "provisional": False}
    provisional = row.game in mine and mine[row.game]["provisional"]
    return {
        "outcome": cast(Outcome, row.outcome),
        "rating": row.rating,
        "change": row.change,
        "provisional": provisional,
    }


@router.get("/leaderboard/{game}")
async def leaderboard(site: TheSite, player: MeIfAny, game: Game) -> Leaderboard:
    await catch_up(site.hub.store)
    leaders: list[Leader] = [
        {**shown(each.rating), "name": each.name, "face": each.face, "mine": bool(player and player.id == each.id)}
        for each in await site.hub.store.read(ratings.leaders, game, MOST_LEADERS)
    ]
    return {"leaders": leaders, "anchors": dict(ANCHORS[game])}
