"""Private routes that belong to no table: what the pages need to start, the rules form, and QR codes."""

from __future__ import annotations

from typing import Any

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from coinche.bots import DEFAULT_LEVEL
from coinche.game.options import Value
from coinche.lessons.sample import Sample, sample
from coinche.protocol.rules import rules_in_file
from coinche.protocol.setup import Setup, usual_setup
from coinche.records.rules_file import rules_from, write_rules
from coinche.server.context import TheSite, json_response
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.stamped import stamped_response

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class QrText(BaseModel):
    text: str = Field(min_length=1, max_length=700)


@router.get("/setup", response_model=Setup)
async def setup(site: TheSite, request: Request) -> Response:
    # Someone has opened the game, so they will probably play the default bots soon.
    site.hub.thinkers.expect([DEFAULT_LEVEL])
    limits = site.guards.limits
    here: Setup = {
        **usual_setup(),
        "network_url": site.network_url,
        "name_characters": limits.name_characters,
        "chat_characters": limits.chat_characters,
        "body_bytes": limits.body_bytes,
        "record_bytes": limits.record_bytes,
    }
    return stamped_response(request, {name: value for name, value in here.items() if name != "now"})


@router.post("/rules/read")
async def import_rules(request: Request) -> dict[str, Value]:
    """The body is the file's bytes, in whatever encoding it was saved."""
    return rules_in_file(await request.body())


@router.post("/rules/write", response_class=PlainTextResponse)
async def export_rules(body: dict[str, Any]) -> str:
    return write_rules(rules_from(body))


@router.post("/rules/sample", response_model=Sample)
async def score_sample(body: dict[str, Any]) -> Response:
    return json_response(sample(rules_from(body)))


@router.post("/qr")
def qr_code(body: QrText) -> list[str]:
    """Rows of 0 and 1, for the page to draw."""
    return ["".join(map(str, row)) for row in segno.make_qr(body.text).matrix]
