"""A player's history, and the rows behind their figures. Each query reads a bounded run of one index."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, select, tuple_

from coinche.store.queries.own_deals import SAME_MATCH
from coinche.store.schema.players import played, players
from coinche.store.schema.progress import own_deals
from coinche.store.schema.ratings import rating_changes
from coinche.store.schema.tables import matches

MatchKey = tuple[str, int]
"""A table's id, and a match's number there."""


class Sitter(NamedTuple):
    """Who had a seat at the end of a match."""

    name: str | None
    bot: str | None
    player_id: str | None = None


class Ended(NamedTuple):
    ended_at: float
    format: str
    rules: str
    ns: int
    ew: int
    winner: str | None
    sitters: dict[str, Sitter]


class RatingMove(NamedTuple):
    change: int | None = None
    forfeited: bool = False


class Noted(NamedTuple):
    """A row of `own_deals`."""

    log_id: str
    number: int
    seat: str
    ended_at: float
    took: str | None
    coinched: bool
    made: bool | None
    bidding: float | None
    attack: float | None
    defence: float | None
    review_at: float | None


def seats_played(
    connection: Connection, player_id: str, formats: Collection[str], after: MatchKey | None, limit: int
) -> list[tuple[MatchKey, str]]:
    """Matches of these formats with the player's seat in each, newest first, from the one that follows `after`."""
    order = played.c.ended_at, played.c.log_id, played.c.number
    format = select(matches.c.format).where(SAME_MATCH).scalar_subquery()
    wanted = select(*played.c["log_id", "number", "seat"]).where(played.c.player_id == player_id, format.in_(formats))
    if after:
        last = select(matches.c.ended_at).filter_by(log_id=after[0], number=after[1])
        if (ended_at := connection.scalar(last)) is None:
            return []
        wanted = wanted.where(played.c.ended_at <= ended_at, tuple_(*order) < (ended_at, *after))
    rows = connection.execute(wanted.order_by(*(each.desc() for each in order)).limit(limit))
    return [((log_id, number), seat) for log_id, number, seat in rows]


def seat_played(connection: Connection, player_id: str, match: MatchKey) -> str | None:
    wanted = select(played.c.seat).filter_by(player_id=player_id, log_id=match[0], number=match[1])
    return connection.scalars(wanted).first()


def latest_deals(connection: Connection, player_id: str, game: str, limit: int) -> list[Noted]:
    """Oldest first."""
    wanted = select(*own_deals.c[Noted._fields]).filter_by(player_id=player_id, game=game)
    newest = wanted.order_by(own_deals.c.ended_at.desc(), own_deals.c.deal.desc()).limit(limit)
    return [Noted(*row) for row in connection.execute(newest)][::-1]


def ended(connection: Connection, keys: Sequence[MatchKey]) -> dict[MatchKey, Ended]:
    """These matches. A player goes by their name of today, and anyone else by the one that they had at the table."""
    found = {}
    for row in connection.execute(select(matches).where(*_among(matches, keys))):
        sitters = {
            seat: Sitter(sitter.get("name"), sitter.get("bot"))
            for seat, sitter in json.loads(row.seats).items()
            if sitter
        }
        found[row.log_id, row.number] = Ended(row.ended_at, row.format, row.rules, row.ns, row.ew, row.winner, sitters)
    name = select(players.c.name).where(players.c.id == played.c.player_id).scalar_subquery()
    known = select(played.c.log_id, played.c.number, played.c.seat, played.c.player_id, name)
    stayed = known.where(*_among(played, keys), played.c.left_early.is_not(True))
    for log_id, number, seat, player_id, current in connection.execute(stayed):
        sitters = found[log_id, number].sitters if (log_id, number) in found else {}
        if (sitter := sitters.get(seat)) and not sitter.bot:
            sitters[seat] = Sitter(current or sitter.name, None, player_id)
    return found


def rating_moves(connection: Connection, player_id: str, keys: Sequence[MatchKey]) -> dict[MatchKey, RatingMove]:
    """What these matches did to the player's rating."""
    wanted = select(rating_changes).where(*_among(rating_changes, keys))
    # With the player in the query, a database might choose to read all their rows.
    own = (row for row in connection.execute(wanted) if row.player_id == player_id)
    return {(row.log_id, row.number): RatingMove(row.change, row.outcome == "forfeited") for row in own}


def _among(table: Table, keys: Sequence[MatchKey]) -> list[ColumnElement[bool]]:
    """SQLite finds a list of pairs by no index, so the tables and the numbers are listed apart. More may match."""
    return [table.c.log_id.in_({log_id for log_id, _ in keys}), table.c.number.in_({number for _, number in keys})]
