"""When a day ends, and what its deals are."""

from __future__ import annotations

from itertools import count

from coinche.access.tokens import digest
from coinche.game.deal import Deal
from coinche.game.rules import Rules
from coinche.game.seats import SEATS, Seat
from coinche.tables.formats import Daily

LEVEL = "expert"
# With a number of deals and no target, an expert plays for points alone. No litige may carry any to the next deal.
RULES = {
    "coinche": Rules.preset("standard", deals=len(SEATS)),
    "belote": Rules.preset("belote", deals=len(SEATS), litige="makes"),
}
DAY = 24 * 3600
_GRACE = 3600
"""Seconds after midnight in which those who have begun can still finish. The tables stay closed meanwhile."""


def day_at(time: float) -> int:
    """Days are counted from 1 January 1970, and end at midnight UTC."""
    return int(time // DAY)


def format_of(day: int, game: str, secret: str) -> Daily:
    """One deal by each dealer. South speaks first in the first."""
    deals = tuple(_deal(RULES[game], dealer, secret) for dealer in Seat.W.round)
    return Daily(deals, seed=int(digest(secret, "bots")[:8], 16), opens_at=(day + 1) * DAY + _GRACE)


def _deal(rules: Rules, dealer: Seat, secret: str) -> Deal:
    shuffles = (Deal.new(rules, dealer, seed=digest(secret, dealer.value, str(number))) for number in count())
    return next(filter(_gives_south_a_part, shuffles))


def _gives_south_a_part(deal: Deal) -> bool:
    """A third of the hand is aces and jacks. Only South's own cards count, so knowing this tells South nothing."""
    hand = deal.hand_of(Seat.S)
    return 3 * sum(card.rank in ("A", "J") for card in hand) >= len(hand)
