"""Private routes of the rules page and the guided first deal."""

from __future__ import annotations

from typing import Any

from fastapi import APIRouter, Response

from coinche.lessons import first_deal, guide
from coinche.protocol.bodies import OpenedTable
from coinche.protocol.rules import NewLesson
from coinche.records.rules_file import rules_from
from coinche.server.context import Address, RequestKey, TheSite, json_response
from coinche.server.errors import ERROR_RESPONSES
from coinche.tables.state import Settings

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


@router.post("/rules/guide", response_model=guide.Guide)
async def rules_guide(body: dict[str, Any]) -> Response:
    return json_response(guide.guide(rules_from(body)))


@router.post("/lesson")
async def lesson(site: TheSite, address: Address, key: RequestKey, body: NewLesson) -> OpenedTable:
    """A table that begins once South's seat is taken."""
    rules = rules_from(body.rules)
    site.admit_table(address)
    table_id, token = await site.hub.open(rules, Settings(body.pace), first_deal.BOTS, first_deal.lesson(rules), key)
    return OpenedTable(id=table_id, token=token)
