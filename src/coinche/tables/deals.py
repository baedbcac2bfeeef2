"""A deal with what a table adds to it, in play and in the archive."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from coinche.game.agreements import USUAL
from coinche.game.deal import Deal
from coinche.game.proof import Proof
from coinche.game.refusals import Param
from coinche.game.seats import Seat, Team
from coinche.game.standing import Standing
from coinche.tables.stored import StoredAgreements, StoredDeal


@dataclass(frozen=True, slots=True)
class BotReason:
    code: str
    params: Mapping[str, Param]


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """One take-back."""

    after: int
    """How many of the deal's actions were kept."""
    actions: str
    """The actions that were taken back, as a record writes them."""


@dataclass(frozen=True, slots=True)
class TableDeal:
    number: int
    """Its place in its match, from 1."""
    serial: int
    """Its place among all the deals of this table, rematches included."""
    deal: StoredDeal
    proof: Proof | None
    """None if the hands were given and not shuffled."""
    reasons: Mapping[int, BotReason] = field(default_factory=dict)
    """Why the bots acted, by the action's place in the deal."""
    withdrawn: tuple[Withdrawal, ...] = ()
    agreements: StoredAgreements = USUAL

    def with_deal(self, deal: Deal, reasons: Mapping[int, BotReason]) -> TableDeal:
        return TableDeal(self.number, self.serial, deal, self.proof, reasons, self.withdrawn, self.agreements)


@dataclass(frozen=True, slots=True)
class FinishedDeal:
    """A deal as it is archived, with the totals after it and the names of those who played it."""

    played: TableDeal
    standing: Standing
    players: Mapping[Seat, str]
    released: Mapping[Team, int] = field(default_factory=dict)
