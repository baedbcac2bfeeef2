"""The seasoned player's strength and speed, in duplicate pairs. Name the parts to run; by default, all of them."""

from __future__ import annotations

from statistics import fmean, quantiles

from benchmarks.bots import Timed, report
from benchmarks.parts import Part, run_parts
from coinche import Rules
from coinche.arena.duplicate import play_pairs
from coinche.bots import create
from coinche.game.rules import PRESETS


def coinche(seeds: range) -> None:
    _against_club("standard", seeds)


def belote(seeds: range) -> None:
    _against_club("belote", seeds)


def presets(seeds: range) -> None:
    """The other presets of Coinche in turn, each with deals of its own."""
    others = [name for name in PRESETS if name != "standard" and not Rules.preset(name).turns_a_card]
    ours, club = create("seasoned"), create("club")
    parts = (play_pairs(Rules.preset(name), ours, club, seeds[n :: len(others)]) for n, name in enumerate(others))
    report("seasoned against club, the other presets", (pair for pairs in parts for pair in pairs))


def _against_club(preset: str, seeds: range) -> None:
    timed = Timed("seasoned")
    report(f"seasoned against club, {preset}", play_pairs(Rules.preset(preset), timed, create("club"), seeds))
    each = [1000 * seconds for seconds in timed.seconds]
    mean, slow = fmean(each), quantiles(each, n=100)[-1]
    print(f"{len(each)} decisions: mean {mean:.1f} ms, 99% under {slow:.0f} ms, slowest {max(each):.0f} ms")


if __name__ == "__main__":
    run_parts(__doc__, Part(coinche, 1200), Part(belote, 300), Part(presets, 280))
