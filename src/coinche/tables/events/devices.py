"""Whose player a seat is, and which of their devices hold it. A seat of None means the host's rights."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from coinche.game.seats import Seat
from coinche.tables.events.event import Event, change_leaver, change_person
from coinche.tables.state import Table

_ENDED = ""
"""In place of a digest, it matches no token and no ticket."""


def _give_seat(table: Table, seat: Seat, player: str | None) -> Table:
    return (change_person if seat in table.people else change_leaver)(table, seat, player=player)


class Admitted(Event):
    """One of a player's devices gets a token."""

    type: Literal["admitted"] = "admitted"
    seat: Seat | None
    device: str
    token: str

    def apply(self, table: Table) -> Table:
        if self.seat is None:
            return replace(table, host_devices={**table.host_devices, self.device: self.token})
        return change_person(table, self.seat, devices={**table.people[self.seat].devices, self.device: self.token})


class Adopted(Event):
    """A seat that was no player's becomes this one's. It may be one that a bot keeps for them."""

    type: Literal["adopted"] = "adopted"
    seat: Seat | None
    player: str | None

    def apply(self, table: Table) -> Table:
        if self.seat is None:
            return replace(table, host_player=self.player)
        return _give_seat(table, self.seat, self.player)


class FaceChosen(Event):
    type: Literal["face_chosen"] = "face_chosen"
    seat: Seat
    face: str | None

    def apply(self, table: Table) -> Table:
        return change_person(table, self.seat, face=self.face)


class Renamed(Event):
    """The old name goes from their chat lines and notices too, since the operator may have found it offensive."""

    type: Literal["renamed"] = "renamed"
    seat: Seat
    name: str | None

    def apply(self, table: Table) -> Table:
        person = table.people[self.seat]
        chat = (replace(line, name=self.name) if line.person == person.id else line for line in table.chat)
        notices = (
            replace(each, name=self.name) if each.name and (each.seat, each.name) == (self.seat, person.name) else each
            for each in table.notices
        )
        return replace(change_person(table, self.seat, name=self.name), chat=tuple(chat), notices=tuple(notices))


class Dismissed(Event):
    """A device is no longer this player's. Every secret that it may hold here ends; their others can get new ones."""

    type: Literal["dismissed"] = "dismissed"
    player: str
    device: str

    def apply(self, table: Table) -> Table:
        for seat, person in table.people.items():
            if person.player == self.player or self.device in person.devices:
                devices = self._others(person.devices)
                token = person.token if person.token in devices.values() else _ENDED
                table = change_person(table, seat, token=token, devices=devices, transfer=None)
        for seat, leaver in table.leavers.items():
            if leaver.player == self.player:
                table = change_leaver(table, seat, ticket=_ENDED)
        if table.host_player == self.player:
            table = replace(table, host_token=_ENDED, host_devices=self._others(table.host_devices))
        return table

    def _others(self, tokens: Mapping[str, str]) -> dict[str, str]:
        return {device: token for device, token in tokens.items() if device != self.device}


class Merged(Event):
    """Two players were one all along. If both have a seat, the former's is no player's, and goes on by its token."""

    type: Literal["merged"] = "merged"
    former: str
    player: str

    def apply(self, table: Table) -> Table:
        heir = None if table.last_seat_of(self.player) else self.player
        while seat := table.last_seat_of(self.former):
            table = _give_seat(table, seat, heir)
        return replace(table, host_player=self.player) if table.host_player == self.former else table
