"""Duplicate play: each deal is played twice with the sides swapped, so that the luck of the cards cancels. Private."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple, Protocol

from coinche.game.deal import Deal
from coinche.game.rules import Rules
from coinche.game.scoring import Result
from coinche.game.seats import SEATS, Team
from coinche.game.view import View


class Player(Protocol):
    def choose(self, view: View) -> str | None: ...


class Pair(NamedTuple):
    """The two results of one deal, named for where the first player sat."""

    NS: Result
    EW: Result

    @property
    def margin(self) -> float:
        """The first player's score less the second's, as a mean per deal.

        What a litige holds counts for neither. In a match it would go to the winner of another deal, who may be either.
        """
        return sum(result.scores[team] - result.scores[team.other] for team, result in zip(Team, self, strict=True)) / 2


class Summary(NamedTuple):
    pairs: int
    margin: float
    error: float
    """The standard error of the margin."""
    taken: tuple[int, int]
    """How many contracts the first player took, then the second."""
    made: tuple[int, int]


def play_out(deal: Deal, north_south: Player, east_west: Player) -> Deal:
    """Play to the end, asking each player only on its turn."""
    while (seat := deal.turn) is not None:
        action = (north_south if seat.team is Team.NS else east_west).choose(deal.view(seat))
        if action is None:
            raise ValueError(f"The player at {seat} chose nothing on its turn")
        deal = deal.act(seat, action)
    return deal


def deals(rules: Rules, seeds: Iterable[int]) -> Iterator[Deal]:
    """A deal for each seed, which also picks its dealer."""
    return (Deal.new(rules, dealer=SEATS[seed % 4], seed=seed) for seed in seeds)


def play_pairs(rules: Rules, first: Player, second: Player, seeds: Iterable[int]) -> Iterator[Pair]:
    for deal in deals(rules, seeds):
        one, other = play_out(deal, first, second).result, play_out(deal, second, first).result
        assert one is not None and other is not None
        yield Pair(one, other)


def summarise(pairs: Iterable[Pair]) -> Summary:
    margins, taken, made = [], [0, 0], [0, 0]
    for pair in pairs:
        margins.append(pair.margin)
        for team, result in zip(Team, pair, strict=True):
            if result.contract:
                player = 0 if result.contract.takers is team else 1
                taken[player] += 1
                made[player] += bool(result.made)
    if len(margins) < 2:
        raise ValueError("A standard error takes at least 2 pairs")
    error = stdev(margins) / sqrt(len(margins))
    return Summary(len(margins), fmean(margins), error, (taken[0], taken[1]), (made[0], made[1]))
