"""Shared deals: making a link, and how friends did on it."""

from __future__ import annotations

import json
import time

from typing_extensions import TypedDict

from coinche.access.tokens import digest
from coinche.game.seats import Seat
from coinche.live.hub import Hub
from coinche.live.journal import read_finished
from coinche.players.seats import is_playing
from coinche.reviews import saved
from coinche.store.queries import shares
from coinche.store.queries.players import Player
from coinche.store.queries.shares import FirstAttempt, Share
from coinche.store.store import Store
from coinche.tables.stored import WrittenDeal, read_deal
from coinche.tables.views.deals import describe_outcome
from coinche.tables.views.fields import ResultShape

_LOG_PREFIX = "share:"
_MOST_FRIENDS = 50
_MOST_LISTED = 10


class SharedAttempt(TypedDict):
    name: str | None
    you: bool
    result: ResultShape | None
    """None if they have not played their first attempt to its end."""
    take_backs: int


class SharedResults(TypedDict):
    yours: bool
    """Whether the caller shared it."""
    unfinished: str | None
    """The table of the caller's first attempt, while it is under way."""
    original: ResultShape | None
    """Even a contract tells of the cards, so this and `friends` are empty for one who has still to play."""
    friends: list[SharedAttempt]


class MyShare(TypedDict):
    id: str
    shared_at: float
    seat: Seat
    original: ResultShape
    friends: int


async def share(store: Store, deal: WrittenDeal, seat: Seat, player: Player | None) -> str:
    """The link's id. It is the same each time that a player shares this deal for this seat."""
    shared = {"deal": deal, "seat": seat}
    name = await saved.keep(store, "share", shared)
    if player is None:
        return name
    kept = await store.write(shares.keep, _LOG_PREFIX + name, player.id, digest(json.dumps(shared)), time.time())
    return kept.removeprefix(_LOG_PREFIX)


async def note_table(store: Store, name: str, table_id: str) -> None:
    await store.write(shares.add_table, _LOG_PREFIX + name, table_id)


async def results(hub: Hub, name: str, player: Player | None) -> SharedResults:
    shared, log_id = await saved.fetch(hub.store, "share", name), _LOG_PREFIX + name
    if player is None:
        return {"yours": False, "unfinished": None, "original": None, "friends": []}
    sharer = await hub.store.read(shares.sharer, log_id)
    attempts = await hub.store.read(shares.first_attempts, log_id, shared["seat"], player.id, _MOST_FRIENDS)
    own = next((each for each in attempts if each.player == player.id), None)
    if player.id != sharer and (own is None or await _is_under_way(hub, own)):
        return {"yours": False, "unfinished": own.table if own else None, "original": None, "friends": []}

    def replay() -> SharedResults:
        # The sharer knows the cards, so their own attempt proves nothing.
        friends = [_friend(each, player) for each in attempts if each.player != sharer]
        return {
            "yours": player.id == sharer,
            "unfinished": None,
            "original": _result(shared["deal"]),
            "friends": friends,
        }

    return await hub.thinkers.run_record_job(replay)


async def shared_by(hub: Hub, player: Player | None) -> list[MyShare]:
    """The latest first."""
    found = await hub.store.read(shares.shared_by, player.id, _MOST_LISTED) if player else []
    return await hub.thinkers.run_record_job(lambda: [*map(_describe, found)]) if found else []


async def _is_under_way(hub: Hub, attempt: FirstAttempt) -> bool:
    """Whoever has left or abandoned their first attempt has had it, though it has no result."""
    return not attempt.finished and await is_playing(hub, attempt.player, attempt.table)


def _friend(attempt: FirstAttempt, asker: Player) -> SharedAttempt:
    played = read_finished(attempt.finished).played if attempt.finished else None
    return {
        "name": attempt.name,
        "you": attempt.player == asker.id,
        "result": describe_outcome(played.deal, 1) if played else None,
        "take_backs": len(played.withdrawn) if played else 0,
    }


def _describe(found: Share) -> MyShare:
    shared = json.loads(found.body)
    return {
        "id": found.log_id.removeprefix(_LOG_PREFIX),
        "shared_at": found.shared_at,
        "seat": Seat(shared["seat"]),
        "original": _result(shared["deal"]),
        "friends": found.friends,
    }


def _result(deal: WrittenDeal) -> ResultShape:
    return describe_outcome(read_deal(deal), 1)
