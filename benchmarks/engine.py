"""Random legal play through the public library, as a ratio to the same loop over colver's `step()`."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time

import colver

from benchmarks import peer
from coinche import Deal

ROUNDS = 5


def ours(deals: int) -> int:
    draw, actions = Random(0), 0
    for seed in range(deals):
        deal = Deal.new(peer.RULES, dealer="W", seed=seed)
        while seat := deal.turn:
            deal = deal.act(seat, draw.choice(deal.legal(seat)))
            actions += 1
    return actions


def colvers(deals: int) -> int:
    draw, actions = Random(0), 0
    for seed in range(deals):
        env = colver.Env.deal(0, seed)
        done, legal = False, env.legal_actions()
        while not done:
            _, _, done, legal = env.step(draw.choice(legal))
            actions += 1
    return actions


def rate(play: Callable[[int], int], deals: int) -> float:
    """Actions for each second of processor time, dealing included."""
    start = process_time()
    return play(deals) / (process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="in each round")
    args = parser.parse_args()
    if args.deals < 100:
        parser.error("--deals must be at least 100")
    # The two take turns, so that a change in the machine's load falls on both.
    rounds = [(rate(ours, args.deals), rate(colvers, args.deals)) for _ in range(ROUNDS)]
    ratios = [mine / theirs for mine, theirs in rounds]
    for name, rates in zip(("coinche", "colver"), zip(*rounds, strict=True), strict=True):
        print(f"{name}: {median(rates):,.0f} actions a second")
    print(f"ratio: {median(ratios):.2f} (from {min(ratios):.2f} to {max(ratios):.2f} in {ROUNDS} rounds)")


if __name__ == "__main__":
    main()
