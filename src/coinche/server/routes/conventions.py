"""The private route that says what a call shows. It knows no table, so it serves a review too, and sees no hand."""

from __future__ import annotations

from fastapi import APIRouter

from coinche.bots.conventions.meanings import Meaning
from coinche.protocol.rules import CallsSoFar
from coinche.server.errors import ERROR_RESPONSES

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


@router.post("/meaning")
def meaning_of_last_call(body: CallsSoFar) -> Meaning:
    return body.meaning_of_last()
