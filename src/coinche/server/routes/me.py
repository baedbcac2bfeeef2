"""Private routes about the player who is asking: who they are."""

from __future__ import annotations

from contextlib import suppress

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from typing_extensions import TypedDict

from coinche.players import identity, seats
from coinche.players.identity import Face
from coinche.players.labels import device_label
from coinche.protocol.errors import Invalid
from coinche.server.context import Site, TheSite, address_of, site_of
from coinche.server.cookies import MeChanging, MeIfAny, keep_token
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.players import NewPlayer, admit_player
from coinche.server.text import clean_name
from coinche.store.queries import players
from coinche.store.queries.players import Player

router = APIRouter(prefix="/page/me", responses=ERROR_RESPONSES)


class Profile(TypedDict):
    id: str
    name: str | None
    face: str | None
    at_risk: bool
    """Whether they have something to lose, and no recovery link."""


class ProfileChanges(BaseModel):
    """Only the fields that are sent change."""

    name: str = ""
    face: Face | None = None


async def describe(site: Site, player: Player) -> Profile:
    at_risk = await site.hub.store.look_up(players.is_at_risk, player.id)
    return {"id": player.id, "name": player.name, "face": player.face, "at_risk": at_risk}


async def make_browsers_player(request: Request, response: Response, body: NewPlayer) -> Player:
    site, name = site_of(request), None
    # A browser may hold a name that this server would refuse. It can be chosen again later.
    with suppress(Invalid):
        name = clean_name(body.name or "", site.guards.limits)
    label = device_label(request.headers.get("user-agent", ""))
    made = await admit_player(site, address_of(request), name, body.key, label)
    player = await identity.require(site.hub.store, made.token)
    keep_token(request, response, made.token)
    return player


@router.get("")
async def profile(request: Request, response: Response, site: TheSite, player: MeIfAny) -> Profile | None:
    """Every page asks as it opens, which renews the cookie."""
    if player is None:
        return None
    if "authorization" not in request.headers:
        keep_token(request, response, player.secret)
    await identity.note_visit(site.hub.store, player)
    return await describe(site, player)


@router.post("")
async def become_player(request: Request, response: Response, site: TheSite, me: MeIfAny, body: NewPlayer) -> Profile:
    """Make this browser a player, unless it is one."""
    return await describe(site, me or await make_browsers_player(request, response, body))


@router.post("/profile")
async def change_profile(site: TheSite, player: MeChanging, body: ProfileChanges) -> Profile:
    if "name" in body.model_fields_set:
        player = player._replace(name=(name := clean_name(body.name, site.guards.limits)))
        await site.hub.store.write(players.set_name, player.id, name)
        await seats.show_name(site.hub, player, name)
    if "face" in body.model_fields_set:
        player = player._replace(face=body.face)
        await site.hub.store.write(players.set_face, player.id, player.face)
        await seats.show_face(site.hub, player)
    return await describe(site, player)
