"""Noting what a player did in each deal of an ended match. It needs no coach, so it is done at once."""

from __future__ import annotations

import asyncio
import json
import logging
import time
from collections.abc import Iterable, Sequence
from functools import lru_cache

from coinche.game.actions import CAPOT, GENERALE, Call, Move
from coinche.game.deal import Deal
from coinche.game.seats import Seat
from coinche.live.journal import read_finished
from coinche.store.queries import own_deals
from coinche.store.queries.own_deals import OwnDeal, Unnoted
from coinche.store.store import Store
from coinche.tables.deals import TableDeal
from coinche.tables.events import Dealt, Event, LaidOut, Seated, Swapped, read_event
from coinche.tables.formats import TELLING_KINDS
from coinche.tables.sitters import Person

_REST = 0.05
"""Seconds between two players. Replaying one shares the GIL with the tables, so a backlog must not keep it."""
_HIGH = 160
"""Bids from this height up are counted together."""
_log = logging.getLogger(__name__)


async def note_ended_matches(store: Store) -> None:
    while match := await store.read(own_deals.next_unnoted):
        deals = await _own_deals(store, match) if match.format in TELLING_KINDS else []
        await store.write(own_deals.note, match, deals, time.time())
        await asyncio.sleep(_REST)


async def _own_deals(store: Store, match: Unnoted) -> list[OwnDeal]:
    seating = await store.read(own_deals.seating_events, match.log_id)
    archived = await store.archived(match.log_id, match.number)
    try:
        return await asyncio.to_thread(_read, match, seating, archived)
    except Exception as error:
        # The message could quote a hand.
        _log.error("A damaged match is left out of its player's figures: %s", type(error).__name__)
        return []


def _read(match: Unnoted, seating: Sequence[str], archived: Sequence[str]) -> list[OwnDeal]:
    seat, deals = Seat(match.seat), _replayed(tuple(archived))
    holders, known_as = _holders(map(read_event, seating), seat)
    player: str | None = match.player_id
    if not match.left_early and not any(holders[each.serial] == player for each in deals):
        # They sat down before they were this player, and claimed the match afterwards.
        player = known_as.get((json.loads(match.seats)[seat] or {}).get("person", ""))
    return [own for each in deals if player and holders[each.serial] == player and (own := _own_deal(each, seat))]


@lru_cache(maxsize=1)
def _replayed(archived: tuple[str, ...]) -> list[TableDeal]:
    """A match's players are noted one after another, and share one replay."""
    return [read_finished(body).played for body in archived]


def _holders(events: Iterable[Event], seat: Seat) -> tuple[dict[int, str | None], dict[str, str | None]]:
    """By each deal's serial, whose seat this was from its start to its end; and by each person's id, who they are.

    Someone is known by their player's id if they have one, and otherwise by the id with which they first sat down.
    """
    holders: dict[int, str | None] = {}
    known_as: dict[str, str | None] = {}
    sitting: dict[Seat, str | None] = {}
    for event in events:
        match event:
            case Dealt() | LaidOut():
                holders[len(holders) + 1] = sitting.get(seat)
            case Swapped(first=first, second=second):
                sitting[first], sitting[second] = sitting.get(second), sitting.get(first)
            case Seated(sitter=Person() as person):
                who = sitting.get(event.seat) if event.returning else person.player or person.id
                sitting[event.seat] = known_as[person.id] = who
                if event.seat is seat and holders and holders[len(holders)] != who:
                    holders[len(holders)] = None
    return holders, known_as


def _own_deal(played: TableDeal, seat: Seat) -> OwnDeal | None:
    deal, contract = played.deal, played.deal.contract
    # A bot gives a reason for all that it does, also when it stands in or plays for someone whose time ran out.
    own = {place: move for place, move in enumerate(deal.actions) if move.seat is seat and place not in played.reasons}
    if not own:
        return None
    assert deal.result is not None
    took = contract and Move(contract.taker, contract.bid) in own.values()
    return OwnDeal(
        deal=played.number,
        game=deal.rules.game,
        places=" ".join(map(str, own)),
        took=_rung(deal) if took else None,
        coinched=bool(contract and contract.coinched and Move(seat, Call.COINCHE) in own.values()),
        made=deal.result.made,
    )


def _rung(deal: Deal) -> str:
    """What a contract is counted under: its height, or the round of a take."""
    assert deal.contract is not None
    if deal.turned:
        return "second" if deal.public_view().taking().second_round else "first"
    height = deal.contract.bid.height
    return {CAPOT: "capot", GENERALE: "generale"}.get(height, str(min(height, _HIGH)))
