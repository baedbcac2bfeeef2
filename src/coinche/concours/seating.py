"""The live tables of an online round: who sits in each seat, and under which format."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from coinche.concours.state import Concours, Round, Table
from coinche.game.seats import SEATS, Seat
from coinche.store.queries.concours import Member
from coinche.tables.commands.devices import awaited
from coinche.tables.formats import FILLING_IN, ConcoursMatch, Duplicate, Reservation
from coinche.tables.sitters import Bot, Person


def places_in(concours: Concours, team: int) -> int:
    """How many people the team's seats are kept for."""
    entry = concours.team(team)
    return 0 if entry.bot else 1 if concours.plan.melee or entry.alone else 2


def format_of(concours: Concours, played: Round, table: Table) -> ConcoursMatch | Duplicate:
    assert played.live and concours.plan.online
    reserved = Reservation(concours.id, _teams(table), concours.plan.online.patience)
    if played.secret:
        return Duplicate(reserved, played.live.rules, played.secret)
    return ConcoursMatch(reserved, needs_winner=played.draw.knockout)


def sitters(
    concours: Concours, table: Table, members: Mapping[int, Sequence[Member]], now: float
) -> dict[Seat, Person | Bot]:
    """Each person counts as away until they come.

    One who is no player has their team's name until then, unless it has a player, whose erasure would miss that copy.
    """
    teams, seated = _teams(table), dict[Seat, Person | Bot]()
    for index, (seat, number) in enumerate(zip(SEATS, teams, strict=True)):
        team, place = concours.team(number), teams[:index].count(number)
        own = members.get(number, ())
        if place >= places_in(concours, number):
            seated[seat] = Bot(team.bot or FILLING_IN)
        else:
            name = None if own else team.name
            person = awaited(own[place].player_id, own[place].name) if own[place:] else awaited(None, name)
            seated[seat] = replace(person, away_since=now)
    return seated


def _teams(table: Table) -> tuple[int, int, int, int]:
    """In the order of `SEATS`. A side is one team, or two people in a mêlée."""
    north_south, east_west = table.sides
    return north_south[0], east_west[0], north_south[-1], east_west[-1]
