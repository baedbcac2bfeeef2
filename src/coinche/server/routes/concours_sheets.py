"""Private routes to the score sheet of a table in a concours."""

from __future__ import annotations

from fastapi import APIRouter, Response

from coinche.concours.changes.results import require_real_cards
from coinche.concours.errors import Missing, NotAllowed
from coinche.concours.state import Concours, Sides
from coinche.server.context import json_response
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.concours import AtConcours
from coinche.server.routes.concours_rounds import AboutDraw
from coinche.sheets import keeping
from coinche.sheets.errors import NoSuchSheet
from coinche.sheets.events import Meeting, Names
from coinche.sheets.view import SheetView, sheet_view

router = APIRouter(prefix="/page/concours/{id}/rounds/{r}/tables/{t}/sheet", responses=ERROR_RESPONSES)


@router.get("", response_model=SheetView | None)
async def table_sheet(visit: AtConcours, id: str, r: int, t: int) -> Response:
    """Null if that table has not begun one, or is not in the draw, which may have been taken back a moment ago."""
    try:
        name = keeping.id_of_meeting(Meeting(id, r, _sides(visit.log.concours, r, t)))
        return json_response(sheet_view(await keeping.load(visit.site.hub.store, name)))
    except (Missing, NoSuchSheet):
        return json_response(None)


@router.post("")
async def open_table_sheet(visit: AtConcours, id: str, r: int, t: int, body: AboutDraw) -> str:
    """By a team at that table. The answer is the id of the sheet, on which that team's token writes."""
    team, concours = visit.require("team").team, visit.log.concours
    require_real_cards(concours)
    if body.round_in(concours, r).place_of(team) != t - 1:
        raise NotAllowed("own_table_only")
    visit.site.guards.sheet_changes.take(f"{id} team {team}")
    sides = _sides(concours, r, t)
    return await keeping.open_meeting(
        visit.site.hub.store, Meeting(id, r, sides), concours.rules, _names(concours, sides)
    )


def _sides(concours: Concours, number: int, table: int) -> Sides:
    """It refuses a round or a table that is not in the draw."""
    concours.result(number, table)
    return concours.round(number).draw.tables[table - 1].sides


def _names(concours: Concours, sides: Sides) -> Names:
    names = [concours.team(team).name for team in sides[0] + sides[1]]
    if concours.plan.melee:
        return {"N": names[0], "S": names[1], "E": names[2], "W": names[3]}
    return {"NS": names[0], "EW": names[1]}
