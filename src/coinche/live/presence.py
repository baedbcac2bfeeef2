"""Who is here: someone with an open socket, or who asked for something a moment ago."""

from __future__ import annotations

from collections import Counter
from typing import Literal

from coinche.game.seats import Seat
from coinche.tables.callers import Caller
from coinche.tables.state import Table

_RELOAD = 4.0
"""Seconds that someone still counts as here after their last socket closes."""
_REPORT_LIFE = 3.0
"""Seconds for which we believe another node's report that someone is there. It reports every second."""
_SPECTATORS = ""
_HOST = "host"

Attendee = Seat | Literal["host"] | None
"""The person in a seat, a host who has never sat down, or the spectators."""


def who(table: Table, caller: Caller) -> str:
    """The name that `Attendance` knows the caller by. All spectators share one."""
    return table.people[caller.seat].id if caller.seat else _SPECTATORS


def names_of(table: Table, caller: Caller) -> list[str]:
    """All the names that the caller's presence counts for. A host with no seat is a spectator too."""
    return [who(table, caller), _HOST] if caller.host and not caller.seat else [who(table, caller)]


class Attendance:
    def __init__(self, now: float, absence: float) -> None:
        """Someone counts as here for `absence` seconds after a request, since programs may never open a socket.

        Everyone gets the same time after the table is loaded, so that a restart makes nobody absent.
        """
        self._sockets: Counter[str] = Counter()
        self._until: dict[str, float] = {}
        self._asked: dict[str, float] = {}
        self._elsewhere: dict[str, float] = {}
        self._loaded, self._absence = now, absence

    def requested(self, name: str, now: float) -> None:
        self._asked[name], self._until[name] = now, now + self._absence

    def silence(self, name: str, now: float) -> float:
        """Seconds since their last request."""
        return now - self._asked.get(name, 0)

    def connected(self, name: str) -> None:
        self._sockets[name] += 1

    def disconnected(self, name: str, now: float) -> None:
        self._sockets -= Counter([name])
        self._until[name] = now + min(_RELOAD, self._absence)

    def here(self, now: float) -> dict[str, bool]:
        """Who is at this node: True for a socket, False for a recent request."""
        return {name: False for name, until in self._until.items() if until > now} | dict.fromkeys(self._sockets, True)

    def unconnected(self, table: Table) -> list[str]:
        """Those taken to be present who have no socket here, and so may be at another node."""
        return [name for name in _present(table).values() if not self._sockets[name]]

    def seen_elsewhere(self, name: str, connected: bool, now: float) -> None:
        self._elsewhere[name] = now + _REPORT_LIFE
        if connected:
            # Their socket there will show that they have left sooner than their last request here would expire.
            self._until[name] = now

    def departures(self, table: Table) -> dict[Attendee, float]:
        """When each one that the table takes to be here will be away, unless they are heard from."""
        # Only those who have lost their seat are forgotten. Someone marked away may have a return being committed.
        known = {_SPECTATORS, _HOST, *(person.id for person in table.people.values())}
        for name in {*self._until, *self._elsewhere} - known:
            for times in (self._until, self._asked, self._elsewhere):
                times.pop(name, None)
        unheard = self._loaded + self._absence
        return {
            seat: max(self._until.get(name, unheard), self._elsewhere.get(name, 0))
            for seat, name in _present(table).items()
            if not self._sockets[name]
        }


def _present(table: Table) -> dict[Attendee, str]:
    names: dict[Attendee, str] = {s: p.id for s, p in table.people.items() if p.away_since is None}
    if table.watched and table.full and not table.people:
        names[None] = _SPECTATORS
    # A host with no seat is missed only while people are waiting for the start, or for a seat to be filled.
    awaited = table.people and not (table.started and table.full)
    if awaited and not table.has_seated_host and table.host_gone_since is None:
        names["host"] = _HOST
    return names
