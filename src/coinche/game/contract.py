"""What a deal is played for. The play and the scoring need only this, however it was reached."""

from __future__ import annotations

from typing import NamedTuple

from coinche.game.actions import Bid
from coinche.game.seats import Seat, Team


class Contract(NamedTuple):
    """The bid that a seat has undertaken to make, and whether it was coinched or surcoinched."""

    taker: Seat
    bid: Bid
    coinched: bool = False
    surcoinched: bool = False

    @property
    def takers(self) -> Team:
        return self.taker.team
