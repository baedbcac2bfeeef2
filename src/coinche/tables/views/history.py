"""A match's finished deals as anyone may see them: as a record file, and as the scoreboard of the table's page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from typing_extensions import TypedDict

from coinche.game.proof import Proof
from coinche.game.seats import Seat, Team
from coinche.records.record import DealRecord, Record
from coinche.tables.deals import BotReason, FinishedDeal
from coinche.tables.errors import NotFound
from coinche.tables.state import Table
from coinche.tables.views.deals import by_team, describe_agreements, describe_hands, describe_outcome, describe_trick
from coinche.tables.views.fields import CallShape, ResultShape, TrickShape, UnusualCards


class ExplainedAction(CallShape):
    reason: BotReason | None


class OpenDeal(TypedDict):
    """A finished deal whose cards may be shown."""

    dealer: Seat
    hands: dict[Seat, list[str]]
    """Sorted as a player holds them."""
    dealt: Mapping[Seat, Sequence[str]]
    """In the order in which they were dealt, which the check of the shuffle needs."""
    stock: Sequence[str]
    actions: list[ExplainedAction]
    calls: int
    """How many of the actions are calls."""
    tricks: list[TrickShape]
    proof: Proof | None
    take_backs: int
    agreements: UnusualCards


class ScoreboardLine(TypedDict):
    serial: int
    result: ResultShape
    totals: dict[Team, int]
    held: int
    released: dict[Team, int]
    open: OpenDeal | None


class History:
    """One match of a table, by default the latest. It decides what may be shown; the caller fetches the deals."""

    def __init__(self, table: Table, match: int | None = None) -> None:
        self.table, self.match = table, table.match if match is None else match
        if not 1 <= self.match <= table.match:
            raise NotFound("no_such_match")
        self._holds_back = self.match == table.match and table.holds_back
        self._last_over = table.deal_number - bool(table.turn)

    def is_over(self, number: int) -> bool:
        """Whether this version of the table has seen the deal end. The store may already hold later deals."""
        return self.match < self.table.match or number <= self._last_over

    def is_open(self, number: int) -> bool:
        """Whether the deal's hands may be shown."""
        return self.is_over(number) and not (self._holds_back and number == self._last_over)

    def record(self, deals: Iterable[FinishedDeal]) -> dict[str, Any]:
        finished = [each for each in deals if self.is_over(each.played.number)]
        shown = [each for each in finished if self.is_open(each.played.number)]
        recorded = tuple(DealRecord.of(each.played.deal, self._proof(each), each.played.agreements) for each in shown)
        players = finished[-1].players if finished else self.table.names
        record = Record(self.table.rules, players, recorded).to_json()
        for written, each in zip(record["deals"], shown, strict=True):
            if each.played.withdrawn:
                written["withdrawn"] = [asdict(withdrawal) for withdrawal in each.played.withdrawn]
        return record

    def scoreboard(self, deals: Iterable[FinishedDeal]) -> list[ScoreboardLine]:
        return [
            {
                "serial": each.played.serial,
                "result": describe_outcome(each.played.deal, each.played.number),
                "totals": each.standing.totals,
                "held": each.standing.held,
                "released": by_team(each.released),
                "open": self._describe(each) if self.is_open(each.played.number) else None,
            }
            for each in deals
            if self.is_over(each.played.number)
        ]

    def _proof(self, finished: FinishedDeal) -> Proof | None:
        proof = finished.played.proof
        return replace(proof, secret=None) if proof and self._holds_back else proof

    def _describe(self, finished: FinishedDeal) -> OpenDeal:
        deal, reasons, proof = finished.played.deal, finished.played.reasons, self._proof(finished)
        return {
            "dealer": deal.dealer,
            "hands": describe_hands(deal),
            "actions": [
                {"seat": seat, "action": action, "reason": reasons.get(n)}
                for n, (seat, action) in enumerate(deal.actions)
            ],
            "calls": len(deal.calls),
            "tricks": [describe_trick(trick) for trick in deal.public_view().tricks],
            "dealt": deal.hands,
            "stock": deal.stock,
            "proof": proof,
            "take_backs": len(finished.played.withdrawn),
            "agreements": describe_agreements(finished.played.agreements),
        }
