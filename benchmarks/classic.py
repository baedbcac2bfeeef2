"""The bots' strength at classic Belote, in duplicate pairs. Name the parts to run; by default, all of them."""

from __future__ import annotations

from collections.abc import Iterable
from statistics import fmean, quantiles

from benchmarks import belote_peer
from benchmarks.bots import Timed
from benchmarks.parts import Part, run_parts
from coinche import Rules
from coinche.arena.duplicate import Pair, play_pairs, summarise
from coinche.bots import create

BELOTE = Rules.preset("belote")


def report(title: str, pairs: Iterable[Pair]) -> None:
    summary = summarise(pairs)
    ours, theirs = (
        f"{taken / (2 * summary.pairs):.0%} and makes {made / (taken or 1):.0%}"
        for taken, made in zip(summary.taken, summary.made, strict=True)
    )
    margin = f"{summary.margin:+.1f} ± {summary.error:.1f} a deal in {summary.pairs} pairs"
    print(f"{title}: {margin}; it takes {ours}, the other takes {theirs}", flush=True)


def expert(seeds: range) -> None:
    timed = Timed("expert")
    report("expert against club", play_pairs(BELOTE, timed, create("club"), seeds))
    mean, slow = fmean(timed.seconds), quantiles(timed.seconds, n=100)[-1]
    print(f"{len(timed.seconds)} decisions: mean {mean:.3f} s, 99% under {slow:.3f} s")


def club(seeds: range) -> None:
    report("club against beginner", play_pairs(BELOTE, create("club"), create("beginner"), seeds))


def options(seeds: range) -> None:
    rules = Rules.preset("belote-annonces", no_trumps=True, all_trumps=True, jack_forced=True)
    for first, second in (("club", "beginner"), ("expert", "club")):
        report(f"{first} against {second}, with options", play_pairs(rules, create(first), create(second), seeds))


def peer(seeds: range) -> None:
    for level in ("beginner", "club"):
        report(f"{level} against belote-cli", belote_peer.play_pairs(create(level), seeds))
    report(
        "club against belote-cli that sees its partner's hand", belote_peer.play_pairs(create("club"), seeds, peek=True)
    )


def expert_peer(seeds: range) -> None:
    report("expert against belote-cli", belote_peer.play_pairs(create("expert"), seeds))


if __name__ == "__main__":
    run_parts(
        __doc__, Part(expert, 1000), Part(club, 1000), Part(options, 100), Part(peer, 1000), Part(expert_peer, 200)
    )
