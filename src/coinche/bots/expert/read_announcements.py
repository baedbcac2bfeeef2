"""How well a layout fits the announcements that were heard, not heard, or implied by a high bid."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from coinche.bots.card_bits import cards_of
from coinche.bots.expert.card_sets import Floats, Ints, suit_bytes
from coinche.game.actions import CAPOT, Bid
from coinche.game.announcements import carre_points, combinations
from coinche.game.cards import RANKS, Strain
from coinche.game.seats import SEATS, TEAMS, Seat
from coinche.game.view import View

_MISMATCH = 1e-5
"""The weight of a layout that contradicts a declaration. It is not zero, in case every layout drawn does so."""
_FORGOT = 0.05
_MAY_BE_BARRED = 0.7
_UNAIDED_BID = 135
"""About where a bid stops being likely on tricks and a belote alone."""


def _points(bits: int) -> int:
    return sum(held.points for held in combinations(Seat.S, cards_of(bits)))


_RUNS = np.array([_points(holding) for holding in range(256)])


def announced_points(hands: Ints, carres: Mapping[str, int]) -> Ints:
    suits, by_rank = suit_bytes(hands), np.array([carres.get(rank, 0) for rank in RANKS])
    fours = np.bitwise_and.reduce(suits)[:, None] >> np.arange(8) & 1
    in_carres = (fours * (by_rank > 0)) @ (1 << np.arange(8))
    points: Ints = fours @ by_rank + _RUNS[suits & ~in_carres].sum(axis=0)
    return points


def likelihood(view: View, dealt: Ints) -> Floats:
    carres = carre_points(view.rules, view.contract.bid.strain if view.contract else Strain.HEARTS)
    points = {seat: announced_points(dealt[:, n], carres) for n, seat in enumerate(SEATS)}
    total = np.ones(len(dealt))
    first_trick = view.tricks[0] if view.tricks else view.trick
    spoken = [seat for seat, _ in first_trick.plays] if first_trick else []
    for seat in view.seat.round[1:]:
        if declared := sum(said.points for said in view.declarations if said.seat is seat):
            total *= np.where(points[seat] == declared, 1, _MISMATCH)
        elif seat in spoken:
            barred = view.declarations and not view.rules.announce_beaten
            total *= np.where(points[seat] == 0, 1, _MAY_BE_BARRED if barred else _FORGOT)
    if not view.tricks:
        for team in TEAMS:
            bids = (call for seat, call in view.calls if seat.team is team and seat is not view.seat)
            height = max((bid.height for bid in bids if isinstance(bid, Bid) and bid.height < CAPOT), default=0)
            held = sum(points[seat] for seat in SEATS if seat.team is team)
            total *= 0.002 + 1 / (1 + np.exp((height - _UNAIDED_BID - held) / 12))
    return total
