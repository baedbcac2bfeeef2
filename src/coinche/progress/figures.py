"""A player's figures for one game, added up from their latest deals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import sqrt
from statistics import fmean, variance
from typing import Literal

from typing_extensions import TypedDict

from coinche.game.seats import Seat
from coinche.store.queries import progress
from coinche.store.queries.played import MatchKey
from coinche.store.queries.progress import Ended, Noted, Sitter
from coinche.store.store import Store

Part = Literal["bidding", "attack", "defence"]
Trend = Literal["too_soon", "steady", "better", "worse"]

LATEST_DEALS = 1000
_PARTS: tuple[Part, ...] = ("bidding", "attack", "defence")
_RUNGS = ("first", "second", *map(str, range(80, 170, 10)), "capot", "generale")
_MOST_PARTNERS = 8
_MOST_SPELLS, _SHORTEST_SPELL = 10, 5
_FEWEST_FOR_A_TREND = 40
_ERRORS = 2
"""The standard errors by which the later half of the deals must differ from the earlier, to be called a change."""


class Successes(TypedDict):
    tried: int
    won: int


class Rung(Successes):
    rung: str
    """A height, or the `first` or `second` round of Belote. 160 takes in the numbers above it."""


class Partner(Successes):
    name: str | None
    bot: str | None


class Spell(TypedDict):
    """Some deals in a row, with the end of the match that the last was in."""

    until: float
    deals: int
    lost: float


class Losses(TypedDict):
    part: Part
    deals: int
    lost: float
    """Points a deal, in the deals in which the player had this part."""
    trend: Trend
    spells: list[Spell]


class Figures(TypedDict):
    deals: int
    unreviewed: int
    """How many of them the coach has yet to go through."""
    contracts: list[Rung]
    coinches: Successes
    partners: list[Partner]
    losses: list[Losses]


async def of_player(store: Store, player_id: str, game: str) -> Figures:
    deals = await store.read(progress.latest_deals, player_id, game, LATEST_DEALS)
    seats = {(each.log_id, each.number): Seat(each.seat) for each in deals}
    return {
        "deals": len(deals),
        "unreviewed": sum(each.review_at is not None for each in deals),
        "contracts": _contracts(deals),
        "coinches": _successes(not each.made for each in deals if each.coinched),
        "partners": _partners(seats, await store.read(progress.ended, [*seats]), player_id),
        "losses": [losses_in(part, deals) for part in _PARTS],
    }


def _successes(outcomes: Iterable[bool | None]) -> Successes:
    listed = [*map(bool, outcomes)]
    return {"tried": len(listed), "won": sum(listed)}


def _contracts(deals: Sequence[Noted]) -> list[Rung]:
    taken = {each.took for each in deals}
    return [
        {"rung": rung, **_successes(each.made for each in deals if each.took == rung)}
        for rung in _RUNGS
        if rung in taken
    ]


def _partners(seats: Mapping[MatchKey, Seat], matches: Mapping[MatchKey, Ended], player_id: str) -> list[Partner]:
    """The most frequent first. A player is one partner whatever they were called, and so are the bots of a level."""
    results: dict[object, list[bool]] = defaultdict(list)
    latest: dict[object, Sitter] = {}
    for key, seat in seats.items():
        match = matches.get(key)
        if match and match.winner and seat in match.sitters and match.sitters[seat].player_id == player_id:
            partner = match.sitters[seat.partner]
            who = partner.player_id or partner
            results[who].append(match.winner == seat.team)
            latest[who] = partner
    frequent = sorted(results, key=lambda who: -len(results[who]))[:_MOST_PARTNERS]
    return [{"name": latest[who].name, "bot": latest[who].bot, **_successes(results[who])} for who in frequent]


def losses_in(part: Part, deals: Sequence[Noted]) -> Losses:
    reviewed = [each for each in deals if getattr(each, part) is not None]
    lost: list[float] = [getattr(each, part) for each in reviewed]
    count = min(_MOST_SPELLS, len(lost) // _SHORTEST_SPELL)
    ends = [len(lost) * number // count for number in range(count + 1)] if count else []
    return {
        "part": part,
        "deals": len(lost),
        "lost": round(fmean(lost), 1) if lost else 0,
        "trend": _trend(lost),
        "spells": [
            {"until": reviewed[end - 1].ended_at, "deals": end - start, "lost": round(fmean(lost[start:end]), 1)}
            for start, end in pairwise(ends)
        ],
    }


def _trend(lost: Sequence[float]) -> Trend:
    if len(lost) < _FEWEST_FOR_A_TREND:
        return "too_soon"
    earlier, later = lost[: len(lost) // 2], lost[len(lost) // 2 :]
    change, error = fmean(later) - fmean(earlier), sqrt(sum(variance(half) / len(half) for half in (earlier, later)))
    if abs(change) <= _ERRORS * error:
        return "steady"
    return "better" if change < 0 else "worse"
