"""The seasoned player's strength and speed, in duplicate pairs. Name the parts to run; by default, all of them."""

from __future__ import annotations

from statistics import fmean, quantiles

from benchmarks import peer
from benchmarks.bots import Timed, report
from benchmarks.parts import Part, run_parts
from coinche import Deal, Rules
from coinche.arena.duplicate import play_out, play_pairs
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


def stranger(seeds: range) -> None:
    """An opponent that it did not learn against."""
    ours, theirs = peer.Side(create("seasoned"), create("seasoned")), peer.Side("improved", "heuristic")
    report("seasoned against colver improved + heuristic", peer.play_pairs(ours, theirs, seeds))


def _against_club(preset: str, seeds: range) -> None:
    timed = Timed("seasoned")
    # A first deal loads the networks, as a browser does before it plays.
    play_out(Deal.new(Rules(), seed=0), timed.bot, timed.bot)
    report(f"seasoned against club, {preset}", play_pairs(Rules.preset(preset), timed, create("club"), seeds))
    each = [1000 * seconds for seconds in timed.seconds]
    mean, slow = fmean(each), quantiles(each, n=100)[-1]
    print(f"{len(each)} decisions: mean {mean:.1f} ms, 99% under {slow:.0f} ms, slowest {max(each):.0f} ms")


if __name__ == "__main__":
    run_parts(__doc__, Part(coinche, 1300), Part(belote, 300), Part(presets, 280), Part(stranger, 250))
