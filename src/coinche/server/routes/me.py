"""Private routes about the player who is asking, for our own pages."""

from __future__ import annotations

from functools import partial

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from coinche.players import identity
from coinche.server.bodies import Seating
from coinche.server.context import Address, TheSite
from coinche.server.cookies import Me, MeIfAny, keep_token, player_token
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.players import NewPlayer, admit_player
from coinche.store.queries.players import Player
from coinche.tables.commands import devices

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class Profile(TypedDict):
    id: str
    name: str | None
    face: str | None


def _profile(player: Player) -> Profile:
    return {"id": player.id, "name": player.name, "face": player.face}


@router.get("/me")
async def profile(player: MeIfAny) -> Profile | None:
    return _profile(player) if player else None


@router.post("/me")
async def become_player(
    request: Request, response: Response, site: TheSite, address: Address, player: MeIfAny, body: NewPlayer
) -> Profile:
    """Make this browser a player, unless it is one."""
    if player is None:
        token = (await admit_player(site, address, body)).token
        keep_token(request, response, token)
        player = await identity.require(site.hub.store, token)
    return _profile(player)


@router.post("/me/seats/{table_id}")
async def my_seat(request: Request, site: TheSite, player: Me, table_id: str) -> Seating:
    """This device's token for the seat that its player has at a table. It is the same each time."""
    room, secret = await site.hub.room(table_id), player_token(request) or ""
    table = await room.do(None, partial(devices.admit, player=player.id, device=player.device, secret=secret))
    return Seating(token=devices.admitted_token(table, player.id, secret))
