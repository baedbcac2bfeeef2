"""The ended matches in which a player had a seat."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, select, tuple_

from coinche.store.schema.players import played
from coinche.store.schema.tables import matches

SAME_MATCH = (matches.c.log_id == played.c.log_id) & (matches.c.number == played.c.number)

MatchKey = tuple[str, int]
"""A table's id, and a match's number there."""


class PlayedMatch(NamedTuple):
    log_id: str
    number: int
    seat: str
    ended_at: float
    ns: int
    ew: int
    winner: str | None


def latest_matches(connection: Connection, player_id: str, after: MatchKey | None, limit: int) -> list[PlayedMatch]:
    wanted = select(*played.c[PlayedMatch._fields[:4]], *matches.c[PlayedMatch._fields[4:]]).join(matches, SAME_MATCH)
    return [PlayedMatch._make(row) for row in _page(connection, wanted, player_id, after, limit)]


def latest_seats(
    connection: Connection, player_id: str, formats: Collection[str], after: MatchKey | None, limit: int
) -> list[tuple[MatchKey, str]]:
    """Only matches of these formats, each with the player's seat."""
    format = select(matches.c.format).where(SAME_MATCH).scalar_subquery()
    wanted = select(*played.c["log_id", "number", "seat"]).where(format.in_(formats))
    return [((log_id, number), seat) for log_id, number, seat in _page(connection, wanted, player_id, after, limit)]


def _page(
    connection: Connection, wanted: Select[*tuple[Any, ...]], player_id: str, after: MatchKey | None, limit: int
) -> Sequence[Row[*tuple[Any, ...]]]:
    """The player's rows, newest first, from the match that follows `after`. It reads one run of an index."""
    order = played.c["ended_at", "log_id", "number"]
    wanted = wanted.where(played.c.player_id == player_id)
    if after:
        last = select(matches.c.ended_at).filter_by(log_id=after[0], number=after[1])
        if (ended_at := connection.scalar(last)) is None:
            return []
        # The first condition is implied by the second, but only it can use the index.
        wanted = wanted.where(played.c.ended_at <= ended_at, tuple_(*order) < (ended_at, *after))
    return connection.execute(wanted.order_by(*(column.desc() for column in order)).limit(limit)).all()


def seats_at(connection: Connection, player_id: str, log_id: str) -> dict[int, str]:
    """The player's seat in each of a table's matches, by the match's number."""
    wanted = select(played.c.number, played.c.seat).filter_by(log_id=log_id, player_id=player_id)
    return dict(connection.execute(wanted).all())
