"""Private routes of short codes: a table's, and one that moves a seat to another device."""

from __future__ import annotations

import time
from functools import partial

from fastapi import APIRouter
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coinche.access import codes
from coinche.game.seats import Seat
from coinche.protocol.bodies import Key
from coinche.server.context import Address, AtTable, TheSite
from coinche.server.errors import ERROR_RESPONSES
from coinche.tables.commands import transfers

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class TypedCode(BaseModel):
    code: str = Field(max_length=64)


class Code(TypedCode):
    key: Key
    table: str | None = None
    """Where the code was found to lead. With it, the request can be repeated after the code has expired."""
    held: list[str] = Field([], max_length=2)
    """The tokens that this device has there. A seat among them is given up."""


class Destination(TypedDict):
    id: str
    seat: Seat | None
    """The seat that a seat's code would move."""


class FoundTable(TypedDict):
    id: str
    token: str | None
    host_token: str | None


class TransferCode(TypedDict):
    code: str
    life: float


@router.post("/codes/look")
async def look_up_code(site: TheSite, address: Address, body: TypedCode) -> Destination:
    """Where a code leads, without using it."""
    code = codes.read_code(body.code)
    with site.guards.wrong_codes.unless_right(address):
        table = (await site.hub.with_code(code)).table
        seat = transfers.offered_seat(table, time.time(), code) if len(code) == codes.TRANSFER_CODE_LENGTH else None
    return {"id": table.id, "seat": seat}


@router.post("/codes")
async def use_code(site: TheSite, address: Address, body: Code) -> FoundTable:
    """A table's code leads to it. A seat's code also moves the seat here."""
    code = codes.read_code(body.code)
    token = host_token = None
    with site.guards.wrong_codes.unless_right(address):
        room = await (site.hub.room(body.table) if body.table else site.hub.with_code(code))
        if body.table or len(code) == codes.TRANSFER_CODE_LENGTH:
            table = await room.do(None, partial(transfers.take_transfer, code=code, key=body.key, held=body.held))
            token, host_token = transfers.transferred_tokens(table, code, body.key)
    return {"id": room.table.id, "token": token, "host_token": host_token}


@router.post("/tables/{id}/transfer")
async def offer_transfer(visit: AtTable) -> TransferCode:
    visit.count_change()
    return {
        "code": await visit.site.hub.offer_transfer(visit.room, visit.token),
        "life": codes.TRANSFER_CODE_LIFE,
    }
