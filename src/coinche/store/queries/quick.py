"""The queue for quick matches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update

from coinche.store.appends import Append
from coinche.store.commits import write_appends
from coinche.store.queries import blocks
from coinche.store.queries.locks import take_turn
from coinche.store.schema.players import players
from coinche.store.schema.quick import queue
from coinche.store.schema.tables import matches

_UNSEATED = queue.c.log_id.is_(None)


class Entry(NamedTuple):
    """A player's place in the queue."""

    player_id: str
    id: str
    """Made from a key that only the waiting page knows."""
    preset: str
    strength: float
    party: str
    """Its own id, or that of the friend who invited this player."""
    code: str | None = None
    """The digest of the code that invites a partner."""
    since: float | None = None
    """When the wait for a table began. None until an invited partner has come."""
    bots_since: float | None = None
    """When the party accepted bots."""
    here_until: float | None = None
    """The page's lease: nobody is seated after it. None once they are."""
    beat: int = 0
    """The number of the page's latest report, so that an earlier one that arrives late changes nothing."""
    log_id: str | None = None
    card: str | None = None
    """The partner card that the player brings, as JSON."""


class Member(NamedTuple):
    entry: Entry
    name: str | None
    banned_at: float | None


class NoInvitation(Exception):
    """The invitation was withdrawn, or someone else has taken it."""


def _members(connection: Connection, *wanted: ColumnElement[bool], limit: int | None = None) -> list[Member]:
    query = select(players.c.name, players.c.banned_at, *queue.c[Entry._fields]).join_from(queue, players)
    rows = connection.execute(query.where(*wanted).order_by(queue.c.since, queue.c.party).limit(limit))
    return [Member(Entry(*entry), name, banned_at) for name, banned_at, *entry in rows]


def _ready(now: float) -> ColumnElement[bool]:
    """Whether an entry may be seated: its party is whole, and each page of it is open."""
    partner = queue.alias()
    absent = exists().where(partner.c.party == queue.c.party, partner.c.here_until <= now)
    return (queue.c.here_until > now) & queue.c.since.is_not(None) & ~absent


def counts(connection: Connection, now: float, asker: str | None) -> dict[str, int]:
    """How many are waiting for a table, by preset, apart from this player and their partner."""
    mine = queue.alias()
    others = queue.c.party.not_in(select(mine.c.party).where(mine.c.player_id == asker))
    query = select(queue.c.preset, func.count()).where(_ready(now), others).group_by(queue.c.preset)
    return dict(connection.execute(query).all())


def entry_of(connection: Connection, player_id: str) -> Entry | None:
    return next((member.entry for member in _members(connection, queue.c.player_id == player_id)), None)


def party_of(connection: Connection, entry_id: str) -> list[Member]:
    """The holder of this entry and then any partner, or nobody."""
    mine = queue.alias()
    party = _members(connection, queue.c.party == select(mine.c.party).where(mine.c.id == entry_id).scalar_subquery())
    return sorted(party, key=lambda member: member.entry.id != entry_id)


def inviter(connection: Connection, code: str, kept_since: float) -> Member | None:
    return next(iter(_members(connection, queue.c.code == code, queue.c.here_until > kept_since)), None)


def waiting(connection: Connection, preset: str, now: float, limit: int) -> list[Member]:
    """Those who may be seated, from the longest wait. The limit never parts two partners."""
    members = _members(
        connection, queue.c.preset == preset, _ready(now), players.c.banned_at.is_(None), limit=limit + 1
    )
    cut = {member.entry.party for member in members[limit:]}
    return [member for member in members if member.entry.party not in cut]


def enter(connection: Connection, entry: Entry, finished: str | None, now: float, kept_since: float) -> str | None:
    """Put this entry in place of the player's last. If that names a table other than `finished`, return it instead."""
    take_turn(connection, "queue")
    if earlier := entry_of(connection, entry.player_id):
        if earlier.id == entry.id or earlier.log_id not in (None, finished):
            return earlier.log_id
        _remove(connection, earlier)
    connection.execute(delete(queue).where(queue.c.here_until <= kept_since))
    if entry.party != entry.id:
        unpaired = update(queue).where(queue.c.id == entry.party, queue.c.since.is_(None))
        if not connection.execute(unpaired.values(since=now)).rowcount:
            raise NoInvitation
    connection.execute(queue.insert().values(entry._asdict()))
    return None


def leave(connection: Connection, entry_id: str) -> str | None:
    """Returns the entry's table if it is too late."""
    take_turn(connection, "queue")
    for member in _members(connection, queue.c.id == entry_id):
        if member.entry.log_id:
            return member.entry.log_id
        _remove(connection, member.entry)
    return None


def withdraw(connection: Connection, player_id: str) -> None:
    """End any wait of the player's as if they had cancelled it, so that their friend is not seated without them."""
    if entry := entry_of(connection, player_id):
        leave(connection, entry.id)


def keep_the_table(connection: Connection, former: str, heir: str) -> None:
    """Before two players are merged: the former's wait ends, and the entry with the latest unfinished table stays."""
    withdraw(connection, former)
    ended = exists().where(matches.c.log_id == queue.c.log_id)
    playing = select(queue.c.player_id).where(queue.c.player_id.in_([former, heir]), ~_UNSEATED, ~ended)
    if connection.scalar(playing.order_by(queue.c.since.desc())) == former and (entry := entry_of(connection, heir)):
        _remove(connection, entry)


def _remove(connection: Connection, entry: Entry) -> None:
    """A guest goes with whoever invited them. An inviter whose guest goes waits for a partner again."""
    connection.execute(delete(queue).where((queue.c.id == entry.id) | ((queue.c.party == entry.id) & _UNSEATED)))
    connection.execute(update(queue).where(queue.c.id == entry.party, _UNSEATED).values(since=None, bots_since=None))


def renew(connection: Connection, entry_id: str, beat: int, here_until: float) -> None:
    take_turn(connection, "queue")
    later = update(queue).where(queue.c.id == entry_id, queue.c.beat < beat, _UNSEATED)
    connection.execute(later.values(beat=beat, here_until=here_until))


def accept_bots(connection: Connection, entry: Entry, now: float) -> None:
    """Either partner speaks for both."""
    take_turn(connection, "queue")
    undecided = queue.c.party == entry.party, queue.c.since.is_not(None), queue.c.bots_since.is_(None)
    connection.execute(update(queue).where(*undecided).values(bots_since=now))


def seat(connection: Connection, entries: Sequence[Entry], opening: Append) -> bool:
    """Open the table and take its people out of the queue, in one commit. False if any of them may no longer sit."""
    take_turn(connection, "queue")
    theirs = queue.c.party.in_({entry.party for entry in entries})
    ready = select(queue.c.id).join(players).where(theirs, _ready(opening.at), players.c.banned_at.is_(None))
    if set(connection.scalars(ready)) != {entry.id for entry in entries}:
        return False
    if blocks.among(connection, [entry.player_id for entry in entries]) or not write_appends(connection, [opening]):
        return False
    connection.execute(update(queue).where(theirs).values(log_id=opening.log_id, here_until=None, code=None))
    return True
