"""Private routes of the coach during play: hints, and advice on a bid."""

from __future__ import annotations

from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel

from coinche.records.questions import read_question
from coinche.records.rules_file import rules_from
from coinche.reviews.answers import Advice, Hint, ProgressShape
from coinche.server.bodies import Seen
from coinche.server.context import Address, AtTable, TheSite, json_response
from coinche.server.errors import ERROR_RESPONSES
from coinche.tables.callers import identify
from coinche.tables.commands import hints

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class Question(BaseModel):
    hand: str
    auction: str = ""
    rules: dict[str, Any] = {}


@router.post("/tables/{id}/hint", response_model=ProgressShape[Hint])
async def hint(visit: AtTable, body: Seen) -> Response:
    table = visit.room.table
    view = hints.view_for_hint(table, identify(table, visit.token), body.version)
    visit.site.guards.hints.take(visit.address)
    progress = await visit.site.coach.hint(view)
    if progress.state == "done":
        # The table is told first, so that nobody can have a hint in secret.
        await visit.room.do(visit.token, partial(hints.note_hint, version=body.version))
    return json_response(progress._asdict())


@router.post("/cards")
def read_cards(body: Question) -> list[str]:
    """The cards in what someone has typed so far, or none if it cannot be read yet."""
    try:
        return [*read_question(body.hand, "")[0]]
    except ValueError:
        return []


@router.post("/advice", response_model=ProgressShape[Advice])
async def advice(site: TheSite, address: Address, body: Question) -> Response:
    admit = partial(site.guards.reviews.take, address)
    progress = await site.coach.advice(body.hand, body.auction, rules_from(body.rules), admit)
    return json_response(progress._asdict())
