"""The four seats and the two teams."""

from __future__ import annotations

import reprlib
from enum import StrEnum
from typing import NoReturn


class Notation(StrEnum):
    """A word of the game's notation: it equals its string and shows as it."""

    def __repr__(self) -> str:
        return repr(str(self))

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ValueError(f"{reprlib.repr(value)} is not a {cls.__name__.lower()}: use one of {', '.join(cls)}")


class Team(Notation):
    NS = "NS"
    EW = "EW"

    @property
    def other(self) -> Team:
        return Team.EW if self is Team.NS else Team.NS


class Seat(Notation):
    """A place at the table. The seats are listed in order of play, which is anticlockwise."""

    S = "S"
    E = "E"
    N = "N"
    W = "W"

    @property
    def next(self) -> Seat:
        return _ROUNDS[self][1]

    @property
    def partner(self) -> Seat:
        return _ROUNDS[self][2]

    @property
    def previous(self) -> Seat:
        return _ROUNDS[self][3]

    @property
    def round(self) -> tuple[Seat, ...]:
        """The four seats in order of play, this one first."""
        return _ROUNDS[self]

    @property
    def team(self) -> Team:
        return _TEAMS[self]


SEATS = tuple(Seat)
TEAMS = tuple(Team)
SEAT_NAMES = {"S": "South", "E": "East", "N": "North", "W": "West"}

_ROUNDS = {seat: SEATS[n:] + SEATS[:n] for n, seat in enumerate(SEATS)}
_TEAMS = {seat: team for team in Team for seat in SEATS if seat in team}
