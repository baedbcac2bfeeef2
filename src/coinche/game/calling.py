"""What a deal needs from the calls before its play. The auction is one way to make those calls."""

from __future__ import annotations

from typing import Protocol

from coinche.game.actions import Action, Move
from coinche.game.cards import Card
from coinche.game.contract import Contract
from coinche.game.dealing import Hands
from coinche.game.seats import Seat


class Calling(Protocol):
    """A way to reach a contract. It is immutable and holds no hidden card, so a bot can rebuild it from a view."""

    @property
    def turn(self) -> Seat | None:
        """The seat that must speak, or None once the calls are over."""

    @property
    def calls(self) -> tuple[Move, ...]:
        """Everything that has been said, in order."""

    @property
    def contract(self) -> Contract | None:
        """The contract that stands. If there is none when the calls are over, the deal is passed out."""

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        """What this seat may say now, on turn or not."""

    def act(self, seat: Seat, action: Action) -> Calling:
        """The calling after this action. Raises `IllegalAction` for one that is not in `legal(seat)`."""

    def late_cards(self, stock: tuple[Card, ...], dealer: Seat) -> Hands:
        """Each seat's share of the stock, which is dealt once the calls have ended in a contract."""
