"""The expert's strength and speed, in duplicate pairs. Name the parts to run; by default, all of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean, quantiles
from typing import NamedTuple

import numpy as np

from benchmarks import peer
from benchmarks.bots import Timed, report
from benchmarks.parts import Part, run_parts
from coinche import Rules
from coinche.arena.duplicate import Pair, deals, play_out, play_pairs
from coinche.bots import create
from coinche.bots.card_bits import bits_of
from coinche.bots.conventions.signals import heard
from coinche.bots.expert import Expert
from coinche.bots.expert.sampling import random_for, sample
from coinche.game.agreements import USUAL, Agreement, Agreements
from coinche.game.rules import PRESETS
from coinche.game.seats import SEATS, Seat, Team
from coinche.game.view import View

EXPERT, CLUB = create("expert"), create("club")
_SAMPLES = 150


class Partnership:
    """The expert sits South or East, and the club player opposite."""

    def choose(self, view: View) -> str | None:
        return (EXPERT if view.seat in (Seat.S, Seat.E) else CLUB).choose(view)


class Table(NamedTuple):
    """Experts in all four seats, who have shown these partner cards."""

    agreements: Agreements

    def choose(self, view: View) -> str | None:
        return EXPERT.choose(view.under(self.agreements))


def search(seeds: range) -> None:
    timed = Timed("expert")
    ours, theirs = peer.Side(timed, timed), peer.Side("improved", "isdd")
    report("expert against colver improved + isdd", peer.play_pairs(ours, theirs, seeds))
    mine, other = (side.seconds / (2 * len(seeds)) for side in (ours, theirs))
    print(f"processor seconds a deal: {mine:.2f} against {other:.2f}, a ratio of {mine / other:.2f}")
    mean, slow, slowest = fmean(timed.seconds), quantiles(timed.seconds, n=100)[-1], max(timed.seconds)
    print(f"{len(timed.seconds)} decisions: mean {mean:.3f} s, 99% under {slow:.3f} s, slowest {slowest:.3f} s")


def play(seeds: range) -> None:
    ours, theirs = peer.Side("improved", EXPERT), peer.Side("improved", "isdd")
    report("play alone: expert against isdd, all bidding as improved", peer.play_pairs(ours, theirs, seeds))


def bidders(seeds: range) -> None:
    cards = Expert(samples=16)
    for bidder in peer.BIDDERS:
        ours, theirs = peer.Side(EXPERT, cards), peer.Side(bidder, cards)
        report(
            f"bidding alone: expert against {bidder}, all playing as a quick expert",
            peer.play_pairs(ours, theirs, seeds),
        )


def presets(seeds: range) -> None:
    for number, preset in enumerate(name for name in PRESETS if not Rules.preset(name).turns_a_card):
        # Each preset has deals of its own, since the presets are alike enough to share their luck.
        own = range(seeds.start + number * len(seeds), seeds.stop + number * len(seeds))
        report(f"expert against club, {preset}", play_pairs(Rules.preset(preset), EXPERT, CLUB, own))


def partner(seeds: range) -> None:
    report("expert and club against two clubs, standard", play_pairs(Rules(), Partnership(), CLUB, seeds))


def signals(seeds: range) -> None:
    report("a pair of experts that calls, against one that does not", _with_signals_and_without(seeds))


def _with_signals_and_without(seeds: range) -> Iterator[Pair]:
    for deal in deals(Rules(), seeds):
        tables = (Table(USUAL.changed(team.other, Agreement("none"))) for team in Team)
        one, other = (play_out(deal, table, table).result for table in tables)
        assert one is not None and other is not None
        yield Pair(one, other)


def sampler(seeds: range) -> None:
    """How surely the samples place the hidden cards, in deals among club players."""
    silent, chances = Agreements(Agreement("none"), Agreement("none")), defaultdict(list)
    for seed, dealt in zip(seeds, deals(Rules(), seeds), strict=True):
        played = play_out(dealt, CLUB, CLUB)
        deal = played.rewound(len(played.calls) + 4 + seed % 20)
        if not deal.play or not deal.turn:
            continue
        view = deal.view(deal.turn)
        shown = [signal.holds for signal in heard(view) if signal.is_call and signal.seat is not view.seat]
        for name, read in (("reading the calls in the play", view), ("deaf to them", view.under(silent))):
            layouts = sample(read, _SAMPLES, random_for(view, 0))
            for seat in view.seat.round[1:]:
                for card in deal.play.hands[seat]:
                    held = layouts.held[:, SEATS.index(seat)] & bits_of([card]) != 0
                    for cards in ("hidden card", "card called for")[: 1 + (card in shown)]:
                        chances[cards, name].append(np.average(held, weights=layouts.weights))
    for (cards, name), found in sorted(chances.items()):
        print(f"{name}, a {cards} is in the right hand in {fmean(found):.1%} of the samples ({len(found)} cards)")


if __name__ == "__main__":
    parts = Part(search, 1100), Part(play, 200), Part(bidders, 120), Part(presets, 100), Part(partner, 650)
    run_parts(__doc__, *parts, Part(signals, 250), Part(sampler, 600))
