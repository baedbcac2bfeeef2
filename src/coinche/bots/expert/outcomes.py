"""What each call leads to. In each sampled deal the calls are run to their end, and the contract is played out.

A pass is not worth nothing: someone else may then bid, or in Belote take the turned card and the trumps.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from coinche.bots.card_bits import cards_of
from coinche.bots.club.bidding import choose_call
from coinche.bots.club.taking import choose_take
from coinche.bots.expert import playouts
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.card_sets import Floats, Ints
from coinche.bots.expert.sampling import Sample
from coinche.bots.expert.straying import doubt_before_play
from coinche.bots.expert.worth import Scale
from coinche.bots.extras import extras
from coinche.bots.valuation import Hand
from coinche.game.actions import CAPOT, GENERALE, MIN_BID, Action, Bid
from coinche.game.auction import Auction
from coinche.game.calling import Calling
from coinche.game.cards import TRICK_POINTS
from coinche.game.contract import Contract
from coinche.game.dealing import EARLY_CARDS
from coinche.game.play import Play
from coinche.game.seats import SEATS, Seat, Team
from coinche.game.taking import Taking
from coinche.game.view import View
from coinche.solver.batch import contract_values

# These say on how many points less than the club player someone outbids and coinches.
_OUR_DARING = 3
_THEIR_DARING = (-12, 4)
"""Opponents are of all sorts, and most are more timid. Each layout draws them from this range."""
_SMOOTHING = 0.3
"""The doubt of a play-out's result. A little keeps a few points from swinging a whole contract in a small sample."""


class _Ending(NamedTuple):
    """The contract that the call in one column leads to, in the layout of one row."""

    row: int
    column: int
    calling: Calling
    contract: Contract


def appraise(
    view: View, calls: Sequence[Action], layouts: Sample, random: np.random.Generator, scale: Scale, edge: int = 0
) -> Appraisal:
    """What each call is worth if everyone, this seat included, goes on as a club player might.

    `edge` is the trick points by which this seat's side should do better than in a play-out.
    """
    now = view.calling()
    after = [now.act(view.seat, call) if call in view.legal else now for call in calls]
    values = np.full((len(layouts.held), len(calls)), scale.passed_out())
    contracts, endings = np.full(values.shape, None), []
    for row, layout in enumerate(layouts.held.tolist()):
        hands = _calling_hands(view, layout, random)
        daring = {view.seat.team: _OUR_DARING, view.seat.team.other: random.uniform(*_THEIR_DARING)}
        for column, each in enumerate(after):
            ended = _finish(view, each, hands, daring)
            if ended.contract:
                contracts[row, column] = ended.contract
                endings.append(_Ending(row, column, ended, ended.contract))
    if for_points := [each for each in endings if each.contract.bid.height < CAPOT]:
        _play_out(view, layouts, for_points, scale, edge, values)
    _solve_sweeps(view, layouts.dealt, [each for each in endings if each.contract.bid.height >= CAPOT], scale, values)
    return Appraisal(tuple(calls), values, layouts.weights, contracts)


def solve_contract(view: View, contract: Contract, dealt: Ints) -> Ints:
    """The takers' open-hand trick points in each layout."""
    return contract_values(view.rules, contract, Play.leader(view.rules, contract, view.dealer), dealt)


def as_played(contract: Contract) -> Contract:
    """One bid for all that play alike: only the strain and the takers' side matter, except in a générale."""
    if contract.bid.height == GENERALE:
        return Contract(contract.taker, contract.bid)
    return Contract(Seat(contract.takers[0]), Bid.of(MIN_BID, contract.bid.strain))


def _play_out(view: View, layouts: Sample, endings: Sequence[_Ending], scale: Scale, edge: int, values: Floats) -> None:
    """Contracts that play alike are played once in a layout, so that luck in the play favours no call."""
    alike: dict[tuple[int, Contract], list[_Ending]] = defaultdict(list)
    for each in endings:
        # In Belote it matters which partner took, since the turned card goes to that one.
        alike[each.row, each.contract if view.turned else as_played(each.contract)].append(each)
    by_taker = {seat: layouts.taken_by(view.seat, seat).tolist() for seat in SEATS}
    dealt = [by_taker[played.taker][row] for row, played in alike]
    results = playouts.after_calls(view, [(first.calling.calls, first.contract) for first, *_ in alike.values()], dealt)
    for group, hands, points in zip(alike.values(), dealt, results.tolist(), strict=True):
        counted = extras(view, group[0].contract, hands)
        if points <= TRICK_POINTS:
            ours = group[0].contract.takers is view.seat.team
            points = min(max(points + (edge if ours else -edge), 0), TRICK_POINTS)
        for each in group:
            values[each.row, each.column] = scale.margins(each.contract, counted, _SMOOTHING)[points]


def _solve_sweeps(view: View, dealt: Ints, endings: Sequence[_Ending], scale: Scale, values: Floats) -> None:
    """A capot or générale is solved, since a play-out is for points and not for every trick.

    Its doubt comes from the layouts in which it is bid, since it may be bid only when partner has shown the right card.
    """
    for column in {each.column for each in endings}:
        reached = [each for each in endings if each.column == column]
        solved = np.concatenate([solve_contract(view, each.contract, dealt[[each.row]]) for each in reached])
        doubt = doubt_before_play(solved)
        for (row, _, _, contract), points in zip(reached, solved.tolist(), strict=True):
            values[row, column] = scale.margins(contract, extras(view, contract, dealt[row].tolist()), doubt)[points]


def _calling_hands(view: View, held: Sequence[int], random: np.random.Generator) -> dict[Seat, Hand]:
    hands = {seat: cards_of(bits) for seat, bits in zip(SEATS, held, strict=True)}
    if view.rules.two_stage and not view.turned:
        hands = {
            seat: tuple(hand[n] for n in sorted(random.permutation(8)[:EARLY_CARDS])) for seat, hand in hands.items()
        }
    return {**hands, view.seat: view.hand}


def _finish(view: View, calling: Calling, hands: Mapping[Seat, Hand], daring: Mapping[Team, float]) -> Calling:
    while (seat := calling.turn) is not None:
        if isinstance(calling, Auction):
            decision = choose_call(hands[seat], calling, daring[seat.team], agreements=view.agreements)
        else:
            assert isinstance(calling, Taking)
            decision = choose_take(hands[seat], calling)
        calling = calling.act(seat, decision.action)
    return calling
