"""Private routes about the tables and sheets of the player who is asking."""

from __future__ import annotations

import time

from fastapi import APIRouter
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coinche.concours import members
from coinche.game.options import Value
from coinche.game.seats import Seat, Team
from coinche.players import identity, seats
from coinche.protocol.bodies import HexId, Secret
from coinche.server.context import TheSite
from coinche.server.cookies import MeChanging, MeIfAny
from coinche.server.errors import ERROR_RESPONSES
from coinche.sheets import keeping, writers
from coinche.store.queries import holdings
from coinche.store.queries.players import Player
from coinche.tables.commands import devices
from coinche.tables.state import Table

router = APIRouter(prefix="/page/me", responses=ERROR_RESPONSES)
_MOST_LISTED = 100
_TAKEN_IN_AT_ONCE = 20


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
    tables: dict[HexId, HeldTable] = Field({}, max_length=_TAKEN_IN_AT_ONCE)
    sheets: dict[HexId, Secret] = Field({}, max_length=_TAKEN_IN_AT_ONCE)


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
    in_concours: bool
    """Whether an online concours may yet call the player to a table."""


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
        return {"unfinished": [], "tables": {}, "sheets": {}, "in_concours": False}
    return {
        "unfinished": [_describe_unfinished(table, player) for table in await seats.unfinished(site.hub, player)],
        "tables": dict(await site.hub.store.read(holdings.latest_tables, player.id, _MOST_LISTED)),
        "sheets": await writers.latest(site.hub.store, player, _MOST_LISTED),
        "in_concours": bool(await members.awaited(site.hub.store, site.concours, player.id)),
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
async def forget_table(site: TheSite, player: MeChanging, table_id: HexId) -> None:
    """It leaves the home page of every device, and stays in the player's history."""
    await site.hub.store.write(holdings.hide_table, player.id, table_id, time.time())


@router.post("/sheets/{name}")
async def my_sheet(site: TheSite, player: MeIfAny, name: str) -> str | None:
    """This device's token for a sheet, if its player may write on it."""
    return await writers.device_token(site.hub.store, player, name) if player else None


@router.post("/sheets/{name}/forget")
async def forget_sheet(site: TheSite, player: MeChanging, name: str) -> None:
    await site.hub.store.write(holdings.drop_sheet, player.id, keeping.log_id(name))
