"""Who shared a deal, and who has played it. `share` is always the id of the shared deal's log."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import Connection, func, literal, select

from coinche.store.queries.upserts import upsert
from coinche.store.schema.daily import share_tables, shares
from coinche.store.schema.players import played, players, sittings
from coinche.store.schema.tables import archive, snapshots


class Share(NamedTuple):
    log_id: str
    shared_at: float
    body: str
    friends: int
    """How many others have played it to the end."""


class FirstAttempt(NamedTuple):
    player: str
    name: str | None
    table: str
    finished: str | None
    """The archived deal, if they played it to its end."""


def keep(connection: Connection, share: str, player_id: str, deal: str, now: float) -> str:
    """Returns `share`, or the one by which this player shared the same deal before."""
    row = select(players.c.id, *map(literal, (deal, share, now))).where(players.c.id == player_id)
    connection.execute(upsert(connection, shares).from_select(shares.c.keys(), row).on_conflict_do_nothing())
    earlier = select(shares.c.log_id).where(shares.c.player_id == player_id, shares.c.deal == deal)
    return connection.scalar(earlier) or share


def add_table(connection: Connection, share: str, log_id: str) -> None:
    row = upsert(connection, share_tables).values(log_id=log_id, share_log_id=share)
    connection.execute(row.on_conflict_do_nothing())


def sharer(connection: Connection, share: str) -> str | None:
    return connection.scalars(select(shares.c.player_id).where(shares.c.log_id == share)).first()


def shared_by(connection: Connection, player_id: str, limit: int) -> list[Share]:
    """The newest first."""
    friends = (
        select(func.count(played.c.player_id.distinct()))
        .join_from(share_tables, played, played.c.log_id == share_tables.c.log_id)
        .join(players, players.c.id == played.c.player_id)
        .where(share_tables.c.share_log_id == shares.c.log_id, players.c.id != player_id, players.c.banned_at.is_(None))
    )
    wanted = select(shares.c.log_id, shares.c.shared_at, snapshots.c.body, friends.scalar_subquery())
    wanted = wanted.where(snapshots.c.log_id == shares.c.log_id, shares.c.player_id == player_id)
    return [Share(*row) for row in connection.execute(wanted.order_by(shares.c.shared_at.desc()).limit(limit))]


def first_attempts(connection: Connection, share: str, seat: str, asker: str, limit: int) -> list[FirstAttempt]:
    """Each player's first table of this deal: the asker's, then the earliest. Other banned players are left out."""
    place = func.row_number().over(partition_by=sittings.c.player_id, order_by=sittings.c.sat_at).label("place")
    of_share = sittings.c.log_id == share_tables.c.log_id, share_tables.c.share_log_id == share
    sat = select(sittings, place).where(*of_share).subquery()
    to_the_end = (played.c.log_id == sat.c.log_id) & (played.c.player_id == sat.c.player_id) & (played.c.seat == seat)
    wanted = (
        select(players.c.id, players.c.name, sat.c.log_id, archive.c.body)
        .join_from(sat, players, players.c.id == sat.c.player_id)
        .outerjoin(played, to_the_end)
        .outerjoin(archive, archive.c.log_id == played.c.log_id)
        .where(sat.c.place == 1, players.c.banned_at.is_(None) | (players.c.id == asker))
    )
    rows = connection.execute(wanted.order_by(players.c.id != asker, sat.c.sat_at).limit(limit))
    return [FirstAttempt(*row) for row in rows]
