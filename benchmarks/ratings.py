"""The bots' anchors, and how soon ratings put players in order. Name the parts to run; by default, all of them.

An expert's match takes a quarter of a minute. So matches are not played, but drawn from the scores of arena deals.
"""

from __future__ import annotations

import random
from collections.abc import Iterable
from itertools import pairwise
from statistics import fmean, median, stdev

import numpy as np
from numpy.typing import NDArray

from benchmarks.parts import Part, run_parts
from coinche import Rules
from coinche.arena.duplicate import Pair, play_pairs
from coinche.bots import create
from coinche.game.seats import Seat, Team
from coinche.game.view import View
from coinche.ratings.scale import ANCHORS, NEWCOMER, after_match, anchor
from coinche.store.queries.ratings import Rating, Stage

Scores = NDArray[np.int64]
"""For each duplicate pair and each of its two deals, the first side's score and then the other's."""

GAMES = Rules.preset("standard"), Rules.preset("belote")
_MOST_DEALS = 40
_MATCHES = 20_000
_RESAMPLES = 100
_CAREERS, _CAREER = 200, 200
_rng = np.random.default_rng(0)


def scores_of(pairs: Iterable[Pair]) -> Scores:
    deals = [zip(Team, pair, strict=True) for pair in pairs]
    return np.array([[(deal.scores[team], deal.scores[team.other]) for team, deal in both] for both in deals])


def draw_matches(scores: Scores, rules: Rules, count: int) -> NDArray[np.bool_]:
    """Whether the first side wins each match. Its deals are drawn at random until a side leads at the target."""
    totals = _rng.choice(scores.reshape(-1, 2), (count, _MOST_DEALS)).cumsum(axis=1)
    ours, theirs = totals[..., 0], totals[..., 1]
    last = ((np.maximum(ours, theirs) >= rules.target) & (ours != theirs)).argmax(axis=1)
    return np.asarray((ours > theirs)[np.arange(count), last])


def lead(scores: Scores, rules: Rules, count: int = _MATCHES) -> float:
    """How far the first side's mean rating is above the other's."""
    wins = draw_matches(scores, rules, count).sum()
    return float(400 * np.log10((wins + 0.5) / (count - wins + 0.5)))


def error_of_lead(scores: Scores, rules: Rules) -> float:
    return stdev(lead(_rng.choice(scores, len(scores)), rules, _MATCHES // 4) for _ in range(_RESAMPLES))


def report_anchor(level: str, rules: Rules, scores: Scores) -> None:
    anchors, margin = ANCHORS[rules.game], (scores[..., 0] - scores[..., 1]).mean()
    print(
        f"{level} at {rules.game}: {margin:+.0f} a deal on club in {len(scores)} pairs, "
        f"wins {draw_matches(scores, rules, _MATCHES).mean():.0%} of matches, "
        f"rated {anchors['club'] + lead(scores, rules):.0f} ± {error_of_lead(scores, rules):.0f}; "
        f"its anchor is {anchors[level]}",
        flush=True,
    )


def _against_club(level: str, seeds: range) -> None:
    for rules in GAMES:
        report_anchor(level, rules, scores_of(play_pairs(rules, create(level), create("club"), seeds)))


def beginner(seeds: range) -> None:
    _against_club("beginner", seeds)


def expert(seeds: range) -> None:
    _against_club("expert", seeds)


class BesideClub:
    """A simulated player and their partner, who is a club bot. This share of the player's moves are a beginner's."""

    def __init__(self, lapses: float) -> None:
        self._lapses, self._rng = lapses, random.Random(0)
        self._beginner, self._club = create("beginner"), create("club")

    def choose(self, view: View) -> str | None:
        lapse = view.seat in (Seat.S, Seat.E) and self._rng.random() < self._lapses
        return (self._beginner if lapse else self._club).choose(view)


def career(scores: Scores, rules: Rules) -> list[Rating]:
    """A newcomer's rating after each of their matches among three club bots."""
    club, ratings = anchor(rules.game, "club"), [NEWCOMER]
    for won in draw_matches(scores, rules, _CAREER):
        ratings.append(after_match(ratings[-1], club, [club, club], won, length=1))
    return ratings[1:]


def order(seeds: range) -> None:
    rules, careers = GAMES[0], []
    for lapses in (1, 0.5, 0):
        scores = scores_of(play_pairs(rules, BesideClub(lapses), create("club"), seeds))
        careers.append([career(scores, rules) for _ in range(_CAREERS)])
        ends = [each[-1].mu for each in careers[-1]]
        # The player is half of their side, so they lead by twice what it does.
        truth = f"{ANCHORS[rules.game]['club'] + 2 * lead(scores, rules):.0f} ± {2 * error_of_lead(scores, rules):.0f}"
        print(
            f"{lapses:.0%} a beginner: strength {truth}; ends at {fmean(ends):.0f}, with a spread of {stdev(ends):.0f}"
        )
    in_order = np.array(
        [
            [all(weaker.mu < stronger.mu for weaker, stronger in pairwise(now)) for now in zip(*three, strict=True)]
            for three in zip(*careers, strict=True)
        ]
    ).mean(axis=0)
    print("in the right order:", ", ".join(f"{in_order[n - 1]:.0%} after {n}" for n in (10, 20, 50, 100, _CAREER)))
    if in_order[-1] < 0.9:
        raise SystemExit(f"Fewer than nine runs in ten are in order after {_CAREER} matches")
    print(f"nine runs in ten are in order from match {np.flatnonzero(in_order < 0.9)[-1] + 2} on")
    provisional = (sum(now.stage != Stage.SETTLED for now in each) for player in careers for each in player)
    print(f"a rating is provisional for {median(provisional):.0f} matches, as a median")


if __name__ == "__main__":
    run_parts(__doc__, Part(beginner, 1000), Part(expert, 100), Part(order, 400))
