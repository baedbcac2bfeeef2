"""Everything a player can do, each equal to its spelling."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from coinche.game.cards import PACK, Card, Strain
from coinche.game.refusals import IllegalAction, excerpt
from coinche.game.seats import Notation, Seat

MIN_BID = 80
MAX_BID = 650
# The heights of a capot and a générale are never scored: they only have to outrank every number.
CAPOT = 1000
GENERALE = 2000
HEIGHTS = (*range(MIN_BID, MAX_BID + 1, 10), CAPOT, GENERALE)
TAKE = 0
"""The height of a take in Belote, which names the trumps and no number."""
_HEIGHT_NAMES = {CAPOT: "capot", GENERALE: "generale", TAKE: "take"}


class Call(Notation):
    PASS = "pass"
    COINCHE = "coinche"
    SURCOINCHE = "surcoinche"
    DECLARE = "declare"


class Bid(str):
    """A height and a strain: `90H`, `capotS`, `generaleNT`, or Belote's `takeH`."""

    height: int
    strain: Strain

    @staticmethod
    def of(height: int, strain: Strain) -> Bid:
        return _BIDS[height, strain]

    def __reduce__(self) -> tuple[Callable[[str], Action], tuple[str]]:
        """Bids are compared by identity, so unpickling must give back the one object that has this spelling."""
        return parse_action, (str(self),)


class SilentCard(str):
    """The second card of a belote, played without saying "rebelote": `QH/silent`."""

    card: Card

    @staticmethod
    def of(card: Card) -> SilentCard:
        return _SILENT_CARDS[card]

    def __reduce__(self) -> tuple[Callable[[str], Action], tuple[str]]:
        return parse_action, (str(self),)


Action = Call | Bid | Card | SilentCard


class Move(NamedTuple):
    """An action with its seat."""

    seat: Seat
    action: Action

    def __repr__(self) -> str:
        return f"{self.seat}:{self.action}"


def _bid(height: int, strain: Strain) -> Bid:
    bid = Bid(f"{_HEIGHT_NAMES.get(height, height)}{strain}")
    bid.height, bid.strain = height, strain
    return bid


def _silent(card: Card) -> SilentCard:
    silent = SilentCard(f"{card}/silent")
    silent.card = card
    return silent


_BIDS = {(height, strain): _bid(height, strain) for height in (*HEIGHTS, TAKE) for strain in Strain}
_SILENT_CARDS = {card: _silent(card) for card in PACK if card.rank in ("K", "Q")}
_ALL: tuple[Action, ...] = (*Call, *_BIDS.values(), *PACK, *_SILENT_CARDS.values())
ACTIONS: dict[str, Action] = {action: action for action in _ALL}


def parse_action(text: str, max_bid: int = MAX_BID) -> Action:
    """The action with this canonical spelling. `max_bid` is only quoted, in refusing a number beyond all rules."""
    if isinstance(text, str):
        if text in ACTIONS:
            return ACTIONS[text]
        if bid := re.fullmatch(r"([1-9][0-9]{1,3})(?:[SHDC]|NT|AT)", text):
            if int(bid[1]) > MAX_BID:
                raise IllegalAction("bid_too_high", max_bid=max_bid)
            raise IllegalAction("bid_in_tens")
        if text.removesuffix("/silent") in PACK:
            raise IllegalAction("silent_not_rebelote")
    raise IllegalAction("no_such_action", text=excerpt(text))
