"""Private routes of a concours's rounds: the draw, the clock and the results. They are repeated by `Coinche-Key`."""

from __future__ import annotations

import time
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field, StrictBool

from coinche.concours import doubts
from coinche.concours.changes.results import Reported, Scored
from coinche.concours.changes.rounds import Altered, Clocked, TakenBack
from coinche.concours.draw import seated
from coinche.concours.errors import Outdated
from coinche.concours.plan import MOST_TEAMS
from coinche.concours.state import Concours, Draw, Number, Report, Result, Round, Sides
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.concours import AtConcours, ConcoursVisit
from coinche.server.routes.concours_page import ConcoursVersion, reached

router = APIRouter(prefix="/page/concours/{id}/rounds/{r}", responses=ERROR_RESPONSES)


class AboutDraw(BaseModel):
    drawn: Number = Field(description="The round's, as the page shows it.")

    def round_in(self, concours: Concours, number: int) -> Round:
        if (found := concours.round(number)).drawn != self.drawn:
            raise Outdated("draw_changed")
        return found


class Insistent(AboutDraw):
    insist: StrictBool = Field(False, description="The writer has seen the warning, and still means it.")


class AlteredDraw(Insistent):
    tables: list[Sides] = Field(max_length=MOST_TEAMS // 2, description="Whoever is left out has a bye.")


class RoundClock(AboutDraw):
    seconds: Annotated[int, Field(strict=True, ge=0, le=86_400)] | None = Field(description="From now. Null stops it.")


class TableResult(Insistent):
    result: Result | None
    was: Result | None = Field(None, description="The result that this one corrects.")


class TableReport(Insistent):
    report: Report


@router.post("/draw")
async def alter_draw(visit: AtConcours, r: int, body: AlteredDraw) -> ConcoursVersion:
    def alter(concours: Concours) -> Altered:
        old = body.round_in(concours, r).draw
        altered = Altered(r, seated(concours, body.tables, old.groups, old.knockout))
        altered.check(concours)
        if not body.insist:
            doubts.question_draw(concours, altered.draw)
        _count_redraw(visit, concours, altered.draw)
        return altered

    visit.require("organiser")
    await visit.decide("altered", (r, body.drawn, body.tables), alter)
    return reached(visit)


@router.post("/take-back")
async def take_back_draw(visit: AtConcours, r: int, body: AboutDraw) -> ConcoursVersion:
    def take_back(concours: Concours) -> TakenBack:
        old, taken_back = body.round_in(concours, r).draw, TakenBack(r)
        taken_back.check(concours)
        _count_redraw(visit, concours, old)
        return taken_back

    visit.require("organiser")
    await visit.decide("taken_back", (r, body), take_back)
    return reached(visit)


@router.post("/clock")
async def set_round_clock(visit: AtConcours, r: int, body: RoundClock) -> ConcoursVersion:
    def set_clock(concours: Concours) -> Clocked:
        body.round_in(concours, r)
        return Clocked(r, None if body.seconds is None else time.time() + body.seconds)

    await visit.decide("clocked", (r, body), set_clock)
    return reached(visit)


@router.post("/tables/{t}/result")
async def enter_result(visit: AtConcours, r: int, t: int, body: TableResult) -> ConcoursVersion:
    """By the organiser or a steward."""
    scored = Scored(r, t, body.result, body.was)
    visit.require(*scored.ROLES)
    await visit.decide(scored.kind, scored, lambda concours: _questioned(concours, scored, body, scored.result))
    return reached(visit)


@router.post("/tables/{t}/report")
async def send_report(visit: AtConcours, r: int, t: int, body: TableReport) -> ConcoursVersion:
    """By a team at that table."""
    team = visit.require("team").team
    assert team
    reported = Reported(r, t, team, body.report)
    await visit.decide(reported.kind, reported, lambda concours: _questioned(concours, reported, body, body.report))
    return reached(visit)


def _count_redraw(visit: ConcoursVisit, concours: Concours, draw: Draw) -> None:
    """Online, a round that is drawn again gets new tables, and the old ones are kept for good."""
    if concours.plan.online:
        visit.site.guards.new_tables.take(visit.address, len(draw.tables))


def _questioned(
    concours: Concours, change: Scored | Reported, body: Insistent, sent: Result | Report | None
) -> Scored | Reported:
    """A warning comes after any refusal, since insisting would not help with that."""
    played = body.round_in(concours, change.round)
    change.check(concours)
    if isinstance(sent, tuple) and not (body.insist or played.secret):
        doubts.question_scores(concours, sent)
    return change
