"""Private routes of the score sheet."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Response

from coinche.protocol.sheets import Heading, NewSheet, OpenedSheet, Repeatable, Ruling, SeenVersion, Trial, Writing
from coinche.records.rules_file import rules_from
from coinche.server.context import Address, Site, TheSite, json_response
from coinche.server.errors import ERROR_RESPONSES
from coinche.sheets import keeping, writers
from coinche.sheets.errors import NotAWriter, OfConcours
from coinche.sheets.events import Sheet
from coinche.sheets.view import SheetView, sheet_view
from coinche.tables.views.fields import ResultShape

router = APIRouter(prefix="/page/sheets", responses=ERROR_RESPONSES)


@dataclass(frozen=True, slots=True)
class SheetVisit:
    """One request at one sheet."""

    site: Site
    name: str
    address: str
    token: str | None

    async def proof(self) -> str:
        return await writers.proof_of(self.site.hub.store, self.token or "")

    async def require_writer(self, sheet: Sheet) -> None:
        if meeting := sheet.opened.meeting:
            link = (await self.site.concours.find(meeting.concours)).link(self.token)
            if not link or link.team not in meeting.sides[0] + meeting.sides[1]:
                raise NotAWriter("not_a_writer")
        else:
            keeping.require_writer(sheet, await self.proof())

    async def admit(self, sheet: Sheet) -> None:
        await self.require_writer(sheet)
        self.site.guards.sheet_changes.take(f"{self.name} {self.address}")

    async def plain_sheet(self) -> Sheet:
        """For what a concours decides, and its teams may not."""
        sheet = await keeping.load(self.site.hub.store, self.name)
        if sheet.opened.meeting:
            raise OfConcours("sheet_of_concours")
        return sheet


async def _visit(
    site: TheSite, name: str, address: Address, authorization: Annotated[str, Header()] = ""
) -> SheetVisit:
    scheme, _, token = authorization.partition(" ")
    bearer = token.strip() if scheme.lower() == "bearer" else ""
    return SheetVisit(site, name, address, bearer if authorization else None)


AtSheet = Annotated[SheetVisit, Depends(_visit)]


@router.post("")
async def open_sheet(site: TheSite, address: Address, body: NewSheet) -> OpenedSheet:
    name, token = await keeping.create(
        site.hub.store,
        body.key,
        rules_from(body.rules),
        body.name_of_rules(site.guards.limits.name_characters),
        body.seating(site.guards.limits.name_characters),
        admit=lambda: site.guards.new_sheets.take(address),
    )
    return OpenedSheet(id=name, token=token)


@router.post("/working", response_model=ResultShape)
async def working(body: Trial) -> Response:
    """What an entry would score. Nothing is stored."""
    return json_response(body.entry.working(rules_from(body.rules)))


@router.get("/{name}", response_model=SheetView | None)
async def follow(site: TheSite, name: str, visit: AtSheet, seen: SeenVersion = 0) -> Response:
    """Null if the sheet is still at the version `seen`. A token, if one is sent, must be the writers'."""
    if seen and visit.token is None and await keeping.is_at(site.hub.store, name, seen):
        return json_response(None)
    sheet = await keeping.load(site.hub.store, name)
    if visit.token is not None:
        await visit.require_writer(sheet)
    return json_response(sheet_view(sheet))


@router.post("/{name}/lines", response_model=SheetView)
async def write(site: TheSite, name: str, body: Writing, visit: AtSheet) -> Response:
    change, most = body.change(), site.guards.limits.sheet_lines
    return json_response(sheet_view(await keeping.write(site.hub.store, name, change, most, visit.admit)))


@router.post("/{name}/heading", response_model=SheetView)
async def change_heading(site: TheSite, name: str, body: Heading, visit: AtSheet) -> Response:
    await visit.admit(await keeping.load(site.hub.store, name))
    seating = body.seating(site.guards.limits.name_characters)
    return json_response(sheet_view(await keeping.change_heading(site.hub.store, name, body.key, seating)))


@router.post("/{name}/rules", response_model=SheetView)
async def change_rules(site: TheSite, name: str, body: Ruling, visit: AtSheet) -> Response:
    await visit.admit(await visit.plain_sheet())
    rules, rules_name = rules_from(body.rules), body.name_of_rules(site.guards.limits.name_characters)
    return json_response(sheet_view(await keeping.change_rules(site.hub.store, name, body.key, rules, rules_name)))


@router.post("/{name}/rescored", response_model=SheetView)
async def rescored(site: TheSite, name: str, body: Ruling) -> Response:
    """What the sheet would be under other rules. Nothing is stored."""
    return json_response(sheet_view(await keeping.load(site.hub.store, name), rules_from(body.rules)))


@router.post("/{name}/rematch", response_model=SheetView)
async def open_rematch(site: TheSite, address: Address, name: str, visit: AtSheet) -> Response:
    """The answer is the finished sheet, which now names its rematch."""
    await visit.admit(await visit.plain_sheet())
    sheet = await keeping.open_rematch(site.hub.store, name, admit=lambda: site.guards.new_sheets.take(address))
    return json_response(sheet_view(sheet))


@router.post("/{name}/link")
async def withdraw_link(site: TheSite, name: str, body: Repeatable, visit: AtSheet) -> OpenedSheet:
    """Withdraw every link that writes on the sheet. The answer has the only token that now does."""
    await visit.plain_sheet()
    site.guards.sheet_changes.take(f"link {name} {visit.address}")
    return OpenedSheet(id=name, token=await keeping.withdraw_link(site.hub.store, name, body.key, await visit.proof()))
