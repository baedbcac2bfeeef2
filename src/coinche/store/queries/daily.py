"""A day's deals, and the attempts at them. A result is its table's row of `matches`, so it is counted once."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, literal, select, update

from coinche.store.queries.upserts import upsert
from coinche.store.schema.daily import daily_attempts as attempts
from coinche.store.schema.daily import daily_deals as deals
from coinche.store.schema.players import played, players
from coinche.store.schema.tables import archive, logs, matches

_RESULT = matches.c.log_id == attempts.c.log_id
_IN_TIME = exists().where(played.c.log_id == attempts.c.log_id, played.c.ended_at < attempts.c.finish_by)
_SCORE = matches.c.ns - matches.c.ew


class Attempt(NamedTuple):
    day: int
    game: str
    table: str
    played: int
    """How many of its deals are over."""
    score: int | None
    """North–South's points less East–West's, once all the deals are over."""
    in_time: bool


def _is(day: int, game: str) -> ColumnElement[bool]:
    return (deals.c.day == day) & (deals.c.game == game)


def secret_of(connection: Connection, day: int, game: str, drawn: str) -> str:
    """What the day's deals are shuffled from. It is `drawn` only for the first to ask, at whichever node."""
    first = upsert(connection, deals).values(day=day, game=game, secret=drawn, expert_begun_at=0)
    connection.execute(first.on_conflict_do_nothing())
    return str(connection.scalar(select(deals.c.secret).where(_is(day, game))))


def begin(connection: Connection, player_id: str, day: int, game: str, log_id: str, finish_by: float) -> None:
    """A repeat changes nothing, and neither does a player who has been erased."""
    row = select(players.c.id, *map(literal, (day, game, log_id, finish_by))).where(players.c.id == player_id)
    connection.execute(upsert(connection, attempts).from_select(attempts.c.keys(), row).on_conflict_do_nothing())


def latest(connection: Connection, player_id: str, limit: int, log_id: str | None = None) -> list[Attempt]:
    """The player's attempts, the newest first, or the one at this table."""
    over = select(func.count()).where(archive.c.log_id == attempts.c.log_id).scalar_subquery()
    wanted = (
        select(attempts.c.day, attempts.c.game, attempts.c.log_id, over, _SCORE, _IN_TIME)
        .join_from(attempts, logs, logs.c.id == attempts.c.log_id)
        .outerjoin(matches, _RESULT)
        .where(attempts.c.player_id == player_id, *([attempts.c.log_id == log_id] if log_id else []))
    )
    rows = connection.execute(wanted.order_by(attempts.c.day.desc(), attempts.c.game.desc()).limit(limit))
    return [Attempt(*row) for row in rows]


def scores(connection: Connection, day: int, game: str) -> dict[int, int]:
    """How many players made each score in time. Banned ones are left out."""
    wanted = select(_SCORE, func.count()).join_from(attempts, matches, _RESULT).join(players)
    counted = attempts.c.day == day, attempts.c.game == game, _IN_TIME, players.c.banned_at.is_(None)
    return dict(connection.execute(wanted.where(*counted).group_by(_SCORE)).all())


def streak(connection: Connection, player_id: str, today: int) -> int:
    """The days in a row on which they finished either game in time. Today does not break it until it is over."""
    days = select(attempts.c.day).where(attempts.c.player_id == player_id, _IN_TIME)
    newest = days.order_by(attempts.c.day.desc()).limit(1)
    last = connection.scalar(newest.where(attempts.c.day >= today - 1))
    if last is None:
        return 0
    counted = days.subquery()
    first = connection.scalar(newest.where(~exists().where(counted.c.day == attempts.c.day - 1)))
    return int(last - (first or last) + 1)


def expert_results(connection: Connection, day: int, game: str) -> str | None:
    return connection.scalars(select(deals.c.expert).where(_is(day, game))).first()


def claim_expert(connection: Connection, day: int, game: str, now: float, patience: float) -> str | None:
    """The day's secret, if the caller is to play the expert's deals: nobody has, or is still expected to."""
    wanted = _is(day, game), deals.c.expert.is_(None), deals.c.expert_begun_at < now - patience
    claim = update(deals).where(*wanted).values(expert_begun_at=now).returning(deals.c.secret)
    return connection.scalars(claim).first()


def keep_expert_results(connection: Connection, day: int, game: str, results: str) -> None:
    connection.execute(update(deals).where(_is(day, game), deals.c.expert.is_(None)).values(expert=results))
