"""Who sits where, and who is there."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from coinche.game.seats import Seat
from coinche.tables import partner_cards
from coinche.tables.events.event import Event, add_notice, change_person
from coinche.tables.sitters import Bot, Leaver, Person, Transfer
from coinche.tables.state import NoticeKind, Table


def _change_hands(table: Table, *seats: Seat) -> Table:
    """Note that these seats have new sitters, or none. They are no longer kept for anyone who left them."""
    return replace(
        table,
        seat_versions={**table.seat_versions, **dict.fromkeys(seats, table.version)},
        leavers={seat: leaver for seat, leaver in table.leavers.items() if seat not in seats},
    )


def _seat_host(table: Table) -> Table:
    return replace(table, host_away_since=None, unseated_host_away_since=None)


class Seated(Event):
    type: Literal["seated"] = "seated"
    seat: Seat
    sitter: Person | Bot
    returning: bool = False
    """Whether they are taking back the seat that they left."""

    def apply(self, table: Table) -> Table:
        table = replace(_change_hands(table, self.seat), seats={**table.seats, self.seat: self.sitter})
        if isinstance(self.sitter, Bot):
            return table
        in_public = table.joined_in_public or (table.settings.listed and len(table.people) > 1)
        # The others allowed chat among themselves, and not with this newcomer.
        table = replace(partner_cards.brought_forward(table), joined_in_public=in_public, chat_allowed_by=())
        if self.sitter.host:
            table = _seat_host(table)
        if self.returning and table.turn is self.seat:
            table = replace(table, waiting_since=self.at)
        kind: NoticeKind = "resumed" if self.returning else "joined_mid_deal" if table.turn else "joined"
        return add_notice(table, kind, self.seat, self.sitter.name)


class Unseated(Event):
    type: Literal["unseated"] = "unseated"
    seat: Seat
    successor: Bot | None = None
    ticket: str | None = None
    """The digest of a secret with which the person can take the seat back from the successor."""

    def apply(self, table: Table) -> Table:
        person, table = table.people.get(self.seat), _change_hands(table, self.seat)
        if person and self.ticket:
            leaver = Leaver(self.ticket, person.name, person.host, person.card, person.player)
            table = replace(table, leavers={**table.leavers, self.seat: leaver})
        seats = {seat: sitter for seat, sitter in table.seats.items() if seat is not self.seat}
        table = replace(table, seats={**seats, self.seat: self.successor} if self.successor else seats)
        if person and person.host:
            table = replace(table, host_away_since=table.host_away_since or self.at)
        if table.started:
            kind: NoticeKind = "bot_took_over" if self.successor else "seat_opened"
            return add_notice(table, kind, self.seat, person.name if person else None)
        return add_notice(table, "left", self.seat, person.name) if person else table


class Swapped(Event):
    type: Literal["swapped"] = "swapped"
    first: Seat
    second: Seat

    def apply(self, table: Table) -> Table:
        moves = {self.first: self.second, self.second: self.first}
        table = _change_hands(table, *moves)
        return replace(table, seats={moves.get(seat, seat): sitter for seat, sitter in table.seats.items()})


class Presence(Event):
    """Someone came or went. With no seat, it speaks of the spectators, for whom a table of bots plays."""

    type: Literal["presence"] = "presence"
    seat: Seat | None
    present: bool

    def apply(self, table: Table) -> Table:
        if self.seat is None:
            return replace(table, watched=self.present)
        away_since = None if self.present else self.at
        if table.people[self.seat].host:
            table = replace(table, host_away_since=away_since)
        return change_person(table, self.seat, away_since=away_since)


class HostPresence(Event):
    """A host who has never sat down came or went."""

    type: Literal["host_presence"] = "host_presence"
    present: bool

    def apply(self, table: Table) -> Table:
        return replace(table, unseated_host_away_since=None if self.present else self.at)


class StandIn(Event):
    type: Literal["stand_in"] = "stand_in"
    seat: Seat
    active: bool

    def apply(self, table: Table) -> Table:
        if not self.active and table.turn is self.seat:
            table = replace(table, waiting_since=self.at)
        table = add_notice(table, "stand_in" if self.active else "resumed", self.seat, table.people[self.seat].name)
        return change_person(table, self.seat, stand_in=self.active)


class TransferOffered(Event):
    type: Literal["transfer_offered"] = "transfer_offered"
    seat: Seat
    transfer: Transfer

    def apply(self, table: Table) -> Table:
        return change_person(table, self.seat, transfer=self.transfer)


class Transferred(Event):
    type: Literal["transferred"] = "transferred"
    seat: Seat
    token: str
    claim: str
    host_token: str | None
    becomes_host: bool = False
    """Whether the seat has moved to the host's device, and so gains the host's rights."""

    def apply(self, table: Table) -> Table:
        if self.host_token:
            table = replace(table, host_token=self.host_token, host_player=None, host_devices={})
        # The seat leaves its player too, or the first device could ask for it again. The new device's will take it in.
        table = change_person(table, self.seat, player=None, devices={}, face=None)
        if self.becomes_host:
            table = change_person(_seat_host(table), self.seat, host=True)
        return change_person(table, self.seat, token=self.token, claim=self.claim, transfer=None)
