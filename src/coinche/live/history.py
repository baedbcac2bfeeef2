"""Fetching a table's finished deals and matches from the store."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

from typing_extensions import TypedDict

from coinche.game.seats import Seat, Team
from coinche.game.standing import Standing
from coinche.live.journal import read_finished
from coinche.store.appends import EndedMatch
from coinche.tables.deals import FinishedDeal
from coinche.tables.state import Table
from coinche.tables.stored import WrittenDeal, with_agreements
from coinche.tables.views.history import History, ScoreboardLine

T = TypeVar("T")
_FEW_DEALS = 2
"""Up to this many deals are read on the event loop. Each costs about as much as one action."""
# Every page at a table asks for the same last deals at the same moment.
_read_recent = lru_cache(maxsize=64)(read_finished)


class Archive(Protocol):
    async def archived(self, log_id: str, part: int, first: int = 1) -> list[str]: ...

    async def ended_matches(self, log_id: str, limit: int) -> list[EndedMatch]: ...


class Replayer(Protocol):
    async def run_record_job(self, work: Callable[[], T]) -> T: ...


class Source(Protocol):
    """A server's hub, or what stands for it in a browser."""

    @property
    def store(self) -> Archive: ...

    @property
    def thinkers(self) -> Replayer: ...


class OpenDeals(NamedTuple):
    players: dict[Seat, str]
    deals: list[WrittenDeal]
    held_back: bool
    """Whether one more deal is finished, but its hands are still hidden."""
    by_bots: list[list[int]]
    """For each deal, the places of the actions that a bot made."""


class MatchLine(TypedDict):
    match: int
    deals: int
    totals: dict[Team, int]
    winner: Team | None


async def record(hub: Source, history: History) -> dict[str, Any]:
    return await _from_archive(hub, history, 1, history.record)


async def scoreboard(hub: Source, history: History, first: int) -> list[ScoreboardLine]:
    """The finished deals from number `first` on."""
    table = history.table
    # The deal that has just ended is still in memory, which saves a read for each page.
    if (history.match, first) == (table.match, table.deal_number) and not table.turn and table.current:
        return history.scoreboard([table.finished_deal()])
    return await _from_archive(hub, history, first, history.scoreboard)


async def open_deals(hub: Source, history: History) -> OpenDeals:
    """The deals whose hands may be shown. They are left as stored, since replaying them takes time."""

    def pick(archived: Iterable[Any]) -> OpenDeals:
        finished = [each for each in archived if history.is_over(each["played"]["number"])]
        shown = [each["played"] for each in finished if history.is_open(each["played"]["number"])]
        deals = [with_agreements(played["deal"], played.get("agreements")) for played in shown]
        # A bot gives a reason for all that it does, also when it stands in or plays for someone whose time ran out.
        by_bots = [sorted(map(int, played.get("reasons", ()))) for played in shown]
        return OpenDeals(finished[-1]["players"] if finished else {}, deals, len(deals) < len(finished), by_bots)

    bodies = await hub.store.archived(history.table.id, history.match)
    return await asyncio.to_thread(pick, map(json.loads, bodies))


async def latest_matches(store: Archive, table: Table, limit: int) -> list[MatchLine]:
    """The table's present match and those before it, newest first."""
    lines = [_match_line(table.match, table.deal_number, table.standing)]
    if table.match > 1:
        for row in await store.ended_matches(table.id, limit):
            if row.number < table.match:
                standing = Standing(row.ns, row.ew, Team(row.winner) if row.winner else None)
                lines.append(_match_line(row.number, row.deals, standing))
    return lines[:limit]


def _match_line(number: int, deals: int, standing: Standing) -> MatchLine:
    return {"match": number, "deals": deals, "totals": standing.totals, "winner": standing.winner}


async def _from_archive(hub: Source, history: History, first: int, make: Callable[[Iterable[FinishedDeal]], T]) -> T:
    """Reading a stored deal replays it, and a long match has hundreds, so that is done off the event loop."""
    bodies = await hub.store.archived(history.table.id, history.match, first)
    if len(bodies) <= _FEW_DEALS:
        return make(map(_read_recent, bodies))
    return await hub.thinkers.run_record_job(lambda: make(map(read_finished, bodies)))
