"""Private routes of an online concours: its players, its notices, its season and the deals of a duplicate round."""

from __future__ import annotations

import asyncio
import json
import time

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from coinche.access.tokens import digest
from coinche.concours import comparison, members, notices, seasons, seating, weekly
from coinche.concours.standings import Placing
from coinche.players import moderation
from coinche.players.errors import NoPlayer
from coinche.server.context import TheSite, json_response
from coinche.server.cookies import BrowsersPlayer, Me
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.concours import AtConcours, ConcoursVisit, EnteredTeam, NewTeam, enter
from coinche.store.queries import concours as queries
from coinche.store.queries.players import Player

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)
_MOST_LISTED = 20
_MOST_LOOKED_AT = 200
_LISTED_FOR = 5 * weekly.WEEK
"""Seconds after its last change."""
_LATE = 3600
"""Seconds for which a concours stays listed while it lacks the teams to start."""


class PlayersConcours(TypedDict):
    id: str
    name: str
    over: bool
    team: str
    placing: Placing | None
    field: int


class TeamPlayers(TypedDict):
    names: list[str | None]
    free: int
    """How many more can join."""


class TeamMember(TypedDict):
    id: str
    """It means nothing outside this concours."""
    name: str | None


class TableCall(TypedDict):
    name: str
    """The concours's."""
    table: str


class Attendance(TypedDict):
    players: dict[int, list[str | None]]
    """The names in each team."""
    away: dict[str, list[str | None]]
    """The names of those who are missing from each table in play, by its id."""


@router.post("/concours/{id}/teams")
async def enter_as_player(visit: AtConcours, body: NewTeam, player: BrowsersPlayer) -> EnteredTeam:
    """As the public route, with this browser's player in the team."""
    return await enter(visit, body, _required(player))


@router.post("/concours/{id}/team/players")
async def join_team(visit: AtConcours, player: BrowsersPlayer) -> None:
    """This browser's player joins the team whose link this is."""
    team, player = visit.require("team").team, _required(player)
    assert team
    moderation.require_welcome(player, visit.log.concours.plan.listed)
    visit.site.guards.player_changes.take(player.id)
    await members.join(visit.site.hub.store, visit.log, team, player.id)


@router.post("/concours/{id}/leave")
async def leave_team(visit: AtConcours, player: BrowsersPlayer) -> None:
    """This browser's player leaves their team, before the first draw."""
    player = _required(player)
    visit.site.guards.player_changes.take(player.id)
    await members.leave(visit.site.hub.store, visit.site.concours, visit.log, player.id)


@router.get("/concours/{id}/teams/{team}/members")
async def team_members(visit: AtConcours, team: int) -> list[TeamMember]:
    return [{"id": name, "name": member.name} for name, member in (await _members(visit, team)).items()]


@router.post("/concours/{id}/teams/{team}/members/{member}/removal")
async def remove_member(visit: AtConcours, team: int, member: str) -> None:
    """Before the first draw. The team stays entered, and a repeat changes nothing."""
    if found := (await _members(visit, team)).get(member):
        await members.remove(visit.site.hub.store, visit.log, found)


@router.get("/concours/{id}/teams/{team}/players")
async def team_players(visit: AtConcours, team: int) -> TeamPlayers:
    places = seating.places_in(visit.log.concours, team)
    names = (await members.names_by_team(visit.site.hub.store, visit.log)).get(team, [])
    return {"names": names, "free": max(0, places - len(names))}


@router.get("/concours/{id}/attendance")
async def attendance(visit: AtConcours) -> Attendance:
    visit.require("organiser", "steward")
    players = await members.names_by_team(visit.site.hub.store, visit.log)
    return {"players": players, "away": await members.away_by_table(visit.site.hub, visit.log.concours)}


@router.get("/me/concours")
async def own_concours(site: TheSite, player: Me) -> list[PlayersConcours]:
    """The latest that the player has entered."""
    return [
        PlayersConcours(
            id=name,
            name=own["name"],
            over=own["over"],
            team=own["team"]["name"],
            placing=own["placing"],
            field=own["field"],
        )
        for name, own in (await members.entered(site.hub.store, site.concours, player.id, _MOST_LISTED)).items()
    ]


@router.get("/me/concours-call")
async def call_to_table(site: TheSite, player: Me) -> TableCall | None:
    """The table at which one of the player's concours expects them now."""
    for own in (await members.awaited(site.hub.store, site.concours, player.id)).values():
        if (game := own["game"]) and game["at"]["state"] != "in" and (table := game["at"]["id"]):
            return {"name": own["name"], "table": table}
    return None


@router.get("/concours/{id}/rounds/{r}/deals/{number}", response_model=comparison.ComparedDeal)
async def compare_deal(visit: AtConcours, r: int, number: int) -> Response:
    # The round may have ended this instant, and its tables must be open before their reviews are offered.
    await visit.site.runner.run(visit.log)
    return json_response(await comparison.compare(visit.site.hub, visit.log.concours, r, number))


@router.get("/listed-concours")
async def listed_concours(site: TheSite) -> list[notices.ListedConcours]:
    """The public ones that have yet to start, the soonest first."""
    now = time.time()
    lines = map(json.loads, await site.hub.store.read(queries.listings, now - _LISTED_FOR, _MOST_LOOKED_AT))
    coming = (line for line in lines if line["starts_at"] > now - _LATE)
    return sorted(coming, key=lambda line: line["starts_at"])[:_MOST_LISTED]


@router.get("/concours/{id}/calendar")
async def calendar_file(request: Request, visit: AtConcours, id: str) -> Response:
    text = notices.calendar(visit.log.concours, f"{request.base_url}concours/{id}", time.time())
    saved_as = {"Content-Disposition": 'attachment; filename="concours.ics"'}
    return Response(text, media_type="text/calendar", headers=saved_as)


@router.get("/concours/{id}/season")
async def season_table(visit: AtConcours) -> list[weekly.SeasonLine]:
    """Of this concours and those of the weeks before it."""
    logs = await seasons.season_to(visit.site.concours, visit.log)
    entrants = [await visit.site.hub.store.read(queries.members_of, log.id) for log in logs]
    return await asyncio.to_thread(weekly.season, [*zip((log.concours for log in logs), entrants, strict=True)])


async def _members(visit: ConcoursVisit, team: int) -> dict[str, queries.Member]:
    visit.require("organiser")
    found = await members.of_team(visit.site.hub.store, visit.log, team)
    return {digest(visit.log.id, member.player_id)[:16]: member for member in found}


def _required(player: Player | None) -> Player:
    if player is None:
        raise NoPlayer("no_player")
    return player
