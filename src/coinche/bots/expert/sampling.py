"""The deals that the expert thinks about: drawn from what its seat can prove, weighed by what it has heard."""

from __future__ import annotations

import hashlib
import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from coinche.bots.expert import read_announcements, read_calls, read_cards, read_takes
from coinche.bots.expert.card_sets import Floats, Ints, product
from coinche.bots.expert.layouts import draw_late_cards, draw_layouts, played_by
from coinche.game.seats import SEATS, Seat
from coinche.game.view import View

# Drawing and weighing a layout costs a few hundred times less than solving it.
_FIRST_DRAWN = 600
_DRAWN_PER_SAMPLE = 12
_POOL = 3
"""The layouts drawn should tell as much as this many equally likely ones for each that is picked."""
_MOST_REDRAWN = 8


class Sample(NamedTuple):
    held: Ints
    """[layout, seat]: the cards still held."""
    dealt: Ints
    """[layout, seat]: all eight cards, played or not. During Belote's take, they are as if the viewer took."""
    weights: Floats
    """[layout]: weights that add up to the effective sample size, the number of independent layouts they are worth."""
    last: Ints | None = None
    """[layout, seat]: during Belote's take, each seat's last card of `dealt`. The viewer's is the turned one."""

    def part(self, number: int, parts: int) -> Sample:
        """One of some interleaved parts, each a fair sample."""
        last = None if self.last is None else self.last[number::parts]
        return Sample(self.held[number::parts], self.dealt[number::parts], self.weights[number::parts], last)

    def taken_by(self, viewer: Seat, taker: Seat) -> Ints:
        """`dealt`, if this seat ends up the taker. In Belote it swaps one late card for the viewer's turned one."""
        if self.last is None or taker is viewer:
            return self.dealt
        dealt, both = self.dealt.copy(), [SEATS.index(viewer), SEATS.index(taker)]
        dealt[:, both] ^= self.last[:, both].sum(axis=1, keepdims=True)
        return dealt


class Habits(NamedTuple):
    """How players are taken to behave. `benchmarks/fit_habits.py` writes them."""

    partner: dict[str, read_calls.Model]
    """The models of a partner's calls, which keep the custom."""
    opponent: dict[str, read_calls.Model]
    """The models of an opponent's calls, which may follow any system."""
    cards: dict[str, float]


@cache
def habits() -> Habits:
    stored = json.loads(files(__package__).joinpath("habits.json").read_text())
    partner, opponent = (
        {situation: read_calls.Model(np.array(rows)) for situation, rows in stored[who].items()}
        for who in ("partner", "opponent")
    )
    return Habits(partner, opponent, stored["cards"])


def random_for(view: View, seed: int | str) -> np.random.Generator:
    """A generator that depends on the seed and the view alone, and so differs at each decision."""
    key = f"{seed} {view.seat} {view.hand} {view.actions}".encode()
    return np.random.default_rng(int.from_bytes(hashlib.sha256(key).digest()))


def sample(view: View, count: int, random: np.random.Generator) -> Sample:
    """At most `count` distinct layouts, picked by their likelihood from many more."""
    drawn = _FIRST_DRAWN + _DRAWN_PER_SAMPLE * count
    held, weights = _weighed(view, draw_layouts(view, drawn, random))
    # After an auction that reveals much, few of the layouts drawn are likely ones, so more are drawn.
    if (wanted := _POOL * count / weights.sum()) > 1.5:
        held, weights = _weighed(view, draw_layouts(view, int(drawn * min(wanted, _MOST_REDRAWN)), random))
    if len(held) > count:
        # Evenly spaced picks along the sorted layouts vary less than independent ones.
        pool = weights.sum()
        picks = np.searchsorted(np.cumsum(weights), (np.arange(count) + random.random()) * pool / count)
        picked, times = np.unique(np.minimum(picks, len(held) - 1), return_counts=True)
        held, weights = held[picked], times * pool / (pool + count)
    if view.turned and view.phase == "auction":
        late = draw_late_cards(view, held, random)
        return Sample(held, held + late.sum(axis=2), weights, late[:, :, -1])
    return Sample(held, held | played_by(view), weights)


def _weighed(view: View, held: Ints) -> tuple[Ints, Floats]:
    """The distinct layouts, with weights that add up to their effective sample size."""
    # Two hidden hands fix the third, so they identify a layout. Late in the play few differ, and each is solved once.
    first, second = (held[:, SEATS.index(seat)] for seat in view.seat.round[1:3])
    _, places, repeats = np.unique(first << 32 | second, return_index=True, return_counts=True)
    chances = likelihood(view, held[places] | played_by(view))
    chances /= chances.max()
    weights = repeats * chances
    return held[places], weights * weights.sum() / product(weights, chances)


def likelihood(view: View, dealt: Ints) -> Floats:
    """The chance that the other three would have acted as they did, for each layout, up to a constant."""
    model = habits()
    calls = [] if view.turned else list(read_calls.clues(view.calls, view.rules))
    cards = list(read_cards.choices(view, skip=view.seat)) if view.phase == "play" else []
    total = read_announcements.likelihood(view, dealt) if view.rules.announcements else np.ones(len(dealt))
    for seat in view.seat.round[1:]:
        hands = dealt[:, SEATS.index(seat)]
        if view.turned:
            total *= read_takes.likelihood(view, seat, hands)
        if said := [clues for caller, clues in calls if caller is seat]:
            total *= read_calls.likelihood(said, hands, model.partner if seat is view.seat.partner else model.opponent)
        if made := [choice for choice in cards if choice.seat is seat]:
            total *= read_cards.likelihood(made, hands, model.cards)
    return total
