"""Fit the seasoned player's networks, in about 10 processor minutes. Name the parts to run; by default, both."""

from __future__ import annotations

from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks import fit_instinct, network, seasoned_calls, seasoned_cards
from benchmarks.parts import Part, run_parts
from benchmarks.seasoned_cards import LEARNER, Duels, Pool
from coinche.bots import seasoned, sight
from coinche.bots.expert.instinct import Bytes, Singles
from coinche.bots.seasoned import call_sight

_FOLDER = Path(seasoned.__file__).parent
_FIRST_SEED = 310_000
"""It is below those that the benchmarks play."""
_ROUNDS, _DEALS_A_ROUND = 80, 6000
_LEARNERS = 0.7
"""The share of seats that the learner plays. It must also do well beside a club player, and against one."""
_REPLAYED = 2
"""A round learns from the duels of this many rounds, so that each is seen more than once."""
_NEWEST = 0.15
"""The share of each round's weights in their running mean. That mean plays, since a single round is noisy."""
_CARDS_RATE, _CARDS_DECAY = 4e-4, 0.01
_CALLS_RATE, _CALLS_DECAY, _CALLS_WIDTH, _CALLS_EPOCHS = 4e-3, 0.5, 32, 8
_AT_ONCE = 400


def cards(seeds: range) -> None:
    pools, random = seasoned_cards.pools(seeds), np.random.default_rng(0)
    adam, mean, recent = network.Adam(first_weights(), _CARDS_DECAY), first_weights(), list[Duels]()
    for done in range(_ROUNDS):
        recent = [*recent, duels(pools, mean, random)][-_REPLAYED:]
        learn_cards(adam, Duels.joined(recent), _CARDS_RATE * (1 - done / _ROUNDS), random)
        share = max(_NEWEST, 1 / (done + 1))
        mean = [old + share * (new - old) for old, new in zip(mean, adam.weights, strict=True)]
    network.store(mean, _FOLDER / "cards.npz")


def calls(seeds: range) -> None:
    parts = zip(cycle(seasoned_calls.RULES), (seeds[at : at + _AT_ONCE] for at in range(0, len(seeds), _AT_ONCE)))
    seen, gains = zip(*(lesson for rules, some in parts for lesson in seasoned_calls.lessons(rules, some)), strict=True)
    rows = np.frombuffer(b"".join(seen), np.uint8).reshape(len(seen), -1)
    network.store(learn_calls(rows, np.array(gains, np.float32), np.random.default_rng(0)), _FOLDER / "calls.npz")


def first_weights() -> list[Singles]:
    """`instinct`, blind as yet to the score, with its two heads as one."""
    weights = network.load(fit_instinct.WEIGHTS)
    weights[1] = np.pad(weights[1], ((0, 8 * sight.RACE_BYTES), (0, 0)))
    weights[-3:] = [0.2 * array[..., :8] + 0.06 * array[..., 8:] for array in weights[-3:]]
    return weights


def duels(pools: list[Pool], weights: list[Singles], random: np.random.Generator) -> Duels:
    whole, parts = sum(len(pool.margins) for pool in pools), []
    for pool in pools:
        drawn = pool.drawn(_DEALS_A_ROUND * len(pool.margins) // whole, random)
        drawn.deals.seats[:, sight.ROLE] |= np.uint32(LEARNER) * (random.random((4, len(drawn.margins))) < _LEARNERS)
        parts.append(seasoned_cards.play(drawn, weights, random)[1])
    return Duels.joined([part for part in parts if part])


def learn_cards(adam: network.Adam, tried: Duels, rate: float, random: np.random.Generator) -> None:
    """Logistic regression on which card did better, weighed by how much. Its sign is that of the mean gain."""
    for picked in network.batches(len(tried.gains), random):
        work = network.Pass(adam.weights, tried.by_suit[picked].transpose(1, 0, 2), tried.whole[picked])
        gains, errors = tried.gains[picked], np.zeros_like(work.outputs)
        first, second = ((cards >> 3, np.arange(len(picked)), cards & 7) for cards in tried.cards[picked].T)
        belief = np.tanh((work.outputs[first] - work.outputs[second]) / 2)
        errors[first] = (np.abs(gains) * belief - gains) / len(picked)
        errors[second] = -errors[first]
        adam.step(work.slopes(errors), rate)


def call_pass(weights: list[Singles], seen: Bytes) -> network.Pass:
    by_suit, whole = np.split(seen, [4 * call_sight.SUIT_BYTES], axis=1)
    return network.Pass(weights, by_suit.reshape(len(seen), -1, 4).transpose(2, 0, 1), whole)


def learn_calls(seen: Bytes, gains: Singles, random: np.random.Generator) -> list[Singles]:
    """Least squares on what each call gained over a pass. The first suit's output is the answer."""
    weights = network.new_weights(random, call_sight.SUIT_BYTES, call_sight.DEAL_BYTES, 1, _CALLS_WIDTH)
    adam = network.Adam(weights, _CALLS_DECAY)
    for _ in range(_CALLS_EPOCHS):
        for picked in (picks := network.batches(len(gains), random)):
            work = call_pass(weights, seen[picked])
            errors = np.zeros_like(work.outputs)
            errors[0, :, 0] = (work.outputs[0, :, 0] - gains[picked] / call_sight.POINTS_PER_UNIT) / len(picked)
            adam.step(work.slopes(errors), _CALLS_RATE * (1 - adam.steps / (_CALLS_EPOCHS * len(picks))))
    return weights


if __name__ == "__main__":
    run_parts(__doc__, Part(cards, 18_000), Part(calls, 17_000), first_seed=_FIRST_SEED)
