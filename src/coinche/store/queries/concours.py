"""The players and tables of online concours."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, literal, select

from coinche.store.queries.upserts import upsert
from coinche.store.schema.concours import concours_erasures, concours_tables
from coinche.store.schema.concours import concours_members as members
from coinche.store.schema.players import players
from coinche.store.schema.tables import logs, matches

LOG_PREFIX = "concours:"
_TEAMS = select(*members.c["log_id", "player_id", "team"]).where(
    members.c.log_id.in_(bindparam("logs", expanding=True)),
    members.c.player_id.in_(bindparam("players", expanding=True)),
)


class Member(NamedTuple):
    team: int
    player_id: str
    name: str | None


def due(connection: Connection, now: float) -> list[str]:
    """The ids of the concours that have something to do."""
    found = connection.scalars(select(logs.c.id).where(logs.c.deadline < now, logs.c.id.startswith(LOG_PREFIX)))
    return [log_id.removeprefix(LOG_PREFIX) for log_id in found]


def listings(connection: Connection, since: float, limit: int) -> list[str]:
    """The lines of the listed concours that have changed last."""
    wanted = select(logs.c.listing).where(logs.c.listed_at > since, logs.c.id.startswith(LOG_PREFIX))
    return [*connection.scalars(wanted.order_by(logs.c.listed_at.desc()).limit(limit))]


def members_of(connection: Connection, log_id: str) -> list[Member]:
    """In the order in which they joined."""
    wanted = select(members.c.team, players.c.id, players.c.name).join(players).where(members.c.log_id == log_id)
    return [Member(*row) for row in connection.execute(wanted.order_by(members.c.joined_at))]


def teams_of(connection: Connection, entrants: Collection[tuple[str, str]]) -> dict[tuple[str, str], int]:
    """The team of each, by the ids of the log and the player."""
    wanted = {"logs": [*{log_id for log_id, _ in entrants}], "players": [player_id for _, player_id in entrants]}
    return {(log_id, player_id): team for log_id, player_id, team in connection.execute(_TEAMS, wanted)}


def join(connection: Connection, log_id: str, player_id: str, team: int, places: int, now: float) -> int | None:
    """Add the player if the team has a place and they have no other. Returns the team that they are now in."""
    # This lock keeps two nodes from giving away the same last place.
    connection.execute(select(logs.c.id).where(logs.c.id == log_id).with_for_update(key_share=True))
    if len(connection.execute(select(members).filter_by(log_id=log_id, team=team)).all()) < places:
        row = select(players.c.id, *map(literal, (log_id, team, now))).where(players.c.id == player_id)
        connection.execute(upsert(connection, members).from_select(members.c.keys(), row).on_conflict_do_nothing())
    return teams_of(connection, [(log_id, player_id)]).get((log_id, player_id))


def leave(connection: Connection, log_id: str, member: Member, erase_name: bool) -> None:
    connection.execute(delete(members).filter_by(log_id=log_id, player_id=member.player_id))
    if erase_name:
        noting = upsert(connection, concours_erasures).values(log_id=log_id, team=member.team)
        connection.execute(noting.on_conflict_do_nothing())


def entered(connection: Connection, player_id: str, limit: int) -> list[tuple[str, int]]:
    """The id of each of the player's concours with their team there, the latest first."""
    wanted = select(members.c.log_id, members.c.team).filter_by(player_id=player_id)
    rows = connection.execute(wanted.order_by(members.c.joined_at.desc()).limit(limit))
    return [(log_id.removeprefix(LOG_PREFIX), team) for log_id, team in rows]


def note_erasure(connection: Connection, player_id: str) -> None:
    teams = select(members.c.log_id, members.c.team).filter_by(player_id=player_id)
    noting = upsert(connection, concours_erasures).from_select(["log_id", "team"], teams)
    connection.execute(noting.on_conflict_do_nothing())


def erasures(connection: Connection) -> list[tuple[str, int]]:
    """The id of each concours that may still hold an erased player's name, with their team there."""
    return [(log_id.removeprefix(LOG_PREFIX), team) for log_id, team in connection.execute(select(concours_erasures))]


def finish_erasure(connection: Connection, log_id: str, team: int) -> None:
    connection.execute(delete(concours_erasures).filter_by(log_id=log_id, team=team))


def keep_tables(connection: Connection, log_ids: Collection[str]) -> None:
    rows = [{"log_id": log_id} for log_id in sorted(log_ids)]
    connection.execute(upsert(connection, concours_tables).on_conflict_do_nothing(), rows)


def have_ended(connection: Connection, log_ids: Collection[str]) -> dict[str, bool]:
    """Whether each of these tables has its row of `matches`. One that was never opened is left out."""
    wanted = select(logs.c.id, exists().where(matches.c.log_id == logs.c.id)).where(logs.c.id.in_(log_ids))
    return {log_id: bool(ended) for log_id, ended in connection.execute(wanted)}
