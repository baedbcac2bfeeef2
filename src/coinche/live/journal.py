"""Between a table and the store: what is written with its events, and how it is read back."""

from __future__ import annotations

import json

from pydantic import TypeAdapter

from coinche.access.tokens import digest
from coinche.game.seats import SEATS
from coinche.store.appends import Alias, Append, Archived, Decided, EndedMatch, Played
from coinche.store.logs import Logs
from coinche.tables.deals import FinishedDeal
from coinche.tables.errors import NotFound
from coinche.tables.events import (
    Acted,
    Dealt,
    Erased,
    Event,
    Merged,
    Opened,
    TransferOffered,
    after,
    read_event,
    write_event,
)
from coinche.tables.outcomes import length_of, outcomes
from coinche.tables.sitters import Bot
from coinche.tables.state import Table
from coinche.tables.timing import consequences, deadline
from coinche.tables.upgrades import upgrade_snapshot
from coinche.tables.views.table import describe_listing

_SNAPSHOT_EVERY = 200
"""Versions between snapshots. Each deal begins with one too, but a lobby may see any number of events and no deal."""


_TABLE = TypeAdapter(Table)
_FINISHED = TypeAdapter(FinishedDeal)
read_finished = _FINISHED.validate_json


async def load(store: Logs, table_id: str) -> Table:
    snapshot, bodies = await store.load(table_id)
    if snapshot is None:
        raise NotFound("no_such_table")
    return after(read_snapshot(snapshot), map(read_event, bodies))


def read_snapshot(snapshot: str) -> Table:
    return _TABLE.validate_python(upgrade_snapshot(json.loads(snapshot)))


def prepare(
    before: Table | None, events: list[Event], now: float, key: str | None = None
) -> tuple[list[Table], Append]:
    """The versions to push, and the append that stores them. With no table `before`, the events open one.

    The first version is the table after `events`. Any others are the table after each of their consequences.
    """
    if before is None:
        assert isinstance(events[0], Opened)
        changed = after(events[0].table(), events[1:])
    else:
        changed = after(before, events)
    deal_ended = before is not None and before.turn is not None and changed.turn is None and not changed.abandoned
    match_ended = before is not None and before.phase != "over" and changed.phase == "over"
    states, events = [changed], [*events]
    for event, state in consequences(changed, now):
        events.append(event)
        states.append(state)
    table, version = states[-1], before.version if before else 0
    # After an erasure, the old snapshot would still hold the name.
    afresh = not {Dealt, Erased}.isdisjoint(map(type, events))
    overdue = version // _SNAPSHOT_EVERY != table.version // _SNAPSHOT_EVERY
    only_a_move = len(events) == 1 and isinstance(events[0], Acted)
    return states, Append(
        log_id=table.id,
        after=version,
        events=tuple(map(write_event, events)),
        at=now,
        key=key,
        deadline=deadline(table),
        listing=_listing(table) if now >= table.format.closed_until() else None,
        snapshot=_TABLE.dump_json(table).decode() if before is None or afresh or overdue else None,
        archived=(_archived_deal(changed),) if deal_ended else (),
        ended=_ended_match(changed, now) if match_ended else None,
        played=_played(changed) if match_ended else (),
        sat=() if only_a_move else _sat(before, table, events),
        decided=_decided(before, changed, now),
        alias=None if only_a_move else _alias(events[0]),
    )


def _archived_deal(table: Table) -> Archived:
    return Archived(table.match, table.deal_number, _FINISHED.dump_json(table.finished_deal()).decode())


def _ended_match(table: Table, now: float) -> EndedMatch:
    seats = {
        seat: {"bot": sitter.level} if isinstance(sitter, Bot) else {"person": sitter.id, "name": sitter.name}
        for seat, sitter in table.seats.items()
    }
    return EndedMatch(
        number=table.match,
        ended_at=now,
        format=table.format.kind,
        rules=json.dumps(table.rules.options()),
        seats=json.dumps({seat: seats.get(seat) for seat in SEATS}),
        deals=table.deal_number,
        ns=table.standing.NS,
        ew=table.standing.EW,
        winner=table.standing.winner,
    )


def _played(table: Table) -> tuple[Played, ...]:
    """Whoever left the match may have lost it by that, so it is in their history too."""
    seated = {person.player: seat for seat, person in table.people.items() if person.player}
    entrants = table.stakes.entrants if table.stakes else {}
    left = {each.player: seat for seat, each in entrants.items() if each.player and each.status == "left"}
    return tuple(Played(player, seat, player not in seated) for player, seat in (left | seated).items())


def _sat(before: Table | None, table: Table, events: list[Event]) -> tuple[str, ...]:
    if isinstance(events[0], Merged):
        # The heir has been given the former's sitting already.
        return ()
    return tuple(table.players - before.players if before and before.match == table.match else table.players)


def _decided(before: Table | None, table: Table, now: float) -> tuple[Decided, ...]:
    stakes = table.stakes
    if not (stakes and stakes.settled and before and before.stakes and not before.stakes.settled):
        return ()
    terms = table.rules.game, length_of(table.rules), json.dumps(stakes.bots)
    return tuple(
        Decided(table.match, seat, player, outcome, *terms)
        for seat, outcome in outcomes(table, stakes, now).items()
        if (player := stakes.entrants[seat].player)
    )


def _alias(event: Event) -> Alias | None:
    if isinstance(event, Opened):
        return Alias(digest(event.code), event.code_expires)
    if isinstance(event, TransferOffered):
        return Alias(event.transfer.code, event.transfer.expires)
    return None


def _listing(table: Table) -> str | None:
    """A public table's line in the list, while someone is there and its match is not over."""
    if not table.settings.listed or table.phase == "over":
        return None
    deserted = all(person.away_since is not None for person in table.people.values())
    return None if deserted else json.dumps(describe_listing(table))
