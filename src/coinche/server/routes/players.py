"""The public routes of players."""

from __future__ import annotations

from fastapi import APIRouter
from pydantic import BaseModel

from coinche.players import identity
from coinche.server.bodies import Key
from coinche.server.context import Address, Site, TheSite
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.text import clean_name

router = APIRouter(prefix="/api", responses=ERROR_RESPONSES)


class NewPlayer(BaseModel):
    name: str | None = None
    key: Key


class CreatedPlayer(BaseModel):
    id: str
    token: str


async def admit_player(site: Site, address: str, body: NewPlayer) -> CreatedPlayer:
    name = None if body.name is None else clean_name(body.name, site.guards.limits)
    site.guards.new_players.take(address)
    player_id, token = await identity.create(site.hub.store, name, body.key)
    return CreatedPlayer(id=player_id, token=token)


@router.post("/players")
async def create_player(site: TheSite, address: Address, body: NewPlayer) -> CreatedPlayer:
    """The same `key` gives the same player."""
    return await admit_player(site, address, body)
