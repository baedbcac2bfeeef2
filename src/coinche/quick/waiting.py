"""The wait for a table. Each waiting page reports every second, and is seated in answer to a report.

Nothing runs in the background, so an empty queue costs nothing, and any node can answer any page.
"""

from __future__ import annotations

import json
import time
from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from typing_extensions import TypedDict

from coinche.access.tokens import derive_id, new_id, new_token
from coinche.game.agreements import Agreement
from coinche.game.rules import Rules
from coinche.game.seats import SEATS, Seat
from coinche.live.opening import opening
from coinche.quick import matching
from coinche.quick.entries import LEASE, partner_code, require_unbanned
from coinche.quick.matching import Party
from coinche.store.queries import blocks, quick
from coinche.store.queries.quick import Entry, Member
from coinche.store.store import Store
from coinche.tables.commands.devices import awaited
from coinche.tables.formats import QuickMatch
from coinche.tables.sitters import Bot, Person
from coinche.tables.state import Settings

_SETTINGS = Settings(clock=30, hints=False)
_BOT = Bot("club")
_MOST_MATCHED = 40
"""How many of the longest waits are looked at. The rest move up as those are seated."""


class Report(NamedTuple):
    key: str
    beat: int
    here: bool
    takes_bots: bool


class Friend(TypedDict):
    name: str | None
    here: bool


class Wait(TypedDict):
    preset: str
    table: str | None
    code: str | None
    """What invites a partner, until one has come."""
    partner: Friend | None
    waiting: int
    bots_at: float | None
    """When bots are offered. None while the party is not whole."""
    takes_bots: bool


async def report(store: Store, said: Report) -> Wait | None:
    """None if the entry is gone: it was cancelled, replaced by another page's, or left too long."""
    entry_id = derive_id(said.key)
    if not (party := await store.read(quick.party_of, entry_id)):
        return None
    require_unbanned(party[0])
    entry, now = party[0].entry, time.time()
    if entry.log_id is None:
        await _renew(store, entry, said, now)
    members = await store.read(quick.waiting, entry.preset, now, _MOST_MATCHED)
    bots_at = _bots_at(entry, members)
    accepts = said.takes_bots and entry.bots_since is None and bots_at is not None and bots_at <= now
    if accepts:
        await store.write(quick.accept_bots, entry, now)
        members = await store.read(quick.waiting, entry.preset, now, _MOST_MATCHED)
    return {
        "preset": entry.preset,
        "table": entry.log_id or await _find_table(store, entry, members, now),
        "code": partner_code(said.key) if entry.since is None else None,
        "partner": Friend(name=party[1].name, here=_lease(party[1].entry, now) > 0) if party[1:] else None,
        "waiting": len(members),
        "bots_at": bots_at,
        "takes_bots": accepts or entry.bots_since is not None,
    }


def _lease(entry: Entry, now: float) -> float:
    return (entry.here_until or 0) - now


async def _renew(store: Store, entry: Entry, said: Report, now: float) -> None:
    """A lease with most of its time left is not renewed, which saves every other write."""
    if not said.here or _lease(entry, now) < LEASE - 1.5:
        await store.write(quick.renew, entry.id, said.beat, now + (LEASE if said.here else -LEASE))


def _bots_at(entry: Entry, members: Sequence[Member]) -> float | None:
    """Once anyone accepts bots, the rest are asked too, however short their wait, so that they can sit together."""
    if entry.since is None:
        return None
    accepted = (member.entry.bots_since for member in members if member.entry.bots_since is not None)
    return min([entry.since + matching.BOTS_AFTER, *accepted])


async def _find_table(store: Store, entry: Entry, members: Sequence[Member], now: float) -> str | None:
    """Open the table that this entry belongs at, if there is one yet. The other tables are their own pages' work."""
    by_player = {member.entry.player_id: member for member in members}
    if entry.player_id not in by_player:
        return None
    parties = [_party([member.entry for member in same]) for _, same in groupby(members, lambda each: each.entry.party)]
    for seating in matching.seatings(parties, await store.read(blocks.among, [*by_player]), now):
        if entry.player_id in seating.values():
            return await _open(store, entry.preset, {seat: by_player[player] for seat, player in seating.items()})
    return None


def _party(entries: Sequence[Entry]) -> Party:
    first = entries[0]
    assert first.since is not None
    players, strength = tuple(entry.player_id for entry in entries), fmean(entry.strength for entry in entries)
    return Party(players, strength, first.since, first.bots_since)


def _person(member: Member) -> Person:
    card = member.entry.card
    return awaited(member.entry.player_id, member.name, Agreement(**json.loads(card)) if card else None)


async def _open(store: Store, preset: str, members: Mapping[Seat, Member]) -> str | None:
    sitters: dict[Seat, Person | Bot] = dict.fromkeys(SEATS, _BOT)
    sitters |= {seat: _person(member) for seat, member in members.items()}
    # The host's token is thrown away, so that nobody has power over the others.
    table = opening(new_id(), new_token(), Rules.preset(preset), _SETTINGS, sitters, QuickMatch())
    return table.log_id if await store.write(quick.seat, [member.entry for member in members.values()], table) else None
