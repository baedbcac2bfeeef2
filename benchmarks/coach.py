"""Whether the coach's verdicts and chances mean something. Name the parts to run; by default, all of them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from math import sqrt
from operator import call
from random import Random
from statistics import fmean, stdev
from time import perf_counter

from benchmarks.parts import Part, run_parts
from coinche import Deal, Rules
from coinche.arena.duplicate import Player, play_out
from coinche.bots import create
from coinche.coach import review
from coinche.coach.advice import advise
from coinche.coach.take_advice import advise_take
from coinche.coach.verdicts import CALL_MISTAKE, CARD_MISTAKE, judge
from coinche.coach.weighing import appraise, options, weigh
from coinche.game.actions import Move
from coinche.game.seats import SEATS
from coinche.game.view import View

_BLUNDER = 40
_TIMES = 10
_COINCHE = ("standard", "annonces", "sa-ta", "contree", "federation", "tournament")
_BELOTE = ("belote", "belote-annonces")
_BANDS = ((0, 0.5), (0.5, 0.7), (0.7, 0.85), (0.85, 1.01))


class Erratic:
    """A player of any legal card. In the auction it mostly passes, or no deal would have a sensible contract."""

    def choose(self, view: View) -> str:
        draw = Random(f"{view.hand} {view.actions}")
        if view.phase == "play":
            return draw.choice(view.legal)
        return "pass" if draw.random() < 0.75 else draw.choice(view.legal[:5])


PLAYERS: dict[str, Player] = {**{name: create(name) for name in ("expert", "club", "beginner")}, "random": Erratic()}


def _deal(seed: int, presets: Sequence[str] = _COINCHE) -> Deal:
    """The deal of this seed. Successive seeds go through the presets in turn."""
    return Deal.new(Rules.preset(presets[seed % len(presets)]), dealer=SEATS[seed % 4], seed=seed)


def _mixed_table(seed: int) -> Iterator[tuple[str, Deal, Move]]:
    """Each action of a deal with one player of each kind, and the deal before it."""
    deal, kinds = _deal(seed), dict(zip(SEATS, Random(seed).sample([*PLAYERS], 4), strict=True))
    while seat := deal.turn:
        after = deal.act(seat, str(PLAYERS[kinds[seat]].choose(deal.view(seat))))
        yield kinds[seat], deal, after.actions[-1]
        deal = after


def verdicts(seeds: range) -> None:
    lost: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(seeds))
    choices, mistakes, repeated, explained = Counter[str](), Counter[str](), 0, 0
    for number, seed in enumerate(seeds):
        for kind, deal, move in _mixed_table(seed):
            if not (judged := judge(deal, move)):
                continue
            choices[kind] += 1
            lost[kind][number] += judged.cost if judged.better else 0
            if judged.verdict == "mistake":
                mistakes[kind] += 1
                explained += judged.reason is not None
                repeated += bool((again := judge(deal, move, seed=1)) and again.verdict == "mistake")
    for kind in PLAYERS:
        error, share = stdev(lost[kind]) / sqrt(len(seeds)), mistakes[kind] / choices[kind]
        print(f"{kind}: loses {fmean(lost[kind]):.1f} ± {error:.1f} a deal; {share:.1%} mistakes in {choices[kind]}")
    total = mistakes.total()
    print(
        f"of {total} mistakes, {repeated / total:.1%} are so with another seed; {explained / total:.0%} have a reason"
    )


def _planted(first_seed: int) -> Iterator[bool]:
    """Whether the coach calls each blunder a mistake. The blunders are random actions that prove very costly."""
    for seed in count(first_seed):
        draw, deal = Random(seed), _deal(seed)
        while seat := deal.turn:
            view = deal.view(seat)
            if len(view.legal) > 1 and draw.random() < (0.5 if deal.play else 0.1):
                action = draw.choice(view.legal[:9])
                rivals = options(view, [action])
                glance = appraise(view, rivals, 16, "glance")
                if glance.gain(glance.best(), action)[0] >= _BLUNDER / 2:
                    spent = len(weigh(view, action, CARD_MISTAKE if deal.play else CALL_MISTAKE, 0).weights)
                    truth = appraise(view, [*dict.fromkeys([action, glance.best()])], _TIMES * spent, "truth")
                    if truth.gain(truth.best(), action)[0] >= _BLUNDER:
                        yield bool((judged := judge(deal, Move(seat, action))) and judged.verdict == "mistake")
            deal = deal.act(seat, str(PLAYERS["club"].choose(view)))


def blunders(seeds: range) -> None:
    print(f"{fmean(islice(_planted(seeds.start), len(seeds))):.1%} of {len(seeds)} blunders are called mistakes")


def _advised(first_seed: int) -> Iterator[tuple[float, bool]]:
    """A contract given about 70% to someone in the club players' auction, and whether experts then make it."""
    for seed in count(first_seed):
        draw, deal = Random(seed), _deal(seed)
        for _ in range(draw.randrange(3)):
            deal = deal.act(str(deal.turn), str(PLAYERS["club"].choose(deal.view(str(deal.turn)))))
            if deal.play:
                break
        seat = deal.turn
        if deal.play or seat is None:
            continue
        if offers := [offer for offer in advise(deal.view(seat)).offers if 0.65 <= offer.chance <= 0.75]:
            offer = draw.choice(offers)
            deal = deal.act(seat, offer.bid)
            while not deal.play:
                deal = deal.act(str(deal.turn), "pass")
            result = play_out(deal, PLAYERS["expert"], PLAYERS["expert"]).result
            yield offer.chance, bool(result and result.made)


def chances(seeds: range) -> None:
    given, made = map(fmean, zip(*islice(_advised(seeds.start), len(seeds)), strict=True))
    error = sqrt(made * (1 - made) / len(seeds))
    print(f"of {len(seeds)} contracts given {given:.1%} on average, {made:.1%} ± {error:.1%} are made")


def _take_advised(seed: int) -> tuple[float, bool]:
    """The chance given to the best take of someone among club players, and whether experts then make it."""
    deal = _deal(seed, _BELOTE)
    turns = []
    while deal.turn and not deal.play:
        turns.append(deal)
        deal = deal.act(deal.turn, str(PLAYERS["club"].choose(deal.view(deal.turn))))
    deal = Random(seed).choice(turns)
    best = advise_take(deal.view(str(deal.turn))).offers[0]
    result = play_out(deal.act(str(deal.turn), best.bid), PLAYERS["expert"], PLAYERS["expert"]).result
    return best.chance, bool(result and result.made)


def takes(seeds: range) -> None:
    advised = [*map(_take_advised, seeds)]
    for low, high in (*_BANDS, (0, 1.01)):
        if band := [each for each in advised if low <= each[0] < high]:
            given, made = map(fmean, zip(*band, strict=True))
            error = sqrt(sum(chance * (1 - chance) for chance, _ in band)) / len(band)
            print(f"of {len(band)} takes given {given:.1%} on average, {made:.1%} ± {error:.1%} are made")


def speed(seeds: range) -> None:
    seconds = []
    with ThreadPoolExecutor(2) as pool:
        for seed in seeds:
            *_, (_, deal, move) = _mixed_table(seed)
            deal, start = deal.act(*move), perf_counter()
            review.assemble(deal, pool.map(call, review.tasks(deal)))
            seconds.append(perf_counter() - start)
    print(f"a review in 2 threads takes {fmean(seconds):.1f} s on average, and {max(seconds):.1f} s at most")


if __name__ == "__main__":
    run_parts(__doc__, Part(verdicts, 200), Part(blunders, 200), Part(chances, 200), Part(takes, 300), Part(speed, 18))
