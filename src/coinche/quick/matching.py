"""Who sits with whom. It is pure: it is given those who wait for one preset, and the time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import combinations
from typing import NamedTuple

from coinche.game.seats import SEATS, Seat

BOTS_AFTER = 30.0
GATHERING = 8.0
"""Seconds that someone who has accepted bots waits for others to do the same."""
_FIRST_WINDOW = 100.0
_WIDENING = 20.0
"""Points of rating a second. By the time that bots are offered, almost any four people will do."""
_NEAREST = 8
"""How many neighbours in rating are tried as company, which bounds the search."""
_PARTNERS_FIRST = (Seat.S, Seat.N, Seat.E, Seat.W)

Blocks = Set[frozenset[str]]
Seating = dict[Seat, str]
"""Players by seat. Bots take the rest."""


class Party(NamedTuple):
    """A player alone, or two friends who will be partners."""

    players: tuple[str, ...]
    strength: float
    since: float
    bots_since: float | None = None


def window(wait: float) -> float:
    """How far apart the ratings at a table may be, once one of its people has waited this long."""
    return _FIRST_WINDOW + _WIDENING * max(0, wait)


def seatings(parties: Iterable[Party], blocks: Blocks, now: float) -> Iterator[Seating]:
    """The tables that can open now. Tables of four people come first, and so does whoever has waited longest."""
    waiting = sorted(parties, key=lambda party: (party.since, party.players))
    for find in (_four_alike, _with_bots):
        for first in [*waiting]:
            if first not in waiting:
                continue
            others = [other for other in waiting if other != first and _agree((first, other), blocks)]
            others.sort(key=lambda other: abs(other.strength - first.strength))
            if group := find(first, others, blocks, now):
                waiting = [party for party in waiting if party not in group]
                yield _seat(group)


def _four_alike(first: Party, others: Sequence[Party], blocks: Blocks, now: float) -> Sequence[Party]:
    widest = window(now - first.since)
    groups = _groups(first, [other for other in others if _spread((first, other)) <= widest], blocks)
    full = (group for group in groups if _size(group) == len(SEATS) and _spread(group) <= widest)
    return min(full, key=_spread, default=())


def _with_bots(first: Party, others: Sequence[Party], blocks: Blocks, now: float) -> Sequence[Party]:
    """Ratings do not matter here, since any person is better company than a bot."""
    if first.bots_since is None:
        return ()
    willing = [other for other in others if other.bots_since is not None]
    group = max(_groups(first, willing, blocks), key=_size, default=())
    more_may_come = any(other.bots_since is None and _agree((*group, other), blocks) for other in others)
    return () if more_may_come and now < first.bots_since + GATHERING else group


def _groups(first: Party, others: Sequence[Party], blocks: Blocks) -> Iterator[Sequence[Party]]:
    for count in range(len(SEATS)):
        for company in combinations(others[:_NEAREST], count):
            if _agree(group := (first, *company), blocks):
                yield group


def _agree(group: Sequence[Party], blocks: Blocks) -> bool:
    """Whether they fit at one table, and none has blocked another."""
    players = [player for party in group for player in party.players]
    return len(players) <= len(SEATS) and (not blocks or blocks.isdisjoint(map(frozenset, combinations(players, 2))))


def _size(group: Sequence[Party]) -> int:
    return sum(len(party.players) for party in group)


def _spread(group: Sequence[Party]) -> float:
    strengths = [party.strength for party in group]
    return max(strengths) - min(strengths)


def _seat(group: Sequence[Party]) -> Seating:
    """Friends are partners. Of those who came alone, the strongest plays with the weakest."""
    friends = [player for party in group if len(party.players) == 2 for player in party.players]
    alone = [party.players[0] for party in sorted(group, key=lambda party: party.strength) if len(party.players) == 1]
    return dict(zip(_PARTNERS_FIRST, friends + alone[-1:] + alone[:-1], strict=False))
