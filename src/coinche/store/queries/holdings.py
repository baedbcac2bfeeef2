"""The tables and sheets that are a player's."""

from __future__ import annotations

import json
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, select, update

from coinche.store.queries.upserts import upsert
from coinche.store.schema.players import kept_sheets, played, sheet_tokens, sittings
from coinche.store.schema.tables import matches

_LOOKED_THROUGH = 200
"""A table from before a player's latest so many is not offered, which bounds the cost of the home page."""


class Held(NamedTuple):
    log_id: str
    at: float


def latest_tables(connection: Connection, player_id: str, limit: int, unfinished: bool = False) -> list[Held]:
    """With `unfinished`, only those at which no match has ended since the player sat down or a rematch began."""
    theirs = select(sittings.c.log_id, sittings.c.sat_at).filter_by(player_id=player_id, hidden_at=None)
    recent = theirs.order_by(sittings.c.sat_at.desc()).limit(max(limit, _LOOKED_THROUGH)).subquery()
    wanted = select(recent).order_by(recent.c.sat_at.desc())
    if unfinished:
        ended = exists().where(matches.c.log_id == recent.c.log_id, matches.c.ended_at > recent.c.sat_at)
        wanted = wanted.where(~ended)
    return [Held(*row) for row in connection.execute(wanted.limit(limit))]


def hide_table(connection: Connection, player_id: str, log_id: str, now: float) -> None:
    theirs = sittings.c.player_id == player_id, sittings.c.log_id == log_id
    connection.execute(update(sittings).where(*theirs).values(hidden_at=now))


def credit_matches(connection: Connection, player_id: str, log_id: str, person: str) -> None:
    """Give the player each ended match that this person finished as nobody's."""
    stayed = select(played.c.number, played.c.seat).where(played.c.log_id == log_id, played.c.left_early.is_not(True))
    credited = {tuple(row) for row in connection.execute(stayed)}
    ended = select(*matches.c["number", "ended_at", "seats"]).where(matches.c.log_id == log_id)
    rows = [
        {"log_id": log_id, "number": number, "seat": seat, "player_id": player_id, "ended_at": ended_at}
        for number, ended_at, seats in connection.execute(ended).all()
        for seat, sitter in json.loads(seats).items()
        if sitter and sitter.get("person") == person and (number, seat) not in credited
    ]
    if rows:
        connection.execute(upsert(connection, played).on_conflict_do_nothing(), rows)


def backdate(connection: Connection, player_id: str, log_id: str, visited: float) -> None:
    """A finished table that is taken in goes where it belongs among the player's, and before its own end."""
    ended_at = connection.scalar(select(func.max(matches.c.ended_at)).where(matches.c.log_id == log_id))
    theirs = sittings.c.player_id == player_id, sittings.c.log_id == log_id
    connection.execute(
        update(sittings).where(*theirs).values(sat_at=min(visited, ended_at - 1) if ended_at else visited)
    )


def latest_sheets(connection: Connection, player_id: str, limit: int | None) -> list[Held]:
    wanted = select(kept_sheets.c.log_id, kept_sheets.c.kept_at).where(kept_sheets.c.player_id == player_id)
    return [Held(*row) for row in connection.execute(wanted.order_by(kept_sheets.c.kept_at.desc()).limit(limit))]


def sheet_kept_at(connection: Connection, player_id: str, log_id: str) -> float | None:
    return connection.scalars(select(kept_sheets.c.kept_at).filter_by(player_id=player_id, log_id=log_id)).first()


def keep_sheet(connection: Connection, player_id: str, log_id: str, at: float) -> None:
    new = upsert(connection, kept_sheets).values(player_id=player_id, log_id=log_id, kept_at=at)
    connection.execute(new.on_conflict_do_update(index_elements=["player_id", "log_id"], set_={"kept_at": at}))


def drop_sheet(connection: Connection, player_id: str, log_id: str) -> None:
    connection.execute(delete(kept_sheets).where(kept_sheets.c.player_id == player_id, kept_sheets.c.log_id == log_id))


def add_sheet_token(connection: Connection, token: str, device: str, writers_token: str) -> None:
    new = upsert(connection, sheet_tokens).values(token=token, device=device, writers_token=writers_token)
    connection.execute(new.on_conflict_do_nothing())


def writers_token(connection: Connection, token: str) -> str | None:
    return connection.scalars(select(sheet_tokens.c.writers_token).where(sheet_tokens.c.token == token)).first()
