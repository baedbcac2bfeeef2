"""The private route by which a match that was played offline joins its player's history."""

from __future__ import annotations

from fastapi import APIRouter, Request
from pydantic import ValidationError
from typing_extensions import TypedDict

from coinche.progress import joining
from coinche.protocol.errors import Invalid, describe_invalid
from coinche.server.context import Address, TheSite
from coinche.server.cookies import MeChanging
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.runtime.middleware import PARCEL_PATH
from coinche.server.text import clean_name
from coinche.tables.parcels import Parcel

router = APIRouter(responses=ERROR_RESPONSES)


class JoinedMatch(TypedDict):
    table: str


@router.post(PARCEL_PATH)
async def join_history(site: TheSite, address: Address, player: MeChanging, request: Request) -> JoinedMatch:
    """The body is a parcel. It may be as large as a record, so it is read off the event loop."""
    limits, body = site.guards.limits, await request.body()
    site.guards.uploads_and_shares.take(address)
    parcel = await site.hub.thinkers.run_record_job(lambda: _read(body))
    parcel.rules_name = clean_name(parcel.rules_name, limits) if parcel.rules_name else None
    return {"table": await joining.join(site.hub, player, parcel, limits.record_deals)}


def _read(body: bytes) -> Parcel:
    try:
        return Parcel.model_validate_json(body)
    except ValidationError as invalid:
        error = invalid.errors(include_input=False)[0]
        problem = describe_invalid({"type": "", "loc": ("body", *error["loc"]), "msg": error["msg"]})
        raise Invalid("bad_request", problem=problem) from None
