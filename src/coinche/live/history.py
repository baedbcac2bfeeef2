"""A table's finished deals: its record file, and its score sheet."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, TypeVar

from coinche.game.proof import Proof
from coinche.live.hub import Hub
from coinche.live.journal import FinishedDeal, read_finished
from coinche.records.record import DealRecord, Record
from coinche.tables.errors import NotFound
from coinche.tables.state import Table
from coinche.tables.stored import WrittenDeal
from coinche.tables.views.table import describe_hands, describe_outcome, describe_trick

T = TypeVar("T")
_FEW_DEALS = 2
"""Replayed on the spot, each for about the cost of an action. All a table's pages ask for them as a deal ends."""
_read_recent = lru_cache(maxsize=64)(read_finished)


class History:
    """One match of a table, as far as anyone may see it."""

    def __init__(self, hub: Hub, table: Table, match: int | None) -> None:
        self._store, self._thinkers, self._table = hub.store, hub.thinkers, table
        self.match = table.match if match is None else match
        if not 1 <= self.match <= table.match:
            raise NotFound("no_such_match")
        self._holding = self.match == table.match and table.holds_back

    async def record(self) -> dict[str, Any]:
        return await self._from_finished(1, self._record)

    async def sheet(self, first: int) -> list[dict[str, Any]]:
        table = self._table
        if table.current and not table.turn and (self.match, first) == (table.match, table.current.number):
            return self._sheet([FinishedDeal(table.current, table.standing, table.names)])
        return await self._from_finished(first, self._sheet)

    async def open_deals(self) -> tuple[dict[str, str], list[WrittenDeal], bool]:
        """The players, the deals whose hands may be shown, and whether one more is held back. None is replayed."""
        bodies = await self._store.archived(self._table.id, self.match)
        entries = await asyncio.to_thread(lambda: [json.loads(body) for body in bodies])
        finished = [entry for entry in entries if self._is_over(entry["played"]["number"])]
        deals = [entry["played"]["deal"] for entry in finished if self._is_open(entry["played"]["number"])]
        return finished[-1]["players"] if finished else {}, deals, len(deals) < len(finished)

    async def summary(self) -> dict[str, Any]:
        if self.match == self._table.match:
            standing, deals = self._table.standing, self._table.current.number if self._table.current else 0
        else:
            body = await self._store.last_archived(self._table.id, self.match)
            assert body is not None
            last = read_finished(body)
            standing, deals = last.standing, last.played.number
        return {"match": self.match, "deals": deals, "totals": standing.totals, "winner": standing.winner}

    async def _from_finished(self, first: int, make: Callable[[list[FinishedDeal]], T]) -> T:
        """Reading a deal replays it, and a long match has hundreds."""
        bodies = await self._store.archived(self._table.id, self.match, first)

        def work(read: Callable[[str], FinishedDeal] = read_finished) -> T:
            return make([entry for entry in map(read, bodies) if self._is_over(entry.played.number)])

        return work(_read_recent) if len(bodies) <= _FEW_DEALS else await self._thinkers.aside(work)

    def _record(self, finished: list[FinishedDeal]) -> dict[str, Any]:
        shown = [entry for entry in finished if self._is_open(entry.played.number)]
        deals = tuple(DealRecord.of(entry.played.deal, self._proof(entry)) for entry in shown)
        players = finished[-1].players if finished else self._table.names
        record = Record(self._table.rules, players, deals).to_json()
        for written, entry in zip(record["deals"], shown, strict=True):
            if entry.played.withdrawn:
                written["withdrawn"] = [asdict(withdrawal) for withdrawal in entry.played.withdrawn]
        return record

    def _sheet(self, finished: list[FinishedDeal]) -> list[dict[str, Any]]:
        return [
            {
                "serial": entry.played.serial,
                "result": describe_outcome(entry.played.deal, entry.played.number),
                "totals": entry.standing.totals,
                "open": self._describe(entry) if self._is_open(entry.played.number) else None,
            }
            for entry in finished
        ]

    @property
    def _over(self) -> int:
        """How many deals of the table's current match are over."""
        current = self._table.current
        return current.number - bool(current.deal.turn) if current else 0

    def _is_over(self, number: int) -> bool:
        """The store can be ahead of this table, and what it holds back is decided by the table."""
        return self.match < self._table.match or number <= self._over

    def _is_open(self, number: int) -> bool:
        return not self._holding or number < self._over

    def _proof(self, entry: FinishedDeal) -> Proof | None:
        proof = entry.played.proof
        return replace(proof, secret=None) if proof and self._holding else proof

    def _describe(self, entry: FinishedDeal) -> dict[str, Any]:
        deal, reasons, proof = entry.played.deal, entry.played.reasons, self._proof(entry)
        return {
            "dealer": deal.dealer,
            "hands": describe_hands(deal),
            "actions": [
                {"seat": seat, "action": action, "reason": asdict(reasons[n]) if n in reasons else None}
                for n, (seat, action) in enumerate(deal.actions)
            ],
            "calls": len(deal.auction.calls),
            "tricks": [describe_trick(trick) for trick in deal.public_view().tricks],
            "dealt": deal.hands,
            "proof": proof and asdict(proof),
            "take_backs": len(entry.played.withdrawn),
        }
