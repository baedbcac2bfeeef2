"""Private routes by which a list of teams is read, checked and entered, and by which a page gets a workbook."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from coinche.access.tokens import digest
from coinche.concours.changes.entries import Listed, all_told_apart
from coinche.concours.errors import Outdated
from coinche.concours.lists.reading import TeamList, read_list
from coinche.concours.lists.rows import MOST_COLUMNS, MOST_ROWS
from coinche.concours.lists.workbook import write_workbook
from coinche.concours.state import Concours
from coinche.game.refusals import Param
from coinche.protocol.errors import Invalid
from coinche.records.text import fold
from coinche.server.context import Address, TheSite
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.concours import AtConcours, ConcoursVisit
from coinche.server.routes.concours_page import ConcoursVersion, reached
from coinche.server.runtime.middleware import TEAM_LIST_PATH, WORKBOOK_PATH

router = APIRouter(responses=ERROR_RESPONSES)
Column = Annotated[int, Field(ge=0, lt=MOST_COLUMNS)]


class ListedNames(BaseModel):
    names: list[str] = Field(max_length=MOST_ROWS)


class CheckedNames(ListedNames):
    seal: str


class NameFault(BaseModel):
    reason: str
    params: dict[str, Param]
    message: str


class ListCheck(BaseModel):
    names: list[str | NameFault] = Field(description="Each as it would be entered, or why it cannot be.")
    room: int = Field(description="How many more entries the concours takes.")
    seal: str = Field(description="Sent back with the names, it ensures that they are entered just as shown.")


@router.post(TEAM_LIST_PATH)
async def read_team_list(
    visit: AtConcours,
    request: Request,
    column: Annotated[list[Column], Query(default_factory=list, max_length=MOST_COLUMNS)],
    tab: Annotated[int | None, Query(ge=0)] = None,
) -> TeamList:
    """The body is a file or pasted text. It changes nothing."""
    visit.require("organiser")
    visit.site.guards.uploads_and_shares.take(visit.address)
    read = partial(_read, await request.body(), visit.log.concours, tab, column)
    return await visit.site.hub.thinkers.run_record_job(read)


@router.post("/page/concours/{id}/list/check")
async def check_team_list(visit: AtConcours, body: ListedNames) -> ListCheck:
    visit.require("organiser")
    concours, cleaned = visit.log.concours, [_cleaned(visit, name) for name in body.names]
    apart = all_told_apart(concours, [name for name in cleaned if isinstance(name, str)])
    each = iter(apart)
    names = [next(each) if isinstance(name, str) else name for name in cleaned]
    return ListCheck(names=names, room=concours.plan.most_teams - len(concours.teams), seal=digest(*apart))


@router.post("/page/concours/{id}/list")
async def enter_team_list(visit: AtConcours, body: CheckedNames) -> ConcoursVersion:
    """All or none. If another device has entered the same list meanwhile, the seal no longer fits."""
    visit.require("organiser")
    if not (names := [*map(visit.cleaned, body.names)]):
        raise Invalid("blank_name")

    def listed(concours: Concours) -> Listed:
        if digest(*(apart := all_told_apart(concours, names))) != body.seal:
            raise Outdated("entries_changed")
        return Listed(apart)

    await visit.decide("listed", names, listed)
    visit.site.drawer.expect(visit.log.concours)
    return reached(visit)


@router.post(WORKBOOK_PATH)
async def make_workbook(site: TheSite, address: Address, request: Request) -> Response:
    """The body has the tables, as JSON. The page names the file, so no one's text reaches a header."""
    site.guards.uploads_and_shares.take(address)
    data = await site.hub.thinkers.run_record_job(partial(write_workbook, await request.body()))
    saved_as = {"Content-Disposition": 'attachment; filename="concours.xlsx"'}
    return Response(data, 200, saved_as, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")


def _read(data: bytes, concours: Concours, tab: int | None, columns: list[int]) -> TeamList:
    found, entered = read_list(data, concours.plan.melee, tab, columns), {fold(team.name) for team in concours.teams}
    lines = [
        replace(line, doubt="entered", taken=False) if fold(line.name) in entered else line for line in found.lines
    ]
    return replace(found, lines=lines)


def _cleaned(visit: ConcoursVisit, name: str) -> str | NameFault:
    try:
        return visit.cleaned(name)
    except Invalid as refusal:
        return NameFault(reason=refusal.code, params=refusal.params, message=str(refusal))
