"""Tunes the solver's move ordering on node counts, from the present weights, and rewrites its weights.py.

Each deal is solved twice, with every weight nudged at random one way and then the other. The weights move towards
the cheaper of the two (SPSA). No clock is read, so the same weights and seed give the same result.
"""

from __future__ import annotations

import argparse
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import log
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from coinche import Rules
from coinche.game.actions import Bid
from coinche.game.cards import Strain
from coinche.game.contract import Contract
from coinche.game.seats import SEATS
from coinche.solver import batch, weights
from coinche.solver.board import Ints, set_weights

RULES = Rules.preset("tournament", no_trumps=True, all_trumps=True)
BIDS = {"suit": Bid.of(80, Strain.SPADES), "NT": Bid.of(80, Strain.NO_TRUMPS), "AT": Bid.of(80, Strain.ALL_TRUMPS)}
NUDGE = 4
TRIAL_DEALS = 500


def random_hands(draw: np.random.Generator) -> Iterator[Ints]:
    """Random deals from NumPy's generator, so that none is a deal that the benchmark measures."""
    while True:
        yield (1 << draw.permutation(32)).reshape(1, 4, 8).sum(axis=2)


def nodes(bid: Bid, trial: NDArray[np.float64], hands: Ints) -> int:
    """How many cards the search tries in valuing one deal with these weights, with no bounds remembered."""
    board = batch.boards.get(RULES, bid.strain)
    set_weights(board, trial.round().astype(np.int64))
    board["bounds"] = board["nodes"] = 0
    batch.contract_values(RULES, Contract(SEATS[0], bid), SEATS[0], hands)
    return int(board["nodes"][0])


def tune(
    bid: Bid, start: NDArray[np.float64], deals: int, rate: float, draw: np.random.Generator
) -> NDArray[np.float64]:
    tuned = start.copy()
    for done, hands in enumerate(islice(random_hands(draw), deals)):
        nudge = draw.normal(0, NUDGE, len(tuned))
        gain = log(nodes(bid, tuned - nudge, hands) / nodes(bid, tuned + nudge, hands))
        tuned += rate * (1 - done / deals) * min(max(gain, -1), 1) * nudge
    return tuned


def source(families: Mapping[str, Sequence[int]]) -> str:
    lines = ['"""The tables of `board.WEIGHT_TABLES`, end to end. Written by benchmarks/tune_solver.py."""', ""]
    lines += ["# fmt: off", "WEIGHTS = {"]
    for name, numbers in families.items():
        text = ", ".join(map(str, numbers)) + ","
        lines += [f'    "{name}": (', *(" " * 8 + line for line in textwrap.wrap(text, 112)), "    ),"]
    return "\n".join([*lines, "}", "# fmt: on", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=BIDS)
    parser.add_argument("--deals", type=int, default=30_000)
    parser.add_argument("--rate", type=float, default=0.05, help="how far one deal moves the weights, at first")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.deals < 1 or args.seed < 0 or not 0 < args.rate <= 1:
        parser.error("--deals must be at least 1, --seed at least 0, and --rate above 0 and at most 1")
    bid, draw = BIDS[args.family], np.random.default_rng(args.seed)
    unseen = list(islice(random_hands(draw), TRIAL_DEALS))
    start = np.array(weights.WEIGHTS[args.family], np.float64)
    tuned = tune(bid, start, args.deals, args.rate, draw)
    before, after = (sum(nodes(bid, each, hands) for hands in unseen) / len(unseen) for each in (start, tuned))
    print(f"nodes a deal, on {len(unseen)} not tuned on: {before:,.0f} before, {after:,.0f} after")
    if after >= before:
        raise SystemExit("No gain: the weights are left as they were")
    families = {**weights.WEIGHTS, args.family: [round(weight) for weight in tuned.tolist()]}
    Path(weights.__file__).write_text(source(families), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
