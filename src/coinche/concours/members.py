"""The players of an online concours's teams, for whom seats are kept at each round."""

from __future__ import annotations

import time
from contextlib import suppress

from coinche.concours import schedule
from coinche.concours.errors import OutOfTurn, Unfit
from coinche.concours.keeping import Log
from coinche.concours.seating import places_in
from coinche.concours.state import Concours
from coinche.live.hub import Damaged, Hub
from coinche.store.queries import concours as queries
from coinche.store.store import Store
from coinche.tables.errors import NotFound


async def team_of(store: Store, log: Log, player_id: str) -> int | None:
    team = await store.read(queries.team_of, log.id, player_id)
    return team and (log.concours.team(team).joined or team)


async def names_by_team(store: Store, log: Log) -> dict[int, list[str | None]]:
    names: dict[int, list[str | None]] = {}
    for member in await store.read(queries.members_of, log.id):
        names.setdefault(log.concours.team(member.team).joined or member.team, []).append(member.name)
    return names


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
