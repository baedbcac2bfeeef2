"""The players of an online concours's teams, for whom seats are kept at each round."""

from __future__ import annotations

import time

from coinche.concours.errors import OutOfTurn, Unfit
from coinche.concours.keeping import Log
from coinche.concours.seating import places_in
from coinche.store.queries import concours as queries
from coinche.store.store import Store


async def team_of(store: Store, log: Log, player_id: str) -> int | None:
    team = await store.read(queries.team_of, log.id, player_id)
    return team and (log.concours.team(team).joined or team)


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
