"""Taking, leaving, taking back and swapping seats, starting, and bots that stand in."""

from __future__ import annotations

from dataclasses import replace

from coinche.access.tokens import derive_token, digest, new_id, new_token
from coinche.game.agreements import Agreement
from coinche.game.seats import Seat
from coinche.tables.callers import Caller
from coinche.tables.commands.devices import Device
from coinche.tables.errors import BadToken, Forbidden, KeyReused, NotFound, NotNow, Taken
from coinche.tables.events import (
    Abandoned,
    Event,
    HostPresence,
    Presence,
    Seated,
    StandIn,
    Started,
    Swapped,
    Unseated,
)
from coinche.tables.sitters import Bot, PartnerCard, Person
from coinche.tables.state import Table
from coinche.tables.timing import substitute_level


def person_with_claim(table: Table, claim: str) -> Person | None:
    """The person who was given a seat by this same request, if it is a repeat."""
    return next((person for person in table.people.values() if person.claim == claim), None)


def join_claim(seat: Seat, key: str) -> str:
    return digest("join", seat, key)


def join(
    table: Table,
    caller: Caller,
    now: float,
    seat: Seat,
    name: str | None,
    key: str,
    entropy: str | None,
    agreement: Agreement | None = None,
    device: Device | None = None,
) -> list[Event]:
    claim = join_claim(seat, key)
    if earlier := person_with_claim(table, claim):
        if earlier.name != name:
            raise KeyReused("key_reused")
        return []
    if device and table.seat_of_player(device.player):
        raise NotNow("already_seated")
    if seat in table.seats:
        raise Taken("seat_taken", seat=seat)
    person_id = new_id()
    token = digest(derive_token(key, person_id))
    # Only the first seat taken with the host's token has the host's rights, since a host may seat friends too.
    host = caller.host and not table.has_seated_host
    # A given deal begins under its own cards, or its calls would not say what they said before.
    card = PartnerCard(agreement) if agreement and table.format.given_deal(1) is None else None
    person = Person(person_id, name, token, claim, host, entropy, card=card)
    return [Seated(at=now, seat=seat, sitter=_on_device(person, device) if device else person)]


def _on_device(person: Person, device: Device) -> Person:
    return replace(person, player=device.player, devices={device.id: person.token}, face=device.face)


def joined_token(table: Table, seat: Seat, key: str) -> str:
    person = person_with_claim(table, join_claim(seat, key))
    assert person is not None
    return derive_token(key, person.id)


def _require_host_or_deputy(table: Table, caller: Caller, now: float, absence: float) -> None:
    """Once the host has been gone a while, anyone seated can get the table going."""
    deserted = table.host_gone_since is not None and now >= table.host_gone_since + absence
    if not (caller.seat and deserted):
        caller.require_host()


def seat_bot(table: Table, caller: Caller, now: float, seat: Seat, level: str, absence: float) -> list[Event]:
    _require_host_or_deputy(table, caller, now, absence)
    if seat in table.seats:
        raise Taken("seat_taken", seat=seat)
    return [Seated(at=now, seat=seat, sitter=Bot(level))]


def start(table: Table, caller: Caller, now: float, absence: float) -> list[Event]:
    _require_host_or_deputy(table, caller, now, absence)
    if table.started:
        return []
    if not table.full:
        raise NotNow("seats_empty")
    return [Started(at=now)]


def leave(table: Table, caller: Caller, now: float, ticket: str | None = None) -> list[Event]:
    """During a match a bot takes over. The `ticket`, a secret of the caller's choosing, can then get the seat back."""
    seat = caller.seated()
    if not table.started:
        return [Unseated(at=now, seat=seat)]
    left = Unseated(at=now, seat=seat, successor=Bot(substitute_level(table)), ticket=ticket and digest(ticket))
    # If nobody can come back, the match must end now, or it would never reach its players' histories.
    is_deserted = len(table.people) == 1 and not table.format.keeps_seats and table.phase != "over"
    return [left, Abandoned(at=now)] if is_deserted else [left]


def ask_to_leave(table: Table, caller: Caller, now: float, ticket: str | None) -> list[Event]:
    """A fixed table lets nobody leave of their own accord. The server may still free their seat."""
    table.require_unfixed()
    # Only a leaver with a ticket is remembered, and a stranger must not escape a block by sending none.
    return leave(table, caller, now, ticket or (None if table.format.keeps_seats else new_token()))


def reclaim(
    table: Table, caller: Caller, now: float, ticket: str, key: str, device: Device | None = None
) -> list[Event]:
    """Take back a seat that was left to a bot. The person gets a new token, since the old one ended for good.

    A device of the player who left needs no true ticket.
    """
    claim = digest("reclaim", ticket, key)
    if person_with_claim(table, claim):
        return []
    if caller.seat or (device and table.seat_of_player(device.player)):
        raise NotNow("already_seated")
    for seat, leaver in table.leavers.items():
        theirs = device is not None and leaver.player == device.player
        if (theirs or leaver.ticket == digest(ticket)) and seat in table.kept_seats:
            person_id, host = new_id(), (leaver.host or caller.host) and not table.has_seated_host
            token = digest(derive_token(key, person_id))
            person = Person(person_id, leaver.name, token, claim, host, card=leaver.card, player=leaver.player)
            sitter = _on_device(person, device) if device and theirs else person
            return [Seated(at=now, seat=seat, sitter=sitter, returning=True)]
    raise NotFound("seat_not_kept")


def reclaimed_token(table: Table, ticket: str, key: str) -> str:
    person = person_with_claim(table, digest("reclaim", ticket, key))
    assert person is not None
    return derive_token(key, person.id)


def free(table: Table, caller: Caller, now: float, seat: Seat, version: int | None = None) -> list[Event]:
    table.require_unfixed()
    table.require_same_sitters(version, seat)
    if caller.seat is seat:
        return ask_to_leave(table, caller, now, None)
    if not caller.host:
        raise Forbidden("not_your_seat") if caller.seat else BadToken("no_token")
    return [Unseated(at=now, seat=seat)] if seat in table.seats else []


def swap(
    table: Table, caller: Caller, now: float, first: Seat, second: Seat, version: int | None = None
) -> list[Event]:
    table.require_same_sitters(version, first, second)
    if caller.seat is not first or second in table.seats:
        caller.require_host()
    if table.started:
        raise NotNow("already_started")
    return [Swapped(at=now, first=first, second=second)]


def stand_in(table: Table, caller: Caller, now: float, seat: Seat, absence: int) -> list[Event]:
    table.require_unfixed()
    if not caller.host:
        caller.seated()
    if not table.started:
        raise NotNow("not_started")
    person = table.people_playing.get(seat)
    if person is None:
        return []
    if person.away_since is None or now < person.away_since + absence:
        raise NotNow("not_away_long", seconds=absence)
    return [StandIn(at=now, seat=seat, active=True)]


def come_back(table: Table, caller: Caller, now: float) -> list[Event]:
    """The caller is here, and takes their seat back from any bot standing in."""
    events: list[Event] = []
    if caller.seat is None:
        if not table.watched:
            events.append(Presence(at=now, seat=None, present=True))
        if caller.host and table.unseated_host_away_since is not None:
            events.append(HostPresence(at=now, present=True))
        return events
    person = table.people[caller.seat]
    if person.away_since is not None:
        events.append(Presence(at=now, seat=caller.seat, present=True))
    if person.stand_in:
        events.append(StandIn(at=now, seat=caller.seat, active=False))
    return events
