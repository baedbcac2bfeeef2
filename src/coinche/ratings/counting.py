"""Taking decided matches into the ratings."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import get_args

from coinche.game.seats import SEATS, Seat
from coinche.ratings.scale import NEWCOMER, after_match, anchor
from coinche.store.appends import Decided
from coinche.store.logs import Unavailable
from coinche.store.queries import ratings
from coinche.store.queries.ratings import Rating
from coinche.store.store import Store
from coinche.tables.outcomes import Rated


async def count_all(store: Store) -> None:
    """Every node does this as a chore."""
    while await store.look_up(ratings.any_due):
        await store.write(ratings.count_due, rate)


async def catch_up(store: Store) -> None:
    """Spare a reader the wait for the chore. It counts one batch at most, and a full disk does not stop the reading."""
    with suppress(Unavailable):
        if await store.look_up(ratings.any_due):
            await store.write(ratings.count_due, rate)


def rate(match: Sequence[Decided], known: Mapping[str, Rating]) -> dict[str, tuple[Rating, Rating]]:
    """The rating before and after, of each player for whom the match counts. A guest is taken for a newcomer."""
    seats = dict.fromkeys(SEATS, NEWCOMER)
    seats |= {Seat(seat): anchor(match[0].game, level) for seat, level in json.loads(match[0].bots).items()}
    seats |= {Seat(each.seat): known.get(each.player_id, NEWCOMER) for each in match}
    changes = {}
    for each in match:
        if each.outcome in get_args(Rated):
            seat = Seat(each.seat)
            opponents = [seats[other] for other in SEATS if other.team is not seat.team]
            new = after_match(seats[seat], seats[seat.partner], opponents, each.outcome == "won", each.length)
            changes[each.player_id] = seats[seat], new
    return changes
