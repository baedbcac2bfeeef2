"""What the operator does about a player: finding, renaming and banning."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

from sqlalchemy import Connection, func, select, union, update

from coinche.store.queries import handovers
from coinche.store.queries.players import set_name
from coinche.store.schema.players import devices, played, players, sittings
from coinche.store.schema.quick import queue
from coinche.store.schema.tables import logs

_TABLES_RENAMED = 10


class Found(NamedTuple):
    id: str
    name: str | None
    banned_at: float | None
    seen_at: float | None
    matches: int


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))


def named(connection: Connection, part: str) -> list[str]:
    """The players with this in their name, whatever its case and accents. SQLite could ignore only ASCII's case."""
    wanted, rows = _plain(part), select(players.c.id, players.c.name).where(players.c.name.is_not(None))
    found = connection.execute(rows.order_by(players.c.created_at.desc()))
    return [player_id for player_id, name in found if wanted in _plain(name)]


def seen_at_table(connection: Connection, log_id: str) -> list[str]:
    return [*connection.scalars(select(sittings.c.player_id).where(sittings.c.log_id == log_id))]


def describe(connection: Connection, ids: list[str]) -> list[Found]:
    seen = select(func.max(devices.c.seen_at)).where(devices.c.player_id == players.c.id).scalar_subquery()
    matches = select(func.count()).where(played.c.player_id == players.c.id).scalar_subquery()
    wanted = select(players.c.id, players.c.name, players.c.banned_at, seen, matches).where(players.c.id.in_(ids))
    return [Found(*row) for row in connection.execute(wanted.order_by(players.c.created_at.desc()))]


def rename(connection: Connection, player_id: str, name: str, now: float) -> None:
    """A server then tells their latest tables."""
    set_name(connection, player_id, name)
    handovers.add(connection, player_id, now, latest=_TABLES_RENAMED)


def ban(connection: Connection, player_id: str, since: float | None) -> None:
    """None lifts the ban."""
    connection.execute(update(players).where(players.c.id == player_id).values(banned_at=since))


def banned_among_strangers(connection: Connection, since: float) -> list[tuple[str, str]]:
    """Each table listed since that time and each quick match in play, with each banned player who has sat there."""
    wanted = []
    for seats, tables in ((sittings, logs.c.listed_at > since), (queue, logs.c.deadline > since)):
        # Written as a join, SQLite would begin by reading every seat.
        open_to_strangers = seats.c.log_id.in_(select(logs.c.id).where(tables))
        banned_at = select(players.c.banned_at).where(players.c.id == seats.c.player_id).scalar_subquery()
        wanted.append(select(seats.c.log_id, seats.c.player_id).where(open_to_strangers, banned_at.is_not(None)))
    return [(table, player) for table, player in connection.execute(union(*wanted))]
