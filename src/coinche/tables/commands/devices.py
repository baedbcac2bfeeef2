"""A player's seat, reached from any of their devices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from coinche.access.tokens import derive_token, digest, new_id, new_token
from coinche.game.agreements import Agreement
from coinche.tables.callers import Caller
from coinche.tables.events import Admitted, Adopted, Dismissed, Event, FaceChosen, Merged, Renamed
from coinche.tables.sitters import PartnerCard, Person
from coinche.tables.state import Table


class Device(NamedTuple):
    """One device of a player, as a table needs to know it."""

    id: str
    player: str
    face: str | None
    secret: str
    """Its own token. Those that it gets at a table are made from this, so a repeated request gets the same ones."""


def awaited(player: str | None, name: str | None, agreement: Agreement | None = None) -> Person:
    """Someone whom the server seats. Nobody holds their first token, so each of their devices must be admitted."""
    card = PartnerCard(agreement) if agreement else None
    return Person(new_id(), name, digest(new_token()), digest(new_token()), card=card, player=player)


def seat_token(table: Table, device: Device) -> str | None:
    seat = table.seat_of_player(device.player)
    return derive_token(device.secret, table.people[seat].id) if seat else None


def host_token(table: Table, device: Device) -> str | None:
    return derive_token(device.secret, table.id, "host") if table.host_player == device.player else None


def admit(table: Table, caller: Caller, now: float, device: Device) -> list[Event]:
    """Make this device's `seat_token` and `host_token` good, where its player has those rights."""
    events: list[Event] = []
    seat, hosting = table.seat_of_player(device.player), host_token(table, device)
    if seat and (token := seat_token(table, device)) and not table.people[seat].answers_to(digest(token)):
        events.append(Admitted(at=now, seat=seat, device=device.id, token=digest(token)))
    if hosting and not table.is_hosted_by(digest(hosting)):
        events.append(Admitted(at=now, seat=None, device=device.id, token=digest(hosting)))
    return [*events, *show_face(table, caller, now, device)]


def show_face(table: Table, _: Caller, now: float, device: Device) -> list[Event]:
    seat = table.seat_of_player(device.player)
    if seat is None or table.people[seat].face == device.face:
        return []
    return [FaceChosen(at=now, seat=seat, face=device.face)]


def rename(table: Table, _: Caller, now: float, player: str, name: str) -> list[Event]:
    seat = table.seat_of_player(player)
    return [Renamed(at=now, seat=seat, name=name)] if seat and table.people[seat].name != name else []


def adopt(table: Table, _: Caller, now: float, device: Device, secrets: Sequence[str]) -> list[Event]:
    """Give the player what these tokens and tickets prove, unless it is another player's or would be a second seat."""
    proofs = {digest(secret) for secret in secrets}
    hosts = table.host_player is None and table.host_token in proofs
    events: list[Event] = [Adopted(at=now, seat=None, player=device.player)] if hosts else []
    if table.seat_kept_for(device.player):
        return events
    for seat, person in table.people.items():
        if person.player is None and person.token in proofs:
            return [
                *events,
                Adopted(at=now, seat=seat, player=device.player),
                Admitted(at=now, seat=seat, device=device.id, token=person.token),
                FaceChosen(at=now, seat=seat, face=device.face),
            ]
    left = [seat for seat, leaver in table.leavers.items() if leaver.player is None and leaver.ticket in proofs]
    return [*events, *(Adopted(at=now, seat=seat, player=device.player) for seat in left[:1])]


def dismiss(table: Table, _: Caller, now: float, player: str, device: str) -> list[Event]:
    dismissed = Dismissed(at=now, player=player, device=device)
    return [] if dismissed.apply(table) == table else [dismissed]


def merge(_: Table, __: Caller, now: float, former: str, player: str) -> list[Event]:
    """Even a table that the former has left gets the event, since an erasure must find what they said there."""
    return [Merged(at=now, former=former, player=player)]
