"""The expert's strength and speed, in duplicate pairs. Name the parts to run; by default, all of them."""

from __future__ import annotations

from statistics import fmean, quantiles

from benchmarks import peer
from benchmarks.bots import Timed, report
from benchmarks.parts import Part, run_parts
from coinche import Rules
from coinche.arena.duplicate import play_pairs
from coinche.bots import create
from coinche.bots.expert import Expert
from coinche.game.rules import PRESETS
from coinche.game.seats import Seat
from coinche.game.view import View

EXPERT, CLUB = create("expert"), create("club")


class Partnership:
    """The expert sits South or East, and the club player opposite."""

    def choose(self, view: View) -> str | None:
        return (EXPERT if view.seat in (Seat.S, Seat.E) else CLUB).choose(view)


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


if __name__ == "__main__":
    run_parts(__doc__, Part(search, 690), Part(play, 200), Part(bidders, 120), Part(presets, 100), Part(partner, 250))
