"""Strength and speed of the bots, in duplicate pairs under the `tournament` preset."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from statistics import fmean
from time import process_time

from benchmarks import peer
from benchmarks.parts import FIRST_SEED
from coinche.arena.duplicate import Pair, play_pairs, summarise
from coinche.bots import create
from coinche.game.view import View


class Timed:
    """A bot that notes the processor time of each decision."""

    def __init__(self, level: str) -> None:
        self.level, self.bot = level, create(level)
        self.seconds: list[float] = []

    def choose(self, view: View) -> str | None:
        start = process_time()
        action = self.bot.choose(view)
        self.seconds.append(process_time() - start)
        return action


def report(title: str, pairs: Iterable[Pair]) -> None:
    summary = summarise(pairs)
    ours, theirs = (f"{made} of {taken}" for made, taken in zip(summary.made, summary.taken, strict=True))
    print(f"{title}: {summary.margin:+.1f} ± {summary.error:.1f} a deal; contracts made {ours}, against {theirs}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    args = parser.parse_args()
    if args.pairs < 2:
        parser.error("--pairs must be at least 2")
    seeds = range(args.first_seed, args.first_seed + args.pairs)
    club, beginner = Timed("club"), Timed("beginner")
    theirs = peer.Side("improved", "heuristic")
    report("club against colver improved + heuristic", peer.play_pairs(peer.Side(club, club), theirs, seeds))
    report("club against beginner", play_pairs(peer.RULES, club, beginner, seeds))
    for bot in (club, beginner):
        mean, slowest = 1000 * fmean(bot.seconds), 1000 * max(bot.seconds)
        print(f"{bot.level}: {len(bot.seconds)} decisions, mean {mean:.2f} ms, slowest {slowest:.1f} ms")


if __name__ == "__main__":
    main()
