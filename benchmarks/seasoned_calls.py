"""What the seasoned player learns its calls from: each call is tried in the true deal, and set against a pass."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from coinche import Deal, Rules
from coinche.bots.card_bits import bits_of
from coinche.bots.club.bidding import choose_call
from coinche.bots.club.heard import hear
from coinche.bots.expert import playouts
from coinche.bots.expert.worth import Scale
from coinche.bots.extras import extras
from coinche.bots.seasoned import call_sight
from coinche.game.actions import Call
from coinche.game.agreements import USUAL, Agreement
from coinche.game.auction import Auction
from coinche.game.cards import TRICK_POINTS
from coinche.game.seats import SEATS, Seat, Team

RULES = (
    *[Rules()] * 8,
    *map(Rules.preset, ("annonces", "sa-ta", "contree", "federation", "tournament", "federation-coinche")),
    Rules(two_stage=True),
    Rules.preset("sa-ta", ranked_suits=True),
)
_DARINGS = (-10, -4, 0, 0, 0, 0, 4)
"""Each side is of one of these sorts. People differ, and more are timid than rash."""
_FREE_RAISES = 0.1
_STRAY = 0.15
"""The share of calls that are picked at random, so that the network also meets auctions that a club player avoids."""
_SMOOTHING = 0.4
_EDGE = 2
"""The trick points by which the caller's side should do better than in a play-out."""


class Trial(NamedTuple):
    """A call that was open to a seat, and the auction as club players would end it after that call and after a pass."""

    seen: bytes
    team: Team
    called: Auction
    passed: Auction


def lessons(rules: Rules, seeds: Sequence[int]) -> Iterator[tuple[bytes, float]]:
    """What the network sees of some calls, and the points of score that each gained over a pass."""
    deals = [Deal.new(rules, seed=seed) for seed in seeds]
    trials = [list(_trials(deal, Random(seed))) for deal, seed in zip(deals, seeds, strict=True)]
    hands = [[bits_of(deal.hands[seat]) for seat in SEATS] for deal in deals]
    # Contracts that play alike are played once, so that luck in the play favours no call.
    alike = {
        (row, ended.contract.takers, ended.contract.bid.strain): (ended.calls, ended.contract)
        for row, tried in enumerate(trials)
        for trial in tried
        for ended in (trial.called, trial.passed)
        if ended.contract
    }
    view = deals[0].view(Seat.S)
    played = playouts.after_calls(view, list(alike.values()), [hands[row] for row, _, _ in alike])
    points, scale = dict(zip(alike, played.tolist(), strict=True)), Scale(view, for_match=False)

    def margin(row: int, team: Team, ended: Auction) -> float:
        if (contract := ended.contract) is None:
            return 0
        taken = points[row, contract.takers, contract.bid.strain]
        if taken <= TRICK_POINTS:
            taken = np.clip(taken + (_EDGE if contract.takers is team else -_EDGE), 0, TRICK_POINTS)
        margins = scale.margins(contract, extras(view, contract, hands[row]), _SMOOTHING)
        return float(margins[taken]) * (1 if team is Team.NS else -1)

    for row, tried in enumerate(trials):
        yield from (
            (seen, margin(row, team, called) - margin(row, team, passed)) for seen, team, called, passed in tried
        )


def _trials(deal: Deal, random: Random) -> Iterator[Trial]:
    daring = {team: random.choice(_DARINGS) for team in Team}
    agreements = USUAL.changed(Team.NS, Agreement(raises="free")) if random.random() < _FREE_RAISES else USUAL
    hands = {seat: deal.hand_of(seat) for seat in SEATS}

    def ending(auction: Auction, team: Team) -> Auction:
        while seat := auction.turn:
            call = choose_call(hands[seat], auction, daring[seat.team] * (seat.team is not team), agreements=agreements)
            auction = auction.act(seat, call.action)
        return auction

    while isinstance(auction := deal.calling, Auction) and (seat := auction.turn):
        view = deal.view(seat).under(agreements)
        usual = choose_call(view.hand, auction, agreements=agreements)
        calls = list(call_sight.options(view, usual))
        if len(calls) > 1:
            passed = ending(auction.act(seat, Call.PASS), seat.team)
            for call in calls[1:]:
                seen = call_sight.look(view, hear(auction), call, usual.action)
                yield Trial(seen, seat.team, ending(auction.act(seat, call), seat.team), passed)
        deal = deal.act(seat, random.choice(calls) if random.random() < _STRAY else usual.action)
