"""A match that was played in a browser joins its player's history, as a table that is over from its first commit."""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from coinche.access.tokens import digest, new_token
from coinche.bots.levels import IN_A_BROWSER
from coinche.game.seats import SEATS
from coinche.live import journal
from coinche.live.hub import Hub
from coinche.records.rules_file import rules_from
from coinche.store.appends import Append
from coinche.store.logs import Conflict
from coinche.store.queries.players import Player
from coinche.tables.commands.devices import awaited
from coinche.tables.errors import Forbidden, NotFound
from coinche.tables.events import Event, Opened, Seated, Started, after
from coinche.tables.formats import PlayedOffline
from coinche.tables.parcels import TAKE_BACK, BadParcel, Parcel, unpack
from coinche.tables.sitters import Bot
from coinche.tables.state import Settings

MOST_STEPS = 12_000
MOST_TAKE_BACKS = 1000
"""Each one replays its deal."""
_OLDEST = 5 * 365 * 24 * 3600.0


class JoinedAlready(Forbidden):
    MESSAGES: ClassVar[Mapping[str, str]] = {"joined_by_another": "This match has joined another player's history"}


async def join(hub: Hub, player: Player, parcel: Parcel, most_deals: int) -> str:
    """Returns the id of the match's table, which is the same each time."""
    # No other kind of table makes its id in this way, so a parcel cannot take the place of one.
    table_id = digest("played offline", parcel.key)[:24]
    try:
        table = await hub.stored(table_id)
    except NotFound:
        _check_bounds(parcel, most_deals)
        append = await hub.thinkers.run_record_job(lambda: _whole_match(table_id, player, parcel))
        with suppress(Conflict):
            await hub.store.append(append)
        table = await hub.stored(table_id)
    if player.id not in table.players:
        raise JoinedAlready("joined_by_another")
    return table_id


def _check_bounds(parcel: Parcel, most_deals: int) -> None:
    actions = [step.action for deal in parcel.deals for step in deal.steps]
    if len(parcel.deals) > most_deals or len(actions) > MOST_STEPS or actions.count(TAKE_BACK) > MOST_TAKE_BACKS:
        raise BadParcel("parcel_too_long", deals=most_deals, steps=MOST_STEPS, limit=MOST_TAKE_BACKS)
    if {*parcel.bots} != {*SEATS} - {parcel.seat} or not {*parcel.bots.values()} <= {*IN_A_BROWSER}:
        raise BadParcel("parcel_bots")


def _whole_match(table_id: str, player: Player, parcel: Parcel) -> Append:
    # A phone's clock may be wrong by years. That must neither lose the match nor pin it to the top of the history.
    now = time.time()
    at = parcel.ended_at if now - _OLDEST <= parcel.ended_at <= now else now
    opened, *seating = events = _opening(table_id, player, parcel, at)
    assert isinstance(opened, Opened)
    endings: list[Append] = []
    for before, event, table in unpack(after(opened.table(), seating), parcel, at):
        events.append(event)
        if (before.turn and not table.turn) or table.abandoned:
            endings.append(journal.prepare(before, [event], at)[1])
    return replace(
        journal.prepare(None, events, at)[1],
        # The player must have sat down before the end, or the table would count as unfinished.
        at=at - 1,
        archived=tuple(deal for ending in endings for deal in ending.archived),
        ended=endings[-1].ended,
        played=endings[-1].played,
        alias=None,
    )


def _opening(table_id: str, player: Player, parcel: Parcel, at: float) -> list[Event]:
    """The table has no host and no code."""
    opened = Opened(
        at=at,
        id=table_id,
        rules=rules_from(parcel.rules),
        settings=Settings(),
        code="",
        code_expires=0,
        host_token=digest(new_token()),
        secret=parcel.deals[0].secret,
        format=PlayedOffline(),
        rules_name=parcel.rules_name,
    )
    person = replace(awaited(player.id, player.name), face=player.face, away_since=at)
    bots = [Seated(at=at, seat=seat, sitter=Bot(level)) for seat, level in parcel.bots.items()]
    return [opened, *bots, Seated(at=at, seat=parcel.seat, sitter=person), Started(at=at)]
