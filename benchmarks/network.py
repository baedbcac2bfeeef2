"""Gradient descent for networks of the shape of `bots/expert/instinct.py`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coinche.bots import sight
from coinche.bots.expert import instinct
from coinche.bots.expert.card_sets import Ints
from coinche.bots.expert.instinct import Bytes, Singles
from coinche.bots.expert.lockstep import Words

_WIDTH, _DEPTH, _BATCH = 64, 3, 512
_RATE, _DECAY = 4e-3, 0.03
_TEMPERATURE = 1.0
"""The trick points by which a card must be better to be e times as likely."""
_IMITATION = 2.0
"""What the club player's card counts for, beside a trick point lost."""
_ILLEGAL = np.float32(-1e4)


class Lessons(NamedTuple):
    """Positions, with what each card loses with open hands, and the club player's card or else -1."""

    by_suit: Bytes
    """[position, suit, byte]"""
    whole: Bytes
    legal: Words
    losses: Bytes
    usual: NDArray[np.int8]

    def only(self, rows: Ints) -> Lessons:
        return Lessons(self.by_suit[rows], self.whole[rows], self.legal[rows], self.losses[rows], self.usual[rows])

    @classmethod
    def joined(cls, parts: Sequence[Lessons]) -> Lessons:
        return cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def new_weights(
    random: np.random.Generator, suit_bytes: int, deal_bytes: int, outputs: int, width: int = _WIDTH
) -> list[Singles]:
    """Three arrays a layer, as `instinct` stores them. The last layer has no use for shared signals."""
    sizes = [(8 * suit_bytes, 8 * deal_bytes, width), *[(width, 2 * width, width)] * (_DEPTH - 1), (width, 0, outputs)]
    weights = []
    for own, shared, size in sizes:
        weights += [random.normal(0, own**-0.5, (own, size)), random.normal(0, 0.03, (shared, size)), np.zeros(size)]
    return [array.astype(np.float32) for array in weights]


def load(path: Path) -> list[Singles]:
    with np.load(path) as stored:
        return [stored[name].astype(np.float32) / sight.WEIGHT_UNIT for name in stored.files]


def store(weights: list[Singles], path: Path) -> None:
    np.savez_compressed(path, *[np.rint(array * sight.WEIGHT_UNIT).astype(np.int16) for array in weights])


class Adam:
    def __init__(self, weights: list[Singles], decay: float) -> None:
        self.weights, self.decay = weights, decay
        self.means, self.squares = ([np.zeros_like(array) for array in weights] for _ in range(2))
        self.steps = 0

    def step(self, slopes: list[Singles], rate: float) -> None:
        """The first steps are shortened, while the slopes' sizes are still unknown."""
        self.steps += 1
        rate *= min(1, self.steps / 300)
        for array, slope, mean, square in zip(self.weights, slopes, self.means, self.squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square) + 1e-20
            array -= rate * (mean / (np.sqrt(square) + 1e-7) + self.decay * array)


class Pass:
    """The network's work on some positions, given as [suit, position, byte] and [position, byte]."""

    def __init__(self, weights: list[Singles], by_suit: Bytes, whole: Bytes) -> None:
        *self._layers, self._last = zip(*[iter(weights)] * 3, strict=True)
        signals, shared = instinct.as_bits(by_suit), instinct.as_bits(whole)
        self._inputs: list[tuple[Singles, Singles]] = []
        for own, others, constant in self._layers:
            shared = instinct.context(signals) if self._inputs else shared
            self._inputs.append((signals, shared))
            signals = signals @ own
            signals += shared @ others + constant
            np.maximum(signals, 0, out=signals)
        self._signals = signals
        self.outputs: Singles = signals @ self._last[0] + self._last[2]
        """[suit, position, output]"""

    def slopes(self, errors: Singles) -> list[Singles]:
        """The slope of a loss for each weight, given its slope for each output."""
        signals, (last, unused, _) = self._signals, self._last
        slopes = [_outer(signals, errors), unused, errors.sum(axis=(0, 1))]
        errors = errors @ last.T
        for (own, others, _), (before, shared) in zip(reversed(self._layers), reversed(self._inputs), strict=True):
            errors *= signals > 0
            summed = errors.sum(axis=0)
            slopes = [_outer(before, errors), shared.T @ summed, summed.sum(axis=0), *slopes]
            if own is not self._layers[0][0]:
                of_trumps, of_all = np.split(summed @ others.T, 2, axis=1)
                signals, errors = before, errors @ own.T + of_all
                errors[0] += of_trumps
        return slopes


def batches(count: int, random: np.random.Generator) -> Ints:
    """[batch, place]: so many positions, shuffled. The few that fill no batch are left out."""
    return random.permutation(count)[: count - count % _BATCH].reshape(-1, _BATCH)


def train(weights: list[Singles], lessons: Lessons, epochs: int, random: np.random.Generator) -> None:
    """Fit `instinct`, at a rate that falls to nothing."""
    adam = Adam(weights, _DECAY)
    for epoch in range(epochs):
        picks, lost = batches(len(lessons.legal), random), 0.0
        for batch in map(lessons.only, picks):
            work = Pass(weights, batch.by_suit.transpose(1, 0, 2), batch.whole)
            errors, loss = _errors(work.outputs.reshape(4, -1, 2, 8).transpose(2, 1, 0, 3).reshape(2, -1, 32), batch)
            slopes = work.slopes(errors.reshape(2, -1, 4, 8).transpose(2, 1, 0, 3).reshape(work.outputs.shape))
            adam.step(slopes, _RATE * (1 - adam.steps / (epochs * len(picks))))
            lost += loss / len(picks)
        print(f"epoch {epoch + 1}: the best card loses {lost:.3f} trick points", flush=True)


def _errors(logits: Singles, batch: Lessons) -> tuple[Singles, float]:
    """The slopes of the two heads' losses: the points expected to be lost less some entropy, and cross-entropy."""
    logits = np.where(instinct.cards_in(batch.legal), logits, _ILLEGAL)
    logits -= logits.max(axis=2, keepdims=True)
    chances = np.exp(np.maximum(logits, -30))
    chances /= chances.sum(axis=2, keepdims=True)
    (strong, usual), positions = chances, np.arange(len(batch.legal))
    costs = batch.losses + _TEMPERATURE * np.maximum(logits[0], -30)
    strong *= costs - (strong * costs).sum(axis=1, keepdims=True)
    usual[positions, batch.usual] -= 1
    usual *= np.float32(_IMITATION) * (batch.usual >= 0)[:, None]
    chances /= len(positions)
    return chances, float(batch.losses[positions, logits[0].argmax(axis=1)].mean())


def _outer(signals: Singles, errors: Singles) -> Singles:
    return signals.reshape(-1, signals.shape[-1]).T @ errors.reshape(-1, errors.shape[-1])
