"""The private routes that every phone at a concours polls. Nearly every answer is null, and must cost next to nothing.

So these routes are tried before all others, and read their requests without FastAPI's dependencies.
"""

from __future__ import annotations

import gzip
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel
from pydantic_core import to_json

from coinche.concours import members, views
from coinche.concours.changes.change import require_role
from coinche.concours.plan import CHOICES, Plan
from coinche.concours.state import Concours
from coinche.players import identity
from coinche.server.context import json_response, site_of, token_of
from coinche.server.cookies import player_tokens
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.stamped import GZIPPED, takes_gzip

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)
Seen = Annotated[int, Query(ge=0, description="The answer is null if the concours is still at this version.")]


class ConcoursChoice(BaseModel):
    plan: Plan
    length: dict[str, int]


@router.get("/me/concours/{id}", response_model=views.TeamView | None)
async def follow_own_team(request: Request, id: str, seen: Seen = 0) -> Response:
    """As for the team's link, on any of the player's devices. It is null too if they have no team there."""
    site = site_of(request)
    log = await site.concours.follow(id)
    if seen == log.concours.version:
        return json_response(None)
    player = await identity.require(site.hub.store, *player_tokens(request))
    team = await members.team_of(site.hub.store, log, player.id)
    return json_response(team and views.team_view(log.view(views.hall_view), team))


# It is here because the next route would take its path for an id.
@router.get("/concours/choices")
async def concours_choices() -> dict[str, ConcoursChoice]:
    return {name: ConcoursChoice(plan=plan, length=dict(length)) for name, (plan, length) in CHOICES.items()}


@router.get("/concours/{id}", response_model=views.HallView | None)
async def follow_concours(request: Request, id: str, seen: Seen = 0) -> Response:
    log = await site_of(request).concours.follow(id)
    log.link(token_of(request))
    if seen == log.concours.version:
        return json_response(None)
    # Every phone in the hall fetches each version, over one Wi-Fi.
    if takes_gzip(request):
        return Response(log.view(_hall_gzip), media_type="application/json", headers=GZIPPED)
    return Response(log.view(_hall_json), media_type="application/json")


@router.get("/concours/{id}/team", response_model=views.TeamView | None)
async def follow_team(request: Request, id: str, seen: Seen = 0) -> Response:
    """For the team whose link this is."""
    log = await site_of(request).concours.follow(id)
    team = require_role(log.link(token_of(request)), "team").team
    assert team
    if seen == log.concours.version:
        return json_response(None)
    return json_response(views.team_view(log.view(views.hall_view), team))


def _hall_gzip(concours: Concours) -> bytes:
    return gzip.compress(_hall_json(concours), compresslevel=3)


def _hall_json(concours: Concours) -> bytes:
    return to_json(views.hall_view(concours))
