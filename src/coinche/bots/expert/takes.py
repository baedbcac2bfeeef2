"""What each call of Belote's take leads to. In each sampled deal the take is run to its end, and the play is solved.

A pass is not worth nothing: the turned card and the trumps then go to whoever takes next, or in the second round.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from coinche.bots.club.taking import choose_take
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.card_sets import cards_of
from coinche.bots.expert.extras import extras
from coinche.bots.expert.sampling import Sample
from coinche.bots.expert.straying import DOUBTS
from coinche.bots.expert.worth import Scale
from coinche.bots.valuation import Hand
from coinche.game.actions import Action
from coinche.game.contract import Contract
from coinche.game.play import Play
from coinche.game.seats import SEATS, Seat
from coinche.game.taking import Taking
from coinche.game.view import View
from coinche.solver.batch import contract_values


def appraise_takes(view: View, actions: Sequence[Action], layouts: Sample, scale: Scale) -> Appraisal:
    """What each call leads to if everyone, this seat included, goes on as a club player would."""
    after = [view.taking().act(view.seat, action) for action in actions]
    places: dict[Contract, list[tuple[int, int]]] = defaultdict(list)
    contracts = np.full((len(layouts.weights), len(actions)), None)
    for row, layout in enumerate(layouts.held.tolist()):
        hands = {seat: cards_of(bits) for seat, bits in zip(SEATS, layout, strict=True)}
        for column, each in enumerate(after):
            if contract := _finish(each, hands):
                contracts[row, column] = contract
                places[contract].append((row, column))
    values = np.full((len(layouts.weights), len(actions)), scale.passed_out())
    for contract, reached in places.items():
        dealt = layouts.taken_by(view.seat, contract.taker)[[row for row, _ in reached]]
        solved = contract_values(view.rules, contract, Play.leader(view.rules, contract, view.dealer), dealt)
        for place, whole, points in zip(reached, dealt.tolist(), solved.tolist(), strict=True):
            values[place] = scale.margins(contract, extras(view, contract, whole), DOUBTS[0])[points]
    return Appraisal(tuple(actions), values, layouts.weights, contracts)


def _finish(taking: Taking, hands: Mapping[Seat, Hand]) -> Contract | None:
    while (seat := taking.turn) is not None:
        taking = taking.act(seat, choose_take(hands[seat], taking).action)
    return taking.contract
