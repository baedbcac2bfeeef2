"""What a deal is played for. The play and the scoring need only this, however it was reached."""

from __future__ import annotations

from typing import NamedTuple

from coinche.game.actions import Bid
from coinche.game.cards import Strain
from coinche.game.rules import Rules
from coinche.game.seats import Seat, Team


class Contract(NamedTuple):
    """The bid or take that a seat has undertaken to make, and whether it was coinched or surcoinched."""

    taker: Seat
    bid: Bid
    coinched: bool = False
    surcoinched: bool = False

    @property
    def takers(self) -> Team:
        return self.taker.team


def against_strain(rules: Rules, strain: Strain) -> str | None:
    """The code of the refusal, if these rules allow no contract in this strain."""
    if strain is Strain.NO_TRUMPS and not rules.no_trumps:
        return "no_trumps_not_played"
    if strain is Strain.ALL_TRUMPS and not rules.all_trumps:
        return "all_trumps_not_played"
    return None
