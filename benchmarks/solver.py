"""The solver: its values and speed against colver's at the opening lead, its time by strain, and two threads to one."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean, median
from time import perf_counter, process_time
from typing import TypeVar

import colver
import numpy as np

from benchmarks import peer
from coinche import Deal, Rules
from coinche.game.cards import PACK, SUITS, Card
from coinche.game.seats import SEATS, Team
from coinche.solver import solve
from coinche.solver.batch import contract_values

ROUNDS = 5
FIRST_SEED = 1_000_000
"""No deal with this seed or a higher one was used for tuning."""
T = TypeVar("T")


def opening(rules: Rules, number: int, strain: str | None = None) -> Deal:
    """A deal at its opening lead. The dealer, the taker and, unless given, the trump suit are drawn at random."""
    draw = Random(number)
    deal = Deal.new(rules, dealer=draw.choice(SEATS), seed=FIRST_SEED + number)
    taker, bid = draw.choice(SEATS), f"80{strain or draw.choice(SUITS)}"
    while (seat := deal.turn) and not deal.play:
        deal = deal.act(seat, bid if seat is taker and not deal.contract else "pass")
    return deal


def timed(function: Callable[[Deal], T], deal: Deal) -> tuple[T, float]:
    """The function's result, with the milliseconds of processor time that it took."""
    start = process_time()
    return function(deal), 1000 * (process_time() - start)


def colvers(deal: Deal) -> tuple[dict[Card, int], float]:
    """What `solve` should give, with the milliseconds that `solve_scores` alone took."""
    assert deal.contract
    # colver counts North-South's points, so the table is turned to put the takers there.
    turn = int(deal.contract.takers is Team.EW)
    hands = peer.numbered(deal.hands)
    env = colver.Env.deal_with_hands((peer.SEATS.index(deal.dealer) - turn) % 4, hands[turn:] + hands[:turn])
    env.set_contract("SHDC".index(deal.contract.bid.strain), 80, 0, 0)
    env.set_phase_playing()
    scores, time = timed(lambda _: env.solve_scores()["scores"], deal)
    return {peer.CARDS[card]: points for card, points in scores}, time


def against_colver(count: int) -> None:
    # The two take turns on each deal, so that a change in the machine's load falls on both.
    times = []
    for number in range(count):
        deal = opening(peer.RULES, number)
        (ours, mine), (theirs, time) = timed(solve, deal), colvers(deal)
        if ours != theirs:
            raise SystemExit(f"Deal {number}: we give {ours}, and colver {theirs}")
        times.append((mine, time))
    print(f"equal values for every card of {count:,} deals")
    for name, each in zip(("coinche", "colver"), zip(*times, strict=True), strict=True):
        print(f"{name}: {fmean(each):.2f} ms a deal (median {median(each):.2f}, worst {max(each):.0f})")
    ratios = [ratio(times[start * count // ROUNDS : (start + 1) * count // ROUNDS]) for start in range(ROUNDS)]
    print(f"ratio: {ratio(times):.1f} (from {min(ratios):.1f} to {max(ratios):.1f} in {ROUNDS} parts)")


def ratio(times: list[tuple[float, float]]) -> float:
    return sum(theirs for _, theirs in times) / sum(ours for ours, _ in times)


def position_value(deal: Deal) -> object:
    assert deal.contract and deal.turn
    hands = np.array([[sum(1 << PACK.index(card) for card in deal.hands[seat]) for seat in SEATS]], np.int64)
    return contract_values(deal.rules, deal.contract, deal.turn, hands)


def by_strain(count: int) -> None:
    rules = Rules.preset("tournament", no_trumps=True, all_trumps=True)
    for strain in (None, "NT", "AT"):
        # Each measure has deals of its own, since a deal solved before is partly remembered.
        for part, (name, function) in enumerate({"every card": solve, "the position alone": position_value}.items(), 1):
            times = [timed(function, opening(rules, part * 100_000 + n, strain))[1] for n in range(count)]
            print(f"{strain or 'a suit'}, {name}: {fmean(times):.2f} ms a deal (worst {max(times):.0f})")


def rate(deals: list[Deal], threads: int) -> float:
    """Deals for each second by the clock, so the machine must be otherwise idle."""
    start = perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(solve, deals))
    return len(deals) / (perf_counter() - start)


def two_threads(count: int) -> None:
    deals = [opening(peer.RULES, number) for number in range(count)]
    ratios = [rate(deals, 2) / rate(deals, 1) for _ in range(ROUNDS)]
    print(f"two threads to one: {median(ratios):.2f} (from {min(ratios):.2f} to {max(ratios):.2f} in {ROUNDS} rounds)")


def main() -> None:
    parts = {"colver": (against_colver, 2000), "strains": (by_strain, 500), "threads": (two_threads, 500)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--deals", type=int, help="by default 2,000 against colver, and 500 for the rest")
    args = parser.parse_args()
    if args.deals is not None and not ROUNDS <= args.deals <= 100_000:
        parser.error(f"--deals must be from {ROUNDS} to 100,000")
    solve(opening(peer.RULES, -1))  # This compiles or loads the search, which must not be timed.
    for name, (part, count) in parts.items():
        if args.only in (None, name):
            part(args.deals or count)


if __name__ == "__main__":
    main()
