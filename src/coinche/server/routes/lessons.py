"""Private routes of the rules page and the guided first deal."""

from __future__ import annotations

from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel

from coinche.game.seats import Seat
from coinche.lessons import guide
from coinche.records.rules_file import rules_from
from coinche.server.bodies import OpenedTable
from coinche.server.context import Address, TheSite, json_response
from coinche.server.errors import ERROR_RESPONSES
from coinche.tables.state import Given, Pace, Settings

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)
# Whatever level the newcomer has chosen: these bots keep the bidding custom that the lesson teaches.
_BOTS = dict.fromkeys(Seat.S.round[1:], "club")


class Lesson(BaseModel):
    rules: dict[str, Any] = {}
    pace: Pace = "normal"


@router.post("/rules/guide")
async def rules_guide(body: dict[str, Any]) -> Response:
    return json_response(guide.guide(rules_from(body)))


@router.post("/lesson")
async def lesson(site: TheSite, address: Address, body: Lesson) -> OpenedTable:
    """A table that begins once South's seat is taken."""
    rules = rules_from(body.rules)
    site.admit_table(address)
    table_id, token = await site.hub.open(rules, Settings(body.pace), _BOTS, Given(guide.first_deal(rules)))
    return OpenedTable(id=table_id, token=token)
