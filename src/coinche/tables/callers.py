"""Who is asking, as their token says."""

from __future__ import annotations

from typing import NamedTuple

from coinche.access.tokens import digest
from coinche.game.seats import Seat
from coinche.tables.errors import BadToken, Forbidden
from coinche.tables.state import Table


class Caller(NamedTuple):
    """With no seat and no host's rights, it is a spectator."""

    seat: Seat | None = None
    host: bool = False

    def seated(self) -> Seat:
        if self.seat is None:
            raise Forbidden("seated_only") if self.host else BadToken("no_token")
        return self.seat

    def require_host(self) -> None:
        if not self.host:
            raise Forbidden("host_only") if self.seat else BadToken("no_token")


def identify(table: Table, token: str | None) -> Caller:
    if token is None:
        return Caller()
    stored = digest(token)
    for seat, person in table.people.items():
        if person.answers_to(stored):
            return Caller(seat, person.host)
    if table.is_hosted_by(stored):
        return Caller(host=True)
    raise BadToken("bad_token")


def require_entry(table: Table, now: float, token: str | None = None, player: str | None = None) -> None:
    """Refuse an outsider while the table is closed. Every route to a table or to its deals begins here."""
    if now >= table.format.closed_until() or identify(table, token) != Caller():
        return
    if not (player and table.seat_of_player(player)):
        raise Forbidden("table_closed")
