"""Ratings: reading them, counting matches into them, and the leaderboard."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import Connection, Executable, bindparam, delete, func, select, update

from coinche.store.appends import Decided
from coinche.store.queries.locks import hold_players, take_turn
from coinche.store.queries.upserts import upsert
from coinche.store.schema.players import players
from coinche.store.schema.ratings import rating_changes, ratings

_ROWS_AT_ONCE = 16


class Stage(IntEnum):
    UNPLAYED = 0
    """The row only holds the wish to be listed."""
    PROVISIONAL = 1
    SETTLED = 2


class Rating(NamedTuple):
    mu: float
    sigma: float
    matches: int
    stage: int


class Change(NamedTuple):
    outcome: str
    game: str
    due_at: float | None
    rating: int | None
    change: int | None


class Leader(NamedTuple):
    id: str
    name: str | None
    face: str | None
    rating: Rating


Rate = Callable[[Sequence[Decided], Mapping[str, Rating]], Mapping[str, tuple[Rating, Rating]]]
"""From a match's rows and its players' ratings, to the ratings that it changes: each one before and after."""

_DUE = rating_changes.c.due_at.is_not(None)
_FIRST_DUE = select(func.min(rating_changes.c.due_at))
_RATING = ratings.c[Rating._fields]
# These are built once, since every match's end needs them, and tables' commits wait while a match is counted.
_OF_PLAYER = select(ratings.c.game, *_RATING).where(ratings.c.player_id == bindparam("player"), ratings.c.matches > 0)
_OLDEST = select(*rating_changes.c["log_id", "number"]).where(_DUE).order_by(rating_changes.c.due_at)
_OF_MATCH = (rating_changes.c.log_id == bindparam("log")) & (rating_changes.c.number == bindparam("match"))
_OF_ENTRANT = _OF_MATCH & (rating_changes.c.player_id == bindparam("player"))
_MATCH = select(*rating_changes.c[Decided._fields]).where(_OF_MATCH)
_CHANGE = select(*rating_changes.c[Change._fields]).where(_OF_ENTRANT)
_COUNTED = update(rating_changes).where(_OF_MATCH).values(due_at=None)
_CHANGED = update(rating_changes).where(_OF_ENTRANT)


def of_player(connection: Connection, player_id: str) -> dict[str, Rating]:
    """By game, for the games in which they have a rated match."""
    return {game: Rating(*rating) for game, *rating in connection.execute(_OF_PLAYER, {"player": player_id})}


def in_game(connection: Connection, game: str, player_ids: Collection[str]) -> dict[str, Rating]:
    wanted = select(ratings.c.player_id, *_RATING).where(ratings.c.player_id.in_(player_ids), ratings.c.game == game)
    return {player_id: Rating(*rating) for player_id, *rating in connection.execute(wanted)}


def change_in(connection: Connection, player_id: str, log_id: str, number: int) -> Change | None:
    row = connection.execute(_CHANGE, {"log": log_id, "match": number, "player": player_id}).first()
    return Change(*row) if row else None


def any_due(connection: Connection) -> bool:
    return connection.scalar(_FIRST_DUE) is not None


def count_due(connection: Connection, rate: Rate) -> None:
    """Count the few oldest matches. A match stops being due in the transaction that counts it, so it counts once."""
    # Each match starts from the ratings that the one before it left.
    take_turn(connection, "ratings")
    for log_id, number in dict.fromkeys(connection.execute(_OLDEST.limit(_ROWS_AT_ONCE))):
        _count(connection, log_id, number, rate)


def _count(connection: Connection, log_id: str, number: int, rate: Rate) -> None:
    which = {"log": log_id, "match": number}
    match = [Decided(*row) for row in connection.execute(_MATCH, which)]
    living = hold_players(connection, *(each.player_id for each in match))
    if any(each.player_id not in living for each in match):
        connection.execute(delete(rating_changes).where(_OF_MATCH, rating_changes.c.player_id.not_in(living)), which)
    connection.execute(_COUNTED, which)
    if not (match := [each for each in match if each.player_id in living]):
        return
    game = match[0].game
    if changes := rate(match, in_game(connection, game, living)).items():
        rows = [{"player_id": player, "game": game, "listed": False, **new._asdict()} for player, (_, new) in changes]
        connection.execute(_rerating(connection), rows)
        moves = [(player, round(new.mu), round(new.mu) - round(old.mu)) for player, (old, new) in changes]
        connection.execute(_CHANGED, [{**which, "player": who, "rating": to, "change": by} for who, to, by in moves])


def _rerating(connection: Connection) -> Executable:
    row = upsert(connection, ratings)
    anew = {name: row.excluded[name] for name in Rating._fields}
    return row.on_conflict_do_update(index_elements=ratings.primary_key, set_=anew)


def _put(connection: Connection, if_new: Mapping[str, object], changes: Mapping[str, object]) -> None:
    row = upsert(connection, ratings).values({**if_new, **changes})
    connection.execute(row.on_conflict_do_update(index_elements=ratings.primary_key, set_=changes))


def set_listed(connection: Connection, player_id: str, listed: bool, games: Collection[str], new: Rating) -> None:
    for held in hold_players(connection, player_id):
        for game in games:
            _put(connection, {"player_id": held, "game": game, **new._asdict()}, changes={"listed": listed})


def is_listed(connection: Connection, player_id: str) -> bool:
    return bool(connection.scalar(select(ratings.c.listed).where(ratings.c.player_id == player_id).limit(1)))


def leaders(connection: Connection, game: str, limit: int) -> list[Leader]:
    """The best of those who asked to be listed. Provisional ratings come after all the others."""
    wanted = (
        select(players.c.id, players.c.name, players.c.face, *_RATING)
        .join_from(ratings, players)
        .where(ratings.c.game == game, ratings.c.listed, ratings.c.stage > Stage.UNPLAYED.value)
        .where(players.c.banned_at.is_(None))
        .order_by(ratings.c.stage.desc(), ratings.c.mu.desc())
    )
    rows = connection.execute(wanted.limit(limit))
    return [Leader(player_id, name, face, Rating(*rating)) for player_id, name, face, *rating in rows]


def keep_the_surer(connection: Connection, former: str, heir: str) -> None:
    """Before two players are merged: in each game the rating with more matches stays, listed if either one was."""
    both = ratings.c.player_id.in_([former, heir])
    listed = is_listed(connection, former) or is_listed(connection, heir)
    connection.execute(update(ratings).where(both).values(listed=listed))
    for game, rating in of_player(connection, former).items():
        weaker = ratings.c.player_id == heir, ratings.c.game == game, ratings.c.matches < rating.matches
        connection.execute(delete(ratings).where(*weaker))
