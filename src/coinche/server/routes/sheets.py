"""Private routes of the score sheet."""

from __future__ import annotations

from typing import Annotated, Any

from fastapi import APIRouter, Header, Query, Response
from pydantic import BaseModel, Field

from coinche.game.seats import Seat
from coinche.records.rules_file import rules_from
from coinche.server.bodies import Whole
from coinche.server.context import Address, Site, TheSite, json_response
from coinche.server.errors import ERROR_RESPONSES, Invalid
from coinche.server.text import clean_name
from coinche.sheets import keeping
from coinche.sheets.events import Entry, Names, Sheet
from coinche.sheets.view import SheetView, sheet_view
from coinche.tables.views.fields import ResultShape

router = APIRouter(prefix="/page/sheets", responses=ERROR_RESPONSES)
Random = Annotated[str, Field(pattern=r"^[0-9a-f]{16,64}$")]
Authorization = Annotated[str, Header()]


class Heading(BaseModel):
    names: Names = {}
    first_dealer: Seat = Seat.S

    def cleaned(self, site: Site) -> Names:
        return {who: clean_name(name, site.guards.limits) for who, name in self.names.items() if name.strip()}


class NewSheet(Heading):
    rules: dict[str, Any] = {}


class OpenedSheet(BaseModel):
    id: str
    token: str


class Trial(BaseModel):
    rules: dict[str, Any]
    entry: Entry


class Writing(BaseModel):
    key: Random
    writer: Random
    seen: Whole
    entry: Entry | None
    line: Random | None = None
    ahead: Whole = 0
    insist: bool = False


@router.post("")
async def open_sheet(site: TheSite, address: Address, body: NewSheet) -> OpenedSheet:
    rules, names = rules_from(body.rules), body.cleaned(site)
    site.guards.new_sheets.take(address)
    name, token = await keeping.create(site.hub.store, rules, names, body.first_dealer)
    return OpenedSheet(id=name, token=token)


@router.post("/working", response_model=ResultShape)
async def working(body: Trial) -> Response:
    """What an entry would score. Nothing is stored."""
    return json_response(body.entry.working(rules_from(body.rules)))


@router.get("/{name}", response_model=SheetView | None)
async def follow(
    site: TheSite, name: str, seen: Annotated[int, Query(ge=0, lt=2**31)] = 0, authorization: Authorization = ""
) -> Response:
    """Null if the sheet is still at the version `seen`. A token, if one is sent, must be the writers'."""
    if seen and not authorization and await keeping.is_at(site.hub.store, name, seen):
        return json_response(None)
    sheet = await keeping.load(site.hub.store, name)
    if authorization:
        keeping.require_writer(sheet, _token(authorization))
    return json_response(sheet_view(sheet))


@router.post("/{name}/lines", response_model=SheetView)
async def write(
    site: TheSite, address: Address, name: str, body: Writing, authorization: Authorization = ""
) -> Response:
    if body.entry is None and body.line is None:
        raise Invalid("bad_request", problem="Give an entry, or a line to remove")

    def admit(sheet: Sheet) -> None:
        _admit(site, address, name, sheet, authorization)

    change, most = keeping.Change(**dict(body)), site.guards.limits.sheet_lines
    return json_response(sheet_view(await keeping.write(site.hub.store, name, change, most, admit)))


@router.post("/{name}/heading", response_model=SheetView)
async def set_heading(
    site: TheSite, address: Address, name: str, body: Heading, authorization: Authorization = ""
) -> Response:
    _admit(site, address, name, await keeping.load(site.hub.store, name), authorization)
    return json_response(
        sheet_view(await keeping.set_heading(site.hub.store, name, body.cleaned(site), body.first_dealer))
    )


def _admit(site: Site, address: str, name: str, sheet: Sheet, authorization: str) -> None:
    keeping.require_writer(sheet, _token(authorization))
    site.guards.sheet_changes.take(f"{name} {address}")


def _token(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
