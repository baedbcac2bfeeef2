"""Private routes of the coach during play: hints, and advice on a bid or a take."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from coinche.coach.questions import Turn, ask
from coinche.protocol.bodies import Seen
from coinche.records.questions import LetterC, read_beginning
from coinche.records.rules_file import rules_from
from coinche.reviews.answers import Advice, Hint, ProgressShape, TakeAdvice
from coinche.server.context import Address, AtTable, TheSite, json_response
from coinche.server.errors import ERROR_RESPONSES
from coinche.tables.callers import identify
from coinche.tables.commands import hints

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class Question(BaseModel):
    hand: str
    auction: str = ""
    rules: dict[str, Any] = {}
    letter_c: LetterC = "usual"
    turned: str = ""
    place: int | None = Field(None, ge=1, le=4)
    round: int | None = Field(None, ge=1, le=2)


class HalfTyped(BaseModel):
    hand: str
    size: int = Field(8, ge=1, le=8)
    letter_c: LetterC = "usual"


class CardsRead(BaseModel):
    cards: list[str]
    rest: str
    """The end of the text, from where it cannot be read yet."""


@router.post("/tables/{id}/hint", response_model=ProgressShape[Hint])
async def hint(visit: AtTable, body: Seen) -> Response:
    table = visit.room.table
    view = hints.view_for_hint(table, identify(table, visit.token), body.version)
    visit.site.guards.hints.take(visit.address)
    progress = await visit.site.coach.hint(view)
    if progress.state == "done":
        # The table is told first, so that nobody can have a hint in secret.
        await visit.room.do(visit.token, partial(hints.note_hint, version=body.version))
    return json_response(progress.without_steps())


@router.post("/cards")
def read_cards(body: HalfTyped) -> CardsRead:
    """The cards in what someone has typed so far."""
    cards, rest = read_beginning(body.hand, body.size, body.letter_c)
    # Half a surrogate pair could not be sent back as UTF-8.
    return CardsRead(cards=[*cards], rest=rest.encode(errors="replace").decode())


@router.post("/advice", response_model=ProgressShape[Advice | TakeAdvice])
async def advice(site: TheSite, address: Address, body: Question) -> Response:
    admit = partial(site.guards.reviews.take, address)
    rules, when = rules_from(body.rules), Turn(body.place, body.round)
    view = await asyncio.to_thread(ask, body.hand, body.auction, rules, body.letter_c, body.turned, when)
    progress = await site.coach.advice(view, admit)
    return json_response(progress.without_steps())
