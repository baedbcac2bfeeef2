"""What each event does to the stakes of a match that may be rated."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from coinche.game.seats import TEAMS, Seat, Team
from coinche.tables.events.devices import Adopted, Merged
from coinche.tables.events.erasing import Erased
from coinche.tables.events.event import Event
from coinche.tables.events.playing import Abandoned, Acted, Configured, Dealt, Hinted, Withdrawn
from coinche.tables.events.seating import Presence, Seated, StandIn, Unseated
from coinche.tables.outcomes import is_behind, is_past_halfway
from coinche.tables.sitters import Bot
from coinche.tables.stakes import Advantage, Entrant, Stakes
from coinche.tables.state import Table


def noted(before: Table, event: Event, table: Table) -> Table:
    """`table` is what the event has made of `before`."""
    stakes = table.stakes
    if isinstance(event, Acted):
        # Nearly every event is one, so it is spared the tests of its kind below.
        if stakes and not stakes.settled:
            stakes = _settled_if_due(table, _after_action(before, event.seat, table, stakes))
    elif isinstance(event, Dealt) and table.deal_number == 1:
        stakes = _at_the_start(table)
    elif stakes and isinstance(event, Erased | Merged | Adopted):
        for seat in stakes.entrants:
            stakes = _change(stakes, seat, player=_player_after(event, table, stakes, seat))
    elif stakes and not stakes.settled:
        stakes = _settled_if_due(table, _after(before, event, table, stakes))
    return table if stakes is table.stakes else replace(table, stakes=stakes)


def _at_the_start(table: Table) -> Stakes | None:
    if not (table.format.is_rated and table.people):
        return None
    entrants = {
        seat: Entrant(person.id, person.player, "playing" if _is_here(table, seat) else "excused")
        for seat, person in table.people.items()
    }
    return Stakes(entrants, {seat: sitter.level for seat, sitter in table.seats.items() if isinstance(sitter, Bot)})


def _player_after(event: Event, table: Table, stakes: Stakes, seat: Seat) -> str | None:
    entrant = stakes.entrants[seat]
    match event:
        case Erased(people=people) if entrant.person in people:
            return None
        case Merged(former=former, player=heir) if entrant.player == former:
            return _unless_entered(stakes, heir)
        # After the first deal, someone could choose to enter only the matches that are going well.
        case Adopted(player=player) if event.seat is seat and _sits(table, stakes, seat) and not table.standing.played:
            return _unless_entered(stakes, player)
    return entrant.player


def _unless_entered(stakes: Stakes, player: str | None) -> str | None:
    return None if any(entrant.player == player for entrant in stakes.entrants.values()) else player


def _after_action(before: Table, seat: Seat, table: Table, stakes: Stakes) -> Stakes:
    if (entrant := stakes.entrants.get(seat)) and before.turn and not _plays(table, stakes, seat):
        return _change(stakes, seat, missed=entrant.missed + 1, missed_since_gone=entrant.missed_since_gone + 1)
    return stakes


def _after(before: Table, event: Event, table: Table, stakes: Stakes) -> Stakes:
    match event:
        case Hinted(seat=seat) | Withdrawn(seat=seat):
            return _with_advantage(table, stakes, seat.team, "helped")
        case Configured() if table.seats != before.seats:
            return _changed_by_host(table, stakes)
        case Unseated(seat=seat, successor=None):
            stakes = _changed_by_host(table, stakes)
            return _gone(stakes, seat, event.at, status="removed") if _sits(before, stakes, seat) else stakes
        case Unseated(seat=seat) | Abandoned(by=Seat() as seat) if _sits(before, stakes, seat):
            return stakes if stakes.entrants[seat].stays_excused else _gone(stakes, seat, event.at, status="left")
        case Seated(seat=seat) if _returns(event, stakes):
            return _back(_change(stakes, seat, person=table.people[seat].id), seat)
        case Presence(seat=Seat() as seat) | StandIn(seat=seat) if _sits(table, stakes, seat):
            return _back(stakes, seat) if _is_here(table, seat) else _gone(stakes, seat, event.at)
    return stakes


def _settled_if_due(table: Table, stakes: Stakes) -> Stakes:
    """A deserted table never ends its match, so one that somebody quit is settled when the last person goes."""
    if table.phase == "over":
        return replace(stakes, settled=True)
    if any(person.away_since is None for person in table.people.values()):
        return stakes
    expected = [seat for seat, entrant in stakes.entrants.items() if entrant.status in ("playing", "left")]
    if not all(_plays(table, stakes, seat) for seat in expected):
        return replace(stakes, settled=True)
    # Nobody had to be replaced, so this is a break, and none of them has promised to be back at any given time.
    for seat in expected:
        stakes = _change(stakes, seat, status="excused")
    return stakes


def _with_advantage(table: Table, stakes: Stakes, team: Team, advantage: Advantage) -> Stakes:
    """It voids the match, except where that would be a way out of losing it."""
    if is_past_halfway(table) or (stakes.in_company and is_behind(table, team)):
        return replace(stakes, advantages={team: advantage, **stakes.advantages})
    return replace(stakes, void=stakes.void or advantage)


def _changed_by_host(table: Table, stakes: Stakes) -> Stakes:
    """A host with no seat could be helping either side."""
    for team in [table.host_seat.team] if table.host_seat else TEAMS:
        stakes = _with_advantage(table, stakes, team, "changed")
    return stakes


def _is_here(table: Table, seat: Seat) -> bool:
    return seat in table.people_playing and table.people[seat].away_since is None


def _sits(table: Table, stakes: Stakes, seat: Seat) -> bool:
    """Whether the person in this seat is the one who began the match there."""
    return seat in stakes.entrants and seat in table.people and table.people[seat].id == stakes.entrants[seat].person


def _plays(table: Table, stakes: Stakes, seat: Seat) -> bool:
    return _sits(table, stakes, seat) and seat in table.people_playing


def _returns(event: Seated, stakes: Stakes) -> bool:
    entrant, sitter = stakes.entrants.get(event.seat), event.sitter
    if entrant is None or entrant.status == "removed" or isinstance(sitter, Bot):
        return False
    return sitter.player == entrant.player if entrant.player else event.returning


def _gone(stakes: Stakes, seat: Seat, now: float, **changes: Any) -> Stakes:
    return _change(stakes, seat, gone_since=stakes.entrants[seat].gone_since or now, **changes)


def _back(stakes: Stakes, seat: Seat) -> Stakes:
    if stakes.entrants[seat].stays_excused:
        return stakes
    return _change(stakes, seat, status="playing", gone_since=None, missed_since_gone=0)


def _change(stakes: Stakes, seat: Seat, **changes: Any) -> Stakes:
    return replace(stakes, entrants={**stakes.entrants, seat: replace(stakes.entrants[seat], **changes)})
