"""A player's puzzles: which are due, and their answers."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import Connection, select

from coinche.store.schema.progress import puzzles


class Kept(NamedTuple):
    id: str
    log_id: str
    number: int
    deal: int
    body: str
    due_at: float | None
    attempts: int
    last_answer: str | None


def due(connection: Connection, player_id: str, now: float, limit: int) -> list[str]:
    """The latest to fall due come first, so that a missed puzzle does not return behind a long backlog."""
    wanted = select(puzzles.c.id).where(puzzles.c.player_id == player_id, puzzles.c.due_at <= now)
    return list(connection.scalars(wanted.order_by(puzzles.c.due_at.desc()).limit(limit)))


def next_return(connection: Connection, player_id: str, now: float) -> float | None:
    later = select(puzzles.c.due_at).where(puzzles.c.player_id == player_id, puzzles.c.due_at > now)
    return connection.scalars(later.order_by(puzzles.c.due_at).limit(1)).first()


def find(connection: Connection, player_id: str, puzzle_id: str) -> Kept | None:
    row = connection.execute(select(*puzzles.c[Kept._fields]).filter_by(id=puzzle_id, player_id=player_id)).first()
    return Kept(*row) if row else None


def answer(connection: Connection, puzzle_id: str, attempt: int, action: str, now: float, again: float | None) -> None:
    """It counts only if the puzzle is due, and has been answered exactly `attempt` times."""
    asked = puzzles.update().filter_by(id=puzzle_id, attempts=attempt).where(puzzles.c.due_at <= now)
    connection.execute(asked.values(attempts=attempt + 1, last_answer=action, due_at=again))
