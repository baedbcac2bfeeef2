"""The players of an online concours's teams, for whom seats are kept at each round."""

from __future__ import annotations

import time
from contextlib import suppress

from coinche.concours import schedule, views
from coinche.concours.changes.entries import Withdrew
from coinche.concours.errors import OutOfTurn, Unfit
from coinche.concours.keeping import Keeper, Log
from coinche.concours.seating import places_in
from coinche.concours.state import Concours
from coinche.live.hub import Damaged, Hub
from coinche.records.text import fold
from coinche.store.queries import concours as queries
from coinche.store.queries.concours import Member
from coinche.store.store import Store
from coinche.tables.errors import NotFound

_MOST_AWAITED = 5
"""Of a player's latest concours, how many the home page watches for a round."""


async def entered(store: Store, keeper: Keeper, player_id: str, limit: int) -> dict[str, views.TeamView]:
    """The player's team in each of their latest concours, by its id."""
    teams = {}
    for name, team in await store.read(queries.entered, player_id, limit):
        log = await keeper.find(name)
        teams[name] = views.team_view(log.view(views.hall_view), log.concours.team(team).joined or team)
    return teams


async def awaited(store: Store, keeper: Keeper, player_id: str) -> dict[str, views.TeamView]:
    """Those in which the player may yet be called to a table."""
    teams = await entered(store, keeper, player_id, _MOST_AWAITED)
    return {name: own for name, own in teams.items() if not own["over"] and not own["team"]["withdrawn"]}


async def of_team(store: Store, log: Log, team: int) -> list[Member]:
    members = await store.read(queries.members_of, log.id)
    return [member for member in members if team in (member.team, log.concours.team(member.team).joined)]


async def team_of(store: Store, log: Log, player_id: str) -> int | None:
    team = (await store.find(queries.teams_of, (log.id, player_id))).get((log.id, player_id))
    return team and (log.concours.team(team).joined or team)


async def by_team(store: Store, log: Log) -> dict[int, list[Member]]:
    """Someone who entered alone counts in the team that they were given."""
    teams: dict[int, list[Member]] = {}
    for member in await store.read(queries.members_of, log.id):
        teams.setdefault(log.concours.team(member.team).joined or member.team, []).append(member)
    return teams


async def names_by_team(store: Store, log: Log) -> dict[int, list[str | None]]:
    return {team: [each.name for each in members] for team, members in (await by_team(store, log)).items()}


async def away_by_table(hub: Hub, concours: Concours) -> dict[str, list[str | None]]:
    """Who is missing from each table in play. It tells nothing of the cards, so it can be given in duplicate."""
    played, away = schedule.round_in_play(concours), {}
    if played and played.live and played.begun:
        for name in (name for name, result in zip(played.live.tables, played.results, strict=True) if not result):
            with suppress(NotFound, Damaged):
                people = (await hub.room(name)).table.people.values()
                away[name] = [person.name for person in people if person.away_since is not None]
    return away


async def join(store: Store, log: Log, team: int, player_id: str) -> None:
    """From the next round that is opened. A repeat changes nothing."""
    concours = log.concours
    if not concours.plan.online:
        raise Unfit("real_cards_only")
    given = {each.id for each in concours.teams if each.joined == team}
    taken = sum(member.team in given for member in await store.read(queries.members_of, log.id))
    joined = await store.write(queries.join, log.id, player_id, team, places_in(concours, team) - taken, time.time())
    if joined is None:
        raise OutOfTurn("team_full")
    if joined not in {team, *given}:
        raise OutOfTurn("in_other_team", team=joined)


async def leave(store: Store, keeper: Keeper, log: Log, player_id: str) -> None:
    """The last to leave withdraws the team, or it would hold up a table. That comes first, so a repeat is safe."""
    if not (team := await team_of(store, log, player_id)):
        return
    members = await of_team(store, log, team)
    while len(members) == 1 and not log.concours.rounds and not log.concours.team(team).withdrawn:
        await keeper.note(log, log.concours, Withdrew(team))
    for member in members:
        if member.player_id == player_id:
            await remove(store, log, member)


async def remove(store: Store, log: Log, member: Member) -> None:
    """A team that bears the player's name loses it now, since their erasure could no longer find it."""
    if log.concours.rounds:
        raise OutOfTurn("teams_fixed")
    named = bool(member.name) and fold(member.name or "") in fold(log.concours.team(member.team).name)
    await store.write(queries.leave, log.id, member, named or places_in(log.concours, member.team) == 1)
