"""The belotes and announcements that one layout of the cards would score, and the deal's score with them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from coinche.bots.card_bits import PLACES, cards_of
from coinche.game.announcements import Announcements, Combination, carre_points, combinations
from coinche.game.cards import TRICK_POINTS, Card, Strain, Suit
from coinche.game.contract import Contract
from coinche.game.rules import Rules
from coinche.game.scoring import BELOTE, Result, Tally, score
from coinche.game.seats import SEATS
from coinche.game.view import View

SWEEP = 252
"""What stands for the takers' trick points when they win every trick. The solver gives the same."""
NO_TRICK = -1


class Extras(NamedTuple):
    """What each side counts besides its tricks, the takers first."""

    belotes: tuple[int, int]
    announcements: tuple[int, int]

    def silenced(self, taking: bool) -> Extras:
        """The extras if the takers, or else the defenders, keep one rebelote back."""
        takers, defenders = self.belotes
        return self._replace(belotes=(takers - BELOTE, defenders) if taking else (takers, defenders - BELOTE))


def extras(view: View, contract: Contract, dealt: Sequence[int], declaring: bool = True) -> Extras:
    """The extras of one layout, said or still to be said. Unless `declaring`, the viewer gives up their own."""
    rules = view.rules
    ranking = rules.ranking(contract.bid.strain)
    sides = (contract.takers, contract.takers.other)
    entitled = {"none": (), "takers": sides[:1], "both": sides}[rules.belote]
    belotes = dict.fromkeys(sides, 0)
    for suit in ranking.high_suits:
        pair = 0b11 << PLACES[Card("Q" + suit)]
        for seat, hand in zip(SEATS, dealt, strict=True):
            if hand & pair == pair and seat.team in entitled and not _kept_back(view, suit):
                belotes[seat.team] += BELOTE
    scoring = view.shown
    if rules.announcements and not view.tricks:
        scoring = _to_be_shown(view, contract.bid.strain, dealt, declaring)
    takers, defenders = (sum(each.points for each in scoring if each.seat.team is side) for side in sides)
    return Extras((belotes[sides[0]], belotes[sides[1]]), (takers, defenders))


def scored(rules: Rules, contract: Contract, counted: Extras, outcome: int) -> Result:
    """The result of a deal. `outcome` is the takers' trick points, `SWEEP` or `NO_TRICK`."""
    points, swept = max(0, min(outcome, TRICK_POINTS)), outcome == SWEEP
    takers = Tally(points, swept, swept, counted.announcements[0], counted.belotes[0])
    others = Tally(TRICK_POINTS - points, outcome == NO_TRICK, False, counted.announcements[1], counted.belotes[1])
    return score(rules, contract, {contract.takers: takers, contract.takers.other: others})


def _kept_back(view: View, suit: Suit) -> bool:
    return view.rules.belote_forfeit and any(action.endswith(f"{suit}/silent") for _, action in view.actions)


def _to_be_shown(view: View, strain: Strain, dealt: Sequence[int], declaring: bool) -> tuple[Combination, ...]:
    """The combinations that will score, if whoever has yet to play to the first trick declares."""
    played = {seat for seat, _ in view.trick.plays} if view.trick else set()
    silent = (played if declaring else played | {view.seat}) - {said.seat for said in view.declarations}
    speakers = (seat for seat in view.dealer.next.round if seat not in silent)
    carres, trumps = carre_points(view.rules, strain), view.rules.ranking(strain).trumps
    held = (each for seat in speakers for each in combinations(seat, cards_of(dealt[SEATS.index(seat)]), carres))
    return Announcements(tuple(held)).scoring(trumps, view.rules)
