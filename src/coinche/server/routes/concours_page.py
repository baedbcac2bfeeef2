"""Private routes of a concours: its plan, entries, links and file. Changes are repeated by `Coinche-Key`."""

from __future__ import annotations

import time
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, StrictBool

from coinche.access.tokens import derive_token, digest
from coinche.concours import files, seasons, trail
from coinche.concours.changes import Event
from coinche.concours.changes.entries import EntriesSet, KeptAt, Renamed, Withdrew, told_apart
from coinche.concours.changes.organising import Linked, Planned, Unlinked
from coinche.concours.plan import Plan
from coinche.concours.state import Link, Number, Role
from coinche.players import moderation
from coinche.protocol.bodies import Key
from coinche.records.rules_file import rules_from
from coinche.server.context import Address, RequestKey, Site, TheSite, json_response
from coinche.server.cookies import BrowsersPlayer
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.concours import AtConcours, ConcoursVisit, OpenedConcours, keep_new
from coinche.server.runtime.middleware import CONCOURS_FILE_PATH
from coinche.server.text import clean_name
from coinche.store.queries.players import Player

router = APIRouter(prefix="/page/concours", responses=ERROR_RESPONSES)


class WholePlan(BaseModel):
    name: str
    rules: dict[str, Any] = {}
    plan: Plan = Plan()

    def planned(self, site: Site, player: Player | None) -> Planned:
        self.plan.check()
        moderation.require_welcome(player, self.plan.listed)
        return Planned(clean_name(self.name, site.guards.limits), rules_from(self.rules), self.plan)


class ConcoursVersion(BaseModel):
    version: int


class EntriesWish(BaseModel):
    open: StrictBool


class TeamName(BaseModel):
    name: str


class TeamTable(BaseModel):
    table: Number | None


class TeamWithdrawal(BaseModel):
    withdrawn: StrictBool = True


class NewConcoursLink(BaseModel):
    key: Key
    role: Role
    name: str | None = None
    team: Number | None = None


class MadeConcoursLink(BaseModel):
    id: int
    token: str


def reached(visit: ConcoursVisit) -> ConcoursVersion:
    return ConcoursVersion(version=visit.log.concours.version)


@router.post("")
async def open_planned(
    site: TheSite, address: Address, key: RequestKey, body: WholePlan, player: BrowsersPlayer
) -> OpenedConcours:
    return await keep_new(site, address, key, [Event(time.time(), body.planned(site, player))])


@router.post(CONCOURS_FILE_PATH.removeprefix(router.prefix))
async def import_concours(
    site: TheSite, address: Address, key: RequestKey, request: Request, player: BrowsersPlayer
) -> OpenedConcours:
    """The body is an exported file. The copy has a new id, under which all the old tokens work."""
    site.guards.uploads_and_shares.take(address)
    read = partial(files.read_file, await request.body(), site.guards.limits.name_characters)
    events = await site.hub.thinkers.run_record_job(read)
    plans = [event.change.plan for event in events if isinstance(event.change, Planned)]
    moderation.require_welcome(player, plans[-1].listed)
    return await keep_new(site, address, key, events)


@router.get("/{id}/file")
async def export_concours(visit: AtConcours) -> Response:
    visit.require("organiser")
    data = files.write_file(await visit.site.concours.lines(visit.log))
    saved_as = {"Content-Disposition": 'attachment; filename="concours.jsonl"'}
    return Response(data, media_type="application/jsonl", headers=saved_as)


@router.get("/{id}/trail", response_model=list[trail.TrailLine])
async def concours_trail(visit: AtConcours, before: Annotated[int, Query(ge=1)] = 2**31) -> Response:
    """For the next page, send the last line's version as `before`."""
    visit.require("organiser", "steward")
    return json_response(await trail.read(visit.site.hub.store, visit.log, before))


@router.post("/{id}/plan")
async def change_plan(visit: AtConcours, body: WholePlan, player: BrowsersPlayer) -> ConcoursVersion:
    await visit.make(body.planned(visit.site, player))
    return reached(visit)


@router.post("/{id}/entries")
async def set_entries(visit: AtConcours, body: EntriesWish) -> ConcoursVersion:
    await visit.make(EntriesSet(body.open))
    return reached(visit)


@router.post("/{id}/teams/{team}/name")
async def rename_team(visit: AtConcours, team: int, body: TeamName) -> ConcoursVersion:
    name = visit.cleaned(body.name)
    await visit.decide("renamed", (team, name), lambda concours: Renamed(team, told_apart(concours, name, team)))
    return reached(visit)


@router.post("/{id}/teams/{team}/table")
async def keep_team_at(visit: AtConcours, team: int, body: TeamTable) -> ConcoursVersion:
    await visit.make(KeptAt(team, body.table))
    return reached(visit)


@router.post("/{id}/teams/{team}/withdrawal")
async def withdraw_team(visit: AtConcours, team: int, body: TeamWithdrawal) -> ConcoursVersion:
    await visit.make(Withdrew(team, body.withdrawn))
    return reached(visit)


@router.get("/{id}/links")
async def concours_links(visit: AtConcours) -> list[Link]:
    """The caller's own comes first. Only the organiser gets the others."""
    own = visit.require("organiser", "steward", "team")
    return [own, *(link for link in visit.log.concours.links.values() if own.role == "organiser" and link != own)]


@router.post("/{id}/links")
async def make_link(visit: AtConcours, body: NewConcoursLink) -> MadeConcoursLink:
    token, name = derive_token(body.key, "concours", "link"), visit.cleaned(body.name) if body.name else ""
    linked = Linked(digest(token), body.role, name, body.team)
    visit.require("organiser")
    await visit.decide(linked.kind, linked, lambda _: linked, body.key)
    return MadeConcoursLink(id=visit.log.concours.links[linked.token].id, token=token)


@router.post("/{id}/links/{link}/withdrawal")
async def withdraw_link(visit: AtConcours, link: int) -> ConcoursVersion:
    await visit.make(Unlinked(link))
    await seasons.withdraw_in_other_weeks(visit.site.concours, visit.log, link, visit.token)
    return reached(visit)
