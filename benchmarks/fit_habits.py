"""Fit how players bid, which the expert uses to weigh the hidden cards. It rewrites `habits.json`.

Every auction is bid by programs: ours, and colver's. It takes about 5 minutes.
"""

from __future__ import annotations

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks import peer
from coinche import Deal, Rules
from coinche.arena.duplicate import deals
from coinche.bots import Bot, create, expert
from coinche.bots.card_bits import bits_of
from coinche.bots.expert import Expert, read_calls
from coinche.bots.expert.card_sets import Floats
from coinche.game.cards import TRICK_POINTS
from coinche.solver import solve

STANDARD, SA_TA = Rules(), Rules.preset("sa-ta")
_RIDGE = 0.3
_FEWEST_CLUES = 50


def auctions(bot: Bot, rules: Rules, seeds: Iterable[int]) -> Iterator[Deal]:
    for deal in deals(rules, seeds):
        while deal.turn and not deal.play:
            deal = deal.act(deal.turn, str(bot.choose(deal.view(deal.turn))))
        yield deal


def peer_deals(side: peer.Side, seeds: Iterable[int]) -> Iterator[Deal]:
    return (peer.play_out(deal, side, side) for deal in deals(peer.RULES, seeds))


def played_by_experts() -> list[Deal]:
    """Deals whose cards experts play. Others bid, so that the contracts do not depend on the figures being fitted."""
    sides = (peer.Side(bidder, Expert(samples=20)) for bidder in (create("club"), "improved"))
    played = (deal for n, side in enumerate(sides) for deal in peer_deals(side, range(20_000 + n, 20_400, 2)))
    return [deal for deal in played if deal.play]


def _descend(gradient: Callable[[Floats], Floats], shape: tuple[int, ...], ridge: float) -> Floats:
    """The weights that gradient descent (Adam) finds, rounded to the two decimals that are worth storing."""
    weights, mean, square, steps = np.zeros(shape), np.zeros(shape), np.zeros(shape), 200
    for step in range(1, steps + 1):
        slope = gradient(weights) + ridge * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights -= 0.3 * (1 - step / steps) * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-9)
    return weights.round(2)


def fit_calls(heard: Iterable[Deal]) -> dict[str, list[list[float]]]:
    seen: dict[str, list[tuple[int, read_calls.Clue]]] = defaultdict(list)
    for deal in heard:
        for seat, clues in read_calls.clues(deal.calls, deal.rules):
            hand = bits_of(deal.hands[seat])
            for clue in clues:
                seen[clue.situation].append((hand, clue))
    return {name: _fit_situation(rows) for name, rows in sorted(seen.items()) if len(rows) >= _FEWEST_CLUES}


def _fit_situation(rows: list[tuple[int, read_calls.Clue]]) -> list[list[float]]:
    outcomes = np.eye(read_calls.OUTCOMES)[[clue.outcome for _, clue in rows]]
    # Many hands look alike, so each distinct row is counted rather than repeated.
    features, places = np.unique([read_calls.features(*row) for row in rows], axis=0, return_inverse=True)
    counts = np.zeros((len(features), read_calls.OUTCOMES))
    np.add.at(counts, places.ravel(), outcomes)

    def gradient(weights: Floats) -> Floats:
        odds = np.exp(features @ weights)
        slope: Floats = features.T @ (odds * (counts.sum(axis=1) / odds.sum(axis=1))[:, None] - counts)
        return slope

    fitted: list[list[float]] = _descend(gradient, (read_calls.FEATURES, read_calls.OUTCOMES), _RIDGE).tolist()
    return fitted


def fit() -> None:
    club, beginner, quick = create("club"), create("beginner"), Expert(samples=8)
    clubs = [*auctions(club, STANDARD, range(1000)), *auctions(club, SA_TA, range(1000, 3000))]
    # The expert's auctions are slow to make, so there are few, and each counts three times.
    experts = 3 * [*auctions(quick, STANDARD, range(3000, 3400)), *auctions(quick, peer.RULES, range(3500, 3900))]
    peers = [
        deal
        for n, bidder in enumerate(peer.BIDDERS)
        for deal in peer_deals(peer.Side(bidder, "heuristic"), range(4000 + n, 10_000, len(peer.BIDDERS)))
    ]
    free = [*auctions(create("club", raises="free"), STANDARD, range(10_000, 12_000)), *peers[::3]]
    habits = {
        "partner": fit_calls([*clubs, *experts]),
        "opponent": fit_calls([*clubs, *experts, *auctions(beginner, STANDARD, range(500)), *peers]),
        "free": {situation: rows for situation, rows in fit_calls(free).items() if "support" in situation},
    }
    parts = (
        f'"{part}": {{\n' + ",\n".join(f'"{name}": {json.dumps(value)}' for name, value in table.items()) + "\n}"
        for part, table in habits.items()
    )
    Path(expert.__file__).with_name("habits.json").write_text("{\n" + ",\n".join(parts) + "\n}\n")


def _open_hand_values(played: Deal) -> Iterator[int]:
    """The deal's value with all hands open, at the start of each trick."""
    deal = Deal.new(played.rules, played.dealer, played.hands)
    for seat, action in played.actions:
        if deal.play and not deal.play.trick.cards:
            yield (max if seat.team is deal.play.contract.takers else min)(solve(deal).values())
        deal = deal.act(seat, action)


def measure_straying() -> None:
    values = np.array([list(_open_hand_values(deal)) for deal in played_by_experts()])
    # The last trick is forced, so its value is the real result.
    real = np.minimum(values[:, -1], TRICK_POINTS)
    for tricks, solved in enumerate(values.T):
        gaps = (real - solved)[solved <= TRICK_POINTS]
        strayed = gaps[abs(gaps) >= 3]
        spread = strayed.std() if len(strayed) else 0
        print(f"after {tricks} tricks: {len(strayed) / len(gaps):.0%} stray, by {spread:.0f} points")
    sweeps = values[:, 0] > TRICK_POINTS
    slope, intercept = np.polyfit(values[~sweeps, 0], real[~sweeps], 1)
    print(f"real points = {intercept:.0f} + {slope:.2f} × open-hand points, strayed or not")
    print(f"{(values[sweeps, -1] > TRICK_POINTS).mean():.0%} of {sweeps.sum()} open-hand sweeps are made")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--straying", action="store_true", help="only measure the figures in expert/straying.py")
    if parser.parse_args().straying:
        measure_straying()
    else:
        fit()


if __name__ == "__main__":
    main()
