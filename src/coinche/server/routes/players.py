"""The public routes of players."""

from __future__ import annotations

from typing import Annotated, NotRequired

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel
from typing_extensions import TypedDict

from coinche.access.tokens import is_id
from coinche.game.seats import Seat, Team
from coinche.players import identity
from coinche.players.errors import Unknown
from coinche.protocol.bodies import MATCH_NAME, Key, match_named
from coinche.ratings.public import ShownRating, ratings_of
from coinche.server.context import Address, Site, TheSite
from coinche.server.cookies import player_tokens
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.text import clean_name
from coinche.store.queries import played, players
from coinche.store.queries.played import PlayedMatch

router = APIRouter(prefix="/api", responses=ERROR_RESPONSES)


class NewPlayer(BaseModel):
    name: str | None = None
    key: Key


class CreatedPlayer(BaseModel):
    id: str
    token: str


class PlayersMatch(TypedDict):
    table: str
    match: int
    ended_at: float
    seat: Seat
    totals: dict[Team, int]
    winner: Team | None


class PlayerShape(TypedDict):
    name: str | None
    ratings: dict[str, ShownRating]
    matches: NotRequired[list[PlayersMatch]]
    next: NotRequired[str | None]


Before = Annotated[str | None, Query(pattern=MATCH_NAME, description="The `next` of the page before.")]


async def admit_player(site: Site, address: str, name: str | None, key: str, label: str | None = None) -> CreatedPlayer:
    """A repeat does not count against the rate, or a lost answer could lose the player."""
    if known := await identity.find(site.hub.store, identity.first_token(key)):
        return CreatedPlayer(id=known.id, token=known.secret)
    site.guards.new_players.take(address)
    player_id, token = await identity.create(site.hub.store, name, key, label)
    return CreatedPlayer(id=player_id, token=token)


@router.post("/players")
async def create_player(site: TheSite, address: Address, body: NewPlayer) -> CreatedPlayer:
    """The same `key` gives the same player."""
    name = None if body.name is None else clean_name(body.name, site.guards.limits)
    return await admit_player(site, address, name, body.key)


@router.get("/players/{id}")
async def view_player(
    request: Request, site: TheSite, id: str, before: Before = None, limit: Annotated[int, Query(ge=1, le=200)] = 50
) -> PlayerShape:
    """With the player's own token, it has their ended matches too, the newest first."""
    store, tokens = site.hub.store, player_tokens(request)
    asker = await (identity.require if "authorization" in request.headers else identity.find)(store, *tokens)
    found = await store.read(players.with_id, id) if is_id(id) else None
    if found is None:
        raise Unknown("no_such_player")
    shown: PlayerShape = {"name": found.name, "ratings": await ratings_of(store, id)}
    if asker and asker.id == id:
        rows = await store.read(played.latest_matches, id, match_named(before) if before else None, limit + 1)
        shown["matches"] = [_describe_match(row) for row in rows[:limit]]
        shown["next"] = f"{rows[limit - 1].log_id}-{rows[limit - 1].number}" if len(rows) > limit else None
    return shown


def _describe_match(row: PlayedMatch) -> PlayersMatch:
    return {
        "table": row.log_id,
        "match": row.number,
        "ended_at": row.ended_at,
        "seat": Seat(row.seat),
        "totals": {Team.NS: row.ns, Team.EW: row.ew},
        "winner": Team(row.winner) if row.winner else None,
    }
