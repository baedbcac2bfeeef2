"""The rows behind a player's history and figures. Each query reads a bounded run of one index."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, select

from coinche.store.queries.played import MatchKey
from coinche.store.schema.players import played, players
from coinche.store.schema.progress import own_deals
from coinche.store.schema.ratings import rating_changes
from coinche.store.schema.tables import matches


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
