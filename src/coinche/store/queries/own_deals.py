"""The two queues behind a player's figures: ended matches to note, and their deals to review."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Update, or_, select

from coinche.store.queries.locks import hold_players
from coinche.store.queries.played import SAME_MATCH
from coinche.store.queries.upserts import upsert
from coinche.store.schema.players import played
from coinche.store.schema.progress import own_deals, puzzles
from coinche.store.schema.tables import events, matches

_SEATING = ("seated", "swapped", "dealt", "laid_out")


class Unnoted(NamedTuple):
    """A row of `played`, with its match's format and seats."""

    log_id: str
    number: int
    seat: str
    player_id: str
    ended_at: float
    left_early: bool | None
    format: str
    seats: str


class OwnDeal(NamedTuple):
    """What is known of a deal before its review."""

    deal: int
    game: str
    places: str
    took: str | None
    coinched: bool
    made: bool | None


class Waiting(NamedTuple):
    log_id: str
    number: int
    deal: int
    seat: str
    player_id: str
    places: str
    tries: int


def next_unnoted(connection: Connection) -> Unnoted | None:
    wanted = select(*played.c[Unnoted._fields[:6]], matches.c.format, matches.c.seats).join(matches, SAME_MATCH)
    newest = wanted.where(played.c.noted_at.is_(None)).order_by(played.c.ended_at.desc())
    row = connection.execute(newest.limit(1)).first()
    return Unnoted._make(row) if row else None


def seating_events(connection: Connection, log_id: str) -> list[str]:
    """The events that seat someone or begin a deal. A few others may come with them."""
    kinds = or_(*(events.c.body.like(f'%"{kind}"%') for kind in _SEATING))
    wanted = select(events.c.body).where(events.c.log_id == log_id, kinds)
    return list(connection.scalars(wanted.order_by(events.c.version)))


def note(connection: Connection, match: Unnoted, deals: Sequence[OwnDeal], now: float) -> None:
    """Nothing is added if another node came first, or if the player or the table has gone."""
    key = {name: getattr(match, name) for name in ("log_id", "number", "seat", "player_id")}
    present = hold_players(connection, match.player_id)
    unnoted = played.update().filter_by(**key, noted_at=None)
    if connection.execute(unnoted.values(noted_at=now)).rowcount and present and deals:
        common = {**key, "ended_at": match.ended_at, "review_at": now, "tries": 0}
        connection.execute(
            upsert(connection, own_deals).on_conflict_do_nothing(), [common | each._asdict() for each in deals]
        )


def next_waiting(connection: Connection, now: float) -> Waiting | None:
    """A deal of the newest match, since that is the one whose player is looking."""
    due = select(*own_deals.c[Waiting._fields]).where(own_deals.c.review_at.is_not(None), own_deals.c.review_at <= now)
    row = connection.execute(due.order_by(own_deals.c.ended_at.desc()).limit(1)).first()
    return Waiting(*row) if row else None


def claim(connection: Connection, deal: Waiting, until: float | None) -> bool:
    """Keep other nodes off this deal until then, or for good with None. False if one of them was quicker."""
    free = _unreviewed(deal).where(own_deals.c.tries == deal.tries)
    return bool(connection.execute(free.values(review_at=until, tries=deal.tries + 1)).rowcount)


def save_review(
    connection: Connection, deal: Waiting, lost: Mapping[str, float], puzzle_id: str, puzzle: str | None, now: float
) -> None:
    """`lost` is by part. Only the first review of a deal is kept, and none once its row has gone."""
    if not hold_players(connection, deal.player_id):
        return
    saved = connection.execute(_unreviewed(deal).values(review_at=None, **lost)).rowcount
    if saved and puzzle:
        where = {name: getattr(deal, name) for name in ("player_id", "log_id", "number", "deal")}
        connection.execute(puzzles.insert().values(id=puzzle_id, **where, body=puzzle, due_at=now, attempts=0))


def _unreviewed(deal: Waiting) -> Update:
    key = (column == getattr(deal, column.name) for column in own_deals.primary_key)
    return own_deals.update().where(*key, own_deals.c.review_at.is_not(None))
