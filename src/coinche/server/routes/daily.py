"""The deals of the day, and results on shared deals: private routes, for our own pages."""

from __future__ import annotations

import time
from functools import partial

from fastapi import APIRouter, Response
from pydantic import BaseModel

from coinche.daily import shares
from coinche.daily.days import DailyResults, Today
from coinche.game.options import Game
from coinche.server.context import Address, TheSite, json_response
from coinche.server.cookies import Me, MeIfAny
from coinche.server.errors import ERROR_RESPONSES
from coinche.tables.state import Pace

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class NewAttempt(BaseModel):
    game: Game
    pace: Pace = "normal"


class DailyTable(BaseModel):
    id: str


@router.get("/daily", response_model=Today)
async def today(site: TheSite, player: MeIfAny) -> Response:
    return json_response(await site.days.today(player, time.time()))


@router.post("/daily")
async def begin_daily(site: TheSite, address: Address, player: Me, body: NewAttempt) -> DailyTable:
    """The player's table for today's deals of this game. It is the same each time."""
    admit = partial(site.admit_table, address)
    return DailyTable(id=await site.days.begin(player, body.game, body.pace, time.time(), admit))


@router.get("/daily/{table_id}", response_model=DailyResults)
async def daily_results(site: TheSite, player: Me, table_id: str) -> Response:
    return json_response(await site.days.results(player, table_id))


@router.get("/shares", response_model=list[shares.MyShare])
async def my_shares(site: TheSite, player: MeIfAny) -> Response:
    return json_response(await shares.shared_by(site.hub, player))


@router.get("/shares/{name}/results", response_model=shares.SharedResults)
async def shared_results(site: TheSite, player: MeIfAny, name: str) -> Response:
    return json_response(await shares.results(site.hub, name, player))
