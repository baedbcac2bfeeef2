"""The expert's choice of call. In each sampled deal the auction is run to its end, and the contract is solved."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from coinche.bots.club import Club, bidding
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.candidates import candidates
from coinche.bots.expert.card_sets import Ints, cards_of
from coinche.bots.expert.extras import extras
from coinche.bots.expert.sampling import Sample, random_for, sample
from coinche.bots.expert.straying import doubt_before_play
from coinche.bots.expert.takes import appraise_takes
from coinche.bots.expert.worth import Scale
from coinche.bots.reasons import Decision
from coinche.game.actions import CAPOT, GENERALE, MIN_BID, Action, Bid
from coinche.game.auction import Auction
from coinche.game.cards import Card
from coinche.game.contract import Contract
from coinche.game.dealing import EARLY_CARDS
from coinche.game.play import Play
from coinche.game.seats import SEATS, Seat
from coinche.game.view import View
from coinche.solver.batch import contract_values

# Another call must beat the club player's by `_NOISE` standard errors and `_HABIT` points.
_NOISE = 0.3
_HABIT = 1.0
_DARING = 5
"""Good players outbid and coinche more readily than the club player, and a bid must stand up to that."""
_MORE_FOR_A_TAKE = 2
"""A take leads to fewer contracts than a bid, so the same effort solves more deals."""
_ROUNDS = 4
_BEATEN = 1.5
"""The standard errors behind the best call at which another is dropped."""


def choose_call(view: View, samples: int, seed: int) -> Decision:
    """The call that scores best. Most calls are plainly bad, so they are dropped after the first few deals."""
    usual = Club().decide(view)
    assert usual is not None
    options = {decision.action: decision for decision in (*candidates(view), usual)}
    if len(options) == 1:
        return usual
    random, scale = random_for(view, seed), Scale(view, for_match=True)
    layouts = sample(view, samples * (_MORE_FOR_A_TAKE if view.turned else 1), random)
    appraisal = Appraisal(tuple(options), np.empty((0, len(options))), np.empty(0))
    rounds = max(1, min(_ROUNDS, len(layouts.weights) // 8))
    for number in range(rounds):
        more = _appraise(view, appraisal.actions, layouts.part(number, rounds), random, scale)
        appraisal = appraisal.plus(more).contenders(_BEATEN)
        if len(appraisal.actions) == 1:
            break
    return options[appraisal.preferred(usual.action, _NOISE, _HABIT)]


def appraise_calls(view: View, actions: Sequence[Action], samples: int, seed: int | str) -> Appraisal:
    """These calls, valued by this deal's score and not the match's. Off turn, a pass stands for saying nothing."""
    random = random_for(view, seed)
    return _appraise(view, actions, sample(view, samples, random), random, Scale(view, for_match=False))


def _appraise(
    view: View, actions: Sequence[Action], layouts: Sample, random: np.random.Generator, scale: Scale
) -> Appraisal:
    """What each call leads to if everyone, this seat included, goes on as a daring club player would."""
    if view.turned:
        return appraise_takes(view, actions, layouts, scale)
    auction = view.auction()
    after = [auction.act(view.seat, action) if action in view.legal else auction for action in actions]
    dealt = layouts.dealt.tolist()
    # Contracts that play alike are solved once in each layout.
    places: dict[Contract, dict[int, list[tuple[int, Contract]]]] = defaultdict(lambda: defaultdict(list))
    contracts = np.full((len(dealt), len(actions)), None)
    for row, layout in enumerate(dealt):
        hands = _bidding_hands(view, layout, random)
        for column, each in enumerate(after):
            if contract := _finish(each, hands):
                contracts[row, column] = contract
                places[as_played(contract)][row].append((column, contract))
    values = np.zeros((len(dealt), len(actions)))
    for played, rows in places.items():
        solved = solve_contract(view, played, layouts.dealt[list(rows)])
        doubt, capots = doubt_before_play(solved), _capot_doubts(rows.values(), solved)
        for row, points in zip(rows, solved.tolist(), strict=True):
            counted = extras(view, played, dealt[row])
            for column, contract in rows[row]:
                margins = scale.margins(contract, counted, capots[column] if contract.bid.height >= CAPOT else doubt)
                values[row, column] = margins[points]
    return Appraisal(tuple(actions), values, layouts.weights, contracts)


def _capot_doubts(reached: Iterable[Sequence[tuple[int, Contract]]], solved: Ints) -> dict[int, float]:
    """For each call that leads to a capot, the doubt of that capot.

    Only the layouts in which it is bid count, since it may be bid only when partner has shown the right card.
    """
    values: dict[int, list[int]] = defaultdict(list)
    for contracts, points in zip(reached, solved.tolist(), strict=True):
        for column, contract in contracts:
            if contract.bid.height >= CAPOT:
                values[column].append(points)
    return {column: doubt_before_play(np.array(found)) for column, found in values.items()}


def solve_contract(view: View, contract: Contract, dealt: Ints) -> Ints:
    """The takers' open-hand trick points in each layout."""
    return contract_values(view.rules, contract, Play.leader(view.rules, contract, view.dealer), dealt)


def as_played(contract: Contract) -> Contract:
    """One contract for all that play alike: only the strain and the takers' side matter, except in a générale."""
    if contract.bid.height == GENERALE:
        return Contract(contract.taker, contract.bid)
    return Contract(Seat(contract.takers[0]), Bid.of(MIN_BID, contract.bid.strain))


def _bidding_hands(view: View, dealt: Sequence[int], random: np.random.Generator) -> dict[Seat, tuple[Card, ...]]:
    hands = {seat: cards_of(bits) for seat, bits in zip(SEATS, dealt, strict=True)}
    if view.rules.two_stage:
        hands = {
            seat: tuple(hand[n] for n in sorted(random.permutation(8)[:EARLY_CARDS])) for seat, hand in hands.items()
        }
    return {**hands, view.seat: view.hand}


def _finish(auction: Auction, hands: dict[Seat, tuple[Card, ...]]) -> Contract | None:
    while (seat := auction.turn) is not None:
        auction = auction.act(seat, bidding.choose_call(hands[seat], auction, _DARING).action)
    return auction.contract
