"""Private routes about the player who is asking: who they are, and their tables and sheets."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coinche.game.options import Value
from coinche.game.seats import Seat, Team
from coinche.players import identity, seats
from coinche.players.identity import Face
from coinche.players.labels import device_label
from coinche.server.context import Site, TheSite, address_of, site_of
from coinche.server.cookies import Me, MeIfAny, keep_token
from coinche.server.errors import ERROR_RESPONSES, Invalid
from coinche.server.routes.players import NewPlayer, admit_player
from coinche.server.text import clean_name
from coinche.sheets import keeping, writers
from coinche.store.queries import holdings, players
from coinche.store.queries.players import Player
from coinche.tables.commands import devices
from coinche.tables.state import Table

router = APIRouter(prefix="/page/me", responses=ERROR_RESPONSES)
_MOST_LISTED = 100
_TAKEN_IN_AT_ONCE = 20
Secret = Annotated[str, Field(max_length=128)]
LogName = Annotated[str, Field(pattern=r"^[0-9a-f]{24}$")]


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


class Access(TypedDict):
    token: str | None
    host_token: str | None
    left: Seat | None
    """The seat that a bot keeps for the player."""


class HeldTable(BaseModel):
    secrets: list[Secret] = Field(max_length=3)
    """The seat's token, the host's, and the ticket of a seat that was left."""
    visited: float = Field(ge=0, allow_inf_nan=False)


class Holdings(BaseModel):
    tables: dict[LogName, HeldTable] = Field({}, max_length=_TAKEN_IN_AT_ONCE)
    sheets: dict[LogName, Secret] = Field({}, max_length=_TAKEN_IN_AT_ONCE)


class UnfinishedTable(TypedDict):
    id: str
    seat: Seat | None
    names: dict[Seat, str | None]
    rules: dict[str, Value]
    rules_name: str | None
    format: str
    deals: int
    totals: dict[Team, int]


class Places(TypedDict):
    unfinished: list[UnfinishedTable]
    """The latest first."""
    tables: dict[str, float]
    """The latest tables, finished or not, with when the player sat down."""
    sheets: dict[str, float]


async def _changing(site: TheSite, player: Me) -> Player:
    site.guards.player_changes.take(player.id)
    return player


MeChanging = Annotated[Player, Depends(_changing)]
"""For a request that counts against the player's rate of changes."""


async def describe(site: Site, player: Player) -> Profile:
    at_risk = await site.hub.store.read(players.is_at_risk, player.id)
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


@router.post("/holdings")
async def take_in(site: TheSite, player: MeChanging, body: Holdings) -> list[str]:
    """Take in what a browser's tokens prove. The answer lists those tables and sheets that are the player's now."""
    tables = [id for id, at in body.tables.items() if await seats.take_in(site.hub, player, id, at.secrets, at.visited)]
    return tables + [
        id for id, token in body.sheets.items() if await writers.take_in(site.hub.store, player, id, token)
    ]


@router.get("/places")
async def places(site: TheSite, player: MeIfAny) -> Places:
    """All that the home page needs of the player."""
    if player is None:
        return {"unfinished": [], "tables": {}, "sheets": {}}
    return {
        "unfinished": [_describe_unfinished(table, player) for table in await seats.unfinished(site.hub, player)],
        "tables": dict(await site.hub.store.read(holdings.latest_tables, player.id, _MOST_LISTED)),
        "sheets": await writers.latest(site.hub.store, player, _MOST_LISTED),
    }


def _describe_unfinished(table: Table, player: Player) -> UnfinishedTable:
    return {
        "id": table.id,
        "seat": table.seat_kept_for(player.id),
        "names": {seat: person.name for seat, person in table.people.items()},
        "rules": table.rules.options(),
        "rules_name": table.rules_name,
        "format": table.format.kind,
        "deals": table.deal_number,
        "totals": table.standing.totals,
    }


@router.post("/seats/{table_id}")
async def my_seat(site: TheSite, player: MeIfAny, table_id: str) -> Access:
    """This device's tokens for what its player has at a table, which may be nothing. They are the same each time."""
    if player is None:
        return {"token": None, "host_token": None, "left": None}
    table, device = await seats.admit(site.hub, player, table_id), identity.device_of(player)
    token, host_token = devices.seat_token(table, device), devices.host_token(table, device)
    return {"token": token, "host_token": host_token, "left": None if token else table.seat_kept_for(player.id)}


@router.post("/seats/{table_id}/forget")
async def forget_table(site: TheSite, player: MeChanging, table_id: LogName) -> None:
    """It leaves the home page of every device, and stays in the player's history."""
    await site.hub.store.write(holdings.hide_table, player.id, table_id, time.time())


@router.post("/sheets/{name}")
async def my_sheet(site: TheSite, player: MeIfAny, name: str) -> str | None:
    """This device's token for a sheet, if its player may write on it."""
    return await writers.device_token(site.hub.store, player, name) if player else None


@router.post("/sheets/{name}/forget")
async def forget_sheet(site: TheSite, player: MeChanging, name: str) -> None:
    await site.hub.store.write(holdings.drop_sheet, player.id, keeping.log_id(name))
