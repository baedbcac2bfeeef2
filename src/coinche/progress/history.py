"""A player's ended matches, a page at a time."""

from __future__ import annotations

import json

from typing_extensions import TypedDict

from coinche.game.rules import Rules
from coinche.game.seats import Seat, Team
from coinche.store.queries import played, progress
from coinche.store.queries.played import MatchKey
from coinche.store.queries.progress import Ended, RatingMove
from coinche.store.store import Store
from coinche.tables.formats import TELLING_KINDS

PAGE = 20


class Named(TypedDict):
    name: str | None
    bot: str | None


class PastMatch(TypedDict):
    table: str
    match: int
    ended_at: float
    game: str
    format: str
    seat: Seat
    names: dict[Seat, Named]
    totals: dict[Team, int]
    winner: Team | None
    rating_change: int | None
    forfeited: bool
    """Whether the player deserted the match, and so lost it whatever its winner."""


class PastMatches(TypedDict):
    matches: list[PastMatch]
    more: bool


async def page(store: Store, player_id: str, after: MatchKey | None) -> PastMatches:
    found = await store.read(played.latest_seats, player_id, TELLING_KINDS, after, PAGE + 1)
    seats = dict(found[:PAGE])
    ended = await store.read(progress.ended, [*seats])
    moves = await store.read(progress.rating_moves, player_id, [*seats])
    lines = [
        _line(key, Seat(seat), ended[key], moves.get(key, RatingMove())) for key, seat in seats.items() if key in ended
    ]
    return {"matches": lines, "more": len(found) > PAGE}


def _line(key: MatchKey, seat: Seat, match: Ended, move: RatingMove) -> PastMatch:
    return {
        "table": key[0],
        "match": key[1],
        "ended_at": match.ended_at,
        "game": json.loads(match.rules).get("game", Rules().game),
        "format": match.format,
        "seat": seat,
        "names": {Seat(each): {"name": sitter.name, "bot": sitter.bot} for each, sitter in match.sitters.items()},
        "totals": {Team.NS: match.ns, Team.EW: match.ew},
        "winner": Team(match.winner) if match.winner else None,
        "rating_change": move.change,
        "forfeited": move.forfeited,
    }
