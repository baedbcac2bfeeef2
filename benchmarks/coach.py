"""Whether the coach's verdicts and chances mean something. Name the parts to run; by default, all of them."""

from __future__ import annotations

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from itertools import count, islice
from math import sqrt
from operator import call
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks.parts import Part, run_parts
from coinche import Deal, Rules
from coinche.arena.duplicate import Player, play_out
from coinche.bots import DEFAULT_LEVEL, create
from coinche.bots.expert.cards import card_of
from coinche.coach import review
from coinche.coach.accounts import lost_by_silence
from coinche.coach.advice import advise
from coinche.coach.call_mechanisms import call_evidence
from coinche.coach.card_mechanisms import card_evidence
from coinche.coach.stakes import stakes
from coinche.coach.take_advice import advise_take
from coinche.coach.verdicts import CALL_MISTAKE, CARD_MISTAKE, Judgement, judge
from coinche.coach.weighing import appraise, options, weigh
from coinche.game.actions import Action, Call, Move
from coinche.game.seats import SEATS
from coinche.game.view import View
from coinche.live.hub import Hub
from coinche.reviews.cache import Cache
from coinche.reviews.jobs import Coach
from coinche.store.store import Store
from coinche.tables.stored import write_deal

_BLUNDER = 40
_TIMES = 10
_FRESH, _FRESH_PLAYED = 160, 48
"""The new deals on which a reason is graded, and how many of them are played out for a card."""
_CHANCE_ALONE = {
    *("contract_chance", "capot_chance", "overbid", "rash_coinche", "missed_coinche", "missed_surcoinche"),
    *("missed_take", "rash_take", "losing_contract", "undoubled"),
}
"""The reasons that say no more than how likely a contract is."""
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


def _mixed_table(seed: int, presets: Sequence[str] = _COINCHE) -> Iterator[tuple[str, Deal, Move]]:
    """Each action of a deal with one player of each kind, and the deal before it."""
    deal, kinds = _deal(seed, presets), dict(zip(SEATS, Random(seed).sample([*PLAYERS], 4), strict=True))
    while seat := deal.turn:
        after = deal.act(seat, str(PLAYERS[kinds[seat]].choose(deal.view(seat))))
        yield kinds[seat], deal, after.actions[-1]
        deal = after


class _Grade(NamedTuple):
    topic: str
    kind: str
    """What accounts for over half of the cost: a `mechanism`, the `chance` of the contract alone, or `nothing`."""
    share: float
    claimed: float
    sentences: int


def _graded(view: View, action: Action, judged: Judgement) -> _Grade:
    """The reason given, held against deals that had no part in choosing it."""
    topic = "cards" if view.phase == "play" else "takes" if view.turned else "calls"
    if judged.reason is None or judged.better is None:
        return _Grade(topic, "nothing", 0, 0, 0)
    better, staked = judged.better, 0.0
    fresh = appraise(view, options(view) if topic == "cards" else [action, better], _FRESH, "grading")
    if fresh.layouts is None:
        share = call_evidence(fresh.appraisal, view.seat.team, action, better).share(judged.grounds)
    else:
        losses, said = fresh.losses(action, better), {each.code for each in (judged.reason, judged.stakes) if each}
        found = stakes(view, fresh.layouts, losses, action, better, _FRESH)
        staked = max((each.share for each in found if each.reason.code in said), default=0)
        if judged.grounds:
            evidence = card_evidence(view, fresh.layouts, losses, card_of(action), card_of(better), _FRESH_PLAYED)
            share = evidence.share(judged.grounds)
        elif better is Call.DECLARE:
            share = lost_by_silence(fresh, action)
        else:
            # A rebelote is all that differs between its two cards, and a générale has only its chance.
            share = 1 if card_of(action) is card_of(better) else staked
    concrete = share > 0.5 and judged.reason.code not in _CHANCE_ALONE
    kind = "mechanism" if concrete else "chance" if max(share, staked) > 0.5 else "nothing"
    return _Grade(topic, kind, share, judged.explained or 0, 1 + bool(judged.also))


def _report(grades: Sequence[_Grade]) -> None:
    print("on fresh deals, over half of a mistake's cost is accounted for by:")
    for topic in (*sorted({each.topic for each in grades}), "all"):
        some = [each for each in grades if topic in (each.topic, "all")]
        shares = {kind: fmean(each.kind == kind for each in some) for kind in ("mechanism", "chance", "nothing")}
        two = fmean(each.kind == "mechanism" and each.sentences == 2 for each in some)
        print(
            f"  {topic}, {len(some)}: a mechanism {shares['mechanism']:.1%} (told with a second in {two:.1%}),"
            f" only the contract's chance {shares['chance']:.1%}, neither {shares['nothing']:.1%};"
            f" the mean share is {fmean(each.share for each in some):.0%},"
            f" where the coach said {fmean(each.claimed for each in some):.0%}"
        )


def _verdicts(seeds: range, presets: Sequence[str]) -> None:
    lost: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(seeds))
    choices, mistakes, remarks, grades = Counter[str](), Counter[str](), Counter[str](), []
    repeated: dict[str, list[bool]] = defaultdict(list)
    for number, seed in enumerate(seeds):
        for kind, deal, move in _mixed_table(seed, presets):
            if not (judged := judge(deal, move)):
                continue
            choices[kind] += 1
            remarks[kind] += judged.remark is not None
            lost[kind][number] += judged.cost if judged.better else 0
            if judged.verdict == "mistake":
                mistakes[kind] += 1
                grades.append(_graded(deal.view(move.seat), move.action, judged))
                again = judge(deal, move, seed=1)
                for topic in (grades[-1].topic, "all"):
                    repeated[topic].append(again is not None and again.verdict == "mistake")
    for kind in PLAYERS:
        error, share = stdev(lost[kind]) / sqrt(len(seeds)), mistakes[kind] / choices[kind]
        print(
            f"{kind}: loses {fmean(lost[kind]):.1f} ± {error:.1f} a deal;"
            f" {share:.1%} mistakes and {remarks[kind] / choices[kind]:.1%} remarks in {choices[kind]}"
        )
    shares = ", ".join(f"{topic} {fmean(each):.1%} of {len(each)}" for topic, each in sorted(repeated.items()))
    print(f"mistakes that are so with another seed: {shares}")
    _report(grades)


def verdicts(seeds: range) -> None:
    _verdicts(seeds, _COINCHE)


def belote(seeds: range) -> None:
    _verdicts(seeds, _BELOTE)


def _planted(first_seed: int) -> Iterator[bool]:
    """Whether the coach calls each blunder a mistake. The blunders are random actions that prove very costly."""
    for seed in count(first_seed):
        draw, deal = Random(seed), _deal(seed)
        while seat := deal.turn:
            view = deal.view(seat)
            if len(view.legal) > 1 and draw.random() < (0.5 if deal.play else 0.1):
                action = draw.choice(view.legal[:9])
                rivals = options(view, [action])
                glance = appraise(view, rivals, 16, "glance").appraisal
                if glance.gain(glance.best(), action)[0] >= _BLUNDER / 2:
                    spent = len(weigh(view, action, CARD_MISTAKE if deal.play else CALL_MISTAKE, 0).appraisal.weights)
                    truth = appraise(view, [*dict.fromkeys([action, glance.best()])], _TIMES * spent, "truth").appraisal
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


class _Waits(NamedTuple):
    """The seconds for which a reader waits. Their worst moment shows once their own seat is judged."""

    first_verdict: float
    own_seat: float
    whole_deal: float

    def __str__(self) -> str:
        return ", ".join(f"{name.replace('_', ' ')} {seconds:.2f} s" for name, seconds in self._asdict().items())


def speed(seeds: range) -> None:
    seconds, worked = [], []
    with ThreadPoolExecutor(2) as pool:
        for seed in seeds:
            deal = _finished(seed)
            start, busy = perf_counter(), process_time()
            review.assemble(deal, pool.map(call, review.tasks(deal)))
            seconds.append(perf_counter() - start)
            worked.append(process_time() - busy)
    print(f"a review in 2 threads takes {_spread(seconds)}; its processor time is {_spread(worked)}")
    deals = [*map(_finished, seeds)]
    [cold] = asyncio.run(_served(deals[:1], after_a_match=False))
    opening, *warm = asyncio.run(_served([*deals, _finished(seeds.stop)], after_a_match=True))
    print(f"if a review is the first page that a server is asked for: {cold}")
    print(f"in a server's first review after a match: {opening}")
    for name, waits in zip(_Waits._fields, zip(*warm, strict=True), strict=True):
        print(f"in the server's warm pool, {name.replace('_', ' ')}: {_spread(waits)}")


def _finished(seed: int) -> Deal:
    *_, (_, deal, move) = _mixed_table(seed)
    return deal.act(*move)


async def _served(deals: Sequence[Deal], after_a_match: bool) -> list[_Waits]:
    with TemporaryDirectory() as folder:
        hub = Hub(Store(f"sqlite:///{folder}/coach.db"), 60, 60)
        async with hub.running(), aclosing(Coach(hub.thinkers, Cache(hub.store, 100), 1)) as coach:
            # Opening any page does this, and a deal outlasts the loading.
            hub.thinkers.expect([DEFAULT_LEVEL])
            while after_a_match and not hub.thinkers.table_pool.ready:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            return [await _waits(coach, deal) for deal in deals]


async def _waits(coach: Coach, deal: Deal) -> _Waits:
    written, start, first, own = write_deal(deal), perf_counter(), None, None
    places = [place for place in review.judged_places(deal) if deal.actions[place].seat is SEATS[0]]
    while (progress := await coach.review(written, lambda: None, first=SEATS[0])).state != "done":
        if first is None and any(step and step["judgement"] for step in progress.steps):
            first = perf_counter() - start
        if own is None and progress.steps and all(progress.steps[place] for place in places):
            own = perf_counter() - start
        await asyncio.sleep(0.02)
    whole = perf_counter() - start
    return _Waits(first or whole, own or whole, whole)


def _spread(seconds: Sequence[float]) -> str:
    return f"{fmean(seconds):.2f} s on average and {max(seconds):.2f} s at most"


if __name__ == "__main__":
    parts = Part(verdicts, 200), Part(belote, 60), Part(blunders, 200), Part(chances, 200), Part(takes, 300)
    run_parts(__doc__, *parts, Part(speed, 18))
