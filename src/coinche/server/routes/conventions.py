"""The private route that says what a call shows. It knows no table, so it serves a review too, and sees no hand."""

from __future__ import annotations

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from coinche.bots.conventions.meanings import Meaning, meaning
from coinche.game.actions import Move, parse_action
from coinche.game.agreements import Agreements
from coinche.game.calling import begin_calling
from coinche.game.cards import PACK, Card
from coinche.game.refusals import IllegalAction
from coinche.game.seats import Seat
from coinche.records.record import MAX_ACTIONS
from coinche.records.rules_file import rules_from
from coinche.server.errors import ERROR_RESPONSES, Invalid
from coinche.tables.views.fields import UnusualCards

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class CallsSoFar(BaseModel):
    rules: dict[str, Any] = {}
    agreements: UnusualCards = {}
    turned: str | None = Field(None, pattern=f"^({'|'.join(PACK)})$")
    calls: list[Annotated[str, Field(pattern=r"^[SENW]:\w{1,12}$")]] = Field(min_length=1, max_length=MAX_ACTIONS)
    """As a record spells them, so that the longest auction fits in a request."""


@router.post("/meaning")
def meaning_of_last_call(body: CallsSoFar) -> Meaning:
    rules = rules_from(body.rules)
    if rules.turns_a_card != (body.turned is not None):
        raise Invalid("bad_request", problem="turned: a card in Belote, and none in Coinche")
    moves = [Move(Seat(call[0]), parse_action(call[2:], rules.max_bid)) for call in body.calls]
    calling = before = begin_calling(rules, moves[0].seat.previous, Card(body.turned) if body.turned else None)
    for move in moves:
        if calling.turn is None:
            raise IllegalAction("auction_over")
        before, calling = calling, calling.act(*move)
    return meaning(before, moves[-1], Agreements(**body.agreements))
