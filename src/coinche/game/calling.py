"""What a deal needs from the calls before its play. They are Coinche's auction, or Belote's take."""

from __future__ import annotations

from typing import Protocol

from coinche.game.actions import Action, Move
from coinche.game.auction import Auction
from coinche.game.cards import Card
from coinche.game.contract import Contract
from coinche.game.dealing import Hands
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.game.taking import Taking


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


def begin_calling(rules: Rules, dealer: Seat, turned: Card | None) -> Calling:
    """The calls of these rules' game before anyone has spoken. Only Belote has a `turned` card."""
    return Taking(rules, turned, dealer.next) if turned else Auction(rules, dealer.next)
