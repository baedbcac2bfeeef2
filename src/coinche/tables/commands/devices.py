"""A player's seat, reached from any of their devices."""

from __future__ import annotations

from coinche.access.tokens import derive_token, digest, new_id, new_token
from coinche.game.seats import Seat
from coinche.tables.callers import Caller
from coinche.tables.errors import NotFound
from coinche.tables.events import Admitted, Event
from coinche.tables.state import Person, Table


def awaited(player: str, name: str | None) -> Person:
    """Someone whom the server seats. Nobody holds their first token, so each of their devices must be admitted."""
    return Person(new_id(), name, digest(new_token()), digest(new_token()), player=player)


def seat_of_player(table: Table, player: str) -> Seat:
    for seat, person in table.people.items():
        if person.player == player:
            return seat
    raise NotFound("no_seat_here")


def admit(table: Table, _: Caller, now: float, player: str, device: str, secret: str) -> list[Event]:
    """`secret` is the device's own token. The seat's is made from it, so a repeated request gets the same one."""
    seat, token = seat_of_player(table, player), digest(admitted_token(table, player, secret))
    if table.people[seat].devices.get(device) == token:
        return []
    return [Admitted(at=now, seat=seat, device=device, token=token)]


def admitted_token(table: Table, player: str, secret: str) -> str:
    return derive_token(secret, table.people[seat_of_player(table, player)].id)
