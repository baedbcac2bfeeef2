"""Gradient descent for the network in `bots/expert/instinct.py`."""

from __future__ import annotations

from collections.abc import Sequence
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


def new_weights(random: np.random.Generator) -> list[Singles]:
    """Three arrays a layer, as `instinct` stores them. The last layer has no use for shared signals."""
    sizes = [(8 * sight.SUIT_BYTES, 8 * sight.DEAL_BYTES, _WIDTH), *[(_WIDTH, 2 * _WIDTH, _WIDTH)] * (_DEPTH - 1)]
    weights = []
    for own, shared, width in (*sizes, (_WIDTH, 0, 8 * sight.HEADS)):
        weights += [random.normal(0, own**-0.5, (own, width)), random.normal(0, 0.03, (shared, width)), np.zeros(width)]
    return [array.astype(np.float32) for array in weights]


def train(weights: list[Singles], lessons: Lessons, epochs: int, random: np.random.Generator) -> None:
    """Adam, at a rate that rises briefly and then falls to nothing."""
    means, squares = ([np.zeros_like(array) for array in weights] for _ in range(2))
    batches = len(lessons.legal) // _BATCH
    for epoch in range(epochs):
        order, lost = random.permutation(len(lessons.legal)), 0.0
        for batch in range(batches):
            step = epoch * batches + batch
            rate = _RATE * min(1, (step + 1) / 300) * (1 - step / (epochs * batches))
            picked = order[batch * _BATCH : (batch + 1) * _BATCH]
            slopes, loss = _slopes(weights, lessons.only(picked))
            lost += loss / batches
            for array, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                array -= rate * (mean / (np.sqrt(square) + 1e-7) + _DECAY * array)
        print(f"epoch {epoch + 1}: the best card loses {lost:.3f} trick points", flush=True)


def _slopes(weights: list[Singles], batch: Lessons) -> tuple[list[Singles], float]:
    *layers, (last, unused, bias) = zip(*[iter(weights)] * 3, strict=True)
    signals, shared = instinct.as_bits(batch.by_suit.transpose(1, 0, 2)), instinct.as_bits(batch.whole)
    seen = []
    for own, others, constant in layers:
        seen.append((signals, shared))
        signals = np.maximum(signals @ own + (shared @ others + constant), 0)
        shared = instinct.context(signals)
    logits = (signals @ last + bias).reshape(4, -1, sight.HEADS, 8).transpose(2, 1, 0, 3).reshape(2, -1, 32)
    errors, loss = _errors(logits, batch)
    errors = errors.reshape(sight.HEADS, -1, 4, 8).transpose(2, 1, 0, 3).reshape(4, -1, len(bias))
    slopes = [_outer(signals, errors), unused, errors.sum(axis=(0, 1))]
    errors = errors @ last.T
    for (own, others, _), (before, shared) in zip(reversed(layers), reversed(seen), strict=True):
        errors *= signals > 0
        summed = errors.sum(axis=0)
        slopes = [_outer(before, errors), shared.T @ summed, summed.sum(axis=0), *slopes]
        if own is not weights[0]:
            of_trumps, of_all = np.split(summed @ others.T, 2, axis=1)
            signals, errors = before, errors @ own.T + of_all
            errors[0] += of_trumps
    return slopes, loss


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
