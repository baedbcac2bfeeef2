"""The deals that the expert thinks about: drawn from what its seat can prove, weighed by what it has heard."""

from __future__ import annotations

import hashlib
import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coinche.bots.expert import read_announcements, read_calls, read_cards, read_takes
from coinche.bots.expert.card_sets import Floats, Ints, product
from coinche.bots.expert.instinct import cards_in
from coinche.bots.expert.layouts import all_dealt, draw_late_cards, draw_layouts, draw_leaning, played_by
from coinche.game.seats import SEATS, Seat
from coinche.game.view import View

# Drawing and weighing a layout costs a few hundred times less than solving it.
_FIRST_DRAWN = 1200
_TYPICAL = 400
_DRAWN_PER_WANTED = 4
_ENOUGH = 0.7
_DOUBT = 10
"""The even layouts that are counted beside the likely ones, so that a few of those cannot rule a card out."""
_POOL = 3
"""The layouts drawn should tell as much as this many equally likely ones for each that is picked."""
_MOST_REDRAWN = 8
# Reading the cards played in a layout costs about as much as solving it in the fourth trick.
_FIRST_READ = 100
_READ_PER_SAMPLE = 3
# If the layouts read tell less than this share of those wanted, so many times as many are read.
_TOO_FEW, _REREAD = 0.25, 4


class Sample(NamedTuple):
    held: Ints
    """[layout, seat]: the cards still held."""
    dealt: Ints
    """[layout, seat]: all eight cards, played or not. During Belote's take, they are as if the viewer took."""
    weights: Floats
    """[layout]: weights that add up to the effective sample size, the number of independent layouts they are worth."""
    last: Ints | None = None
    """[layout, seat]: during Belote's take, each seat's last card of `dealt`. The viewer's is the turned one."""

    def eighths(self, first: int, last: int) -> Sample:
        """Some of eight interleaved parts, each of which is a fair sample."""
        places = np.arange(len(self.held)) % 8
        rows = (first <= places) & (places < last)
        return Sample(
            self.held[rows], self.dealt[rows], self.weights[rows], None if self.last is None else self.last[rows]
        )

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
    free: dict[str, read_calls.Model]
    """The models of a raise that promises no card."""


@cache
def habits() -> Habits:
    stored = json.loads(files(__package__).joinpath("habits.json").read_text())
    models = ({name: read_calls.Model(np.array(rows)) for name, rows in stored[who].items()} for who in Habits._fields)
    return Habits(*models)


def random_for(view: View, seed: int | str) -> np.random.Generator:
    """A generator that depends on the seed and the view alone, and so differs at each decision."""
    key = f"{seed} {view.seat} {view.hand} {view.actions}".encode()
    return np.random.default_rng(int.from_bytes(hashlib.sha256(key).digest()))


def sample(view: View, count: int, random: np.random.Generator) -> Sample:
    """At most `count` distinct layouts, picked by their likelihood from many more."""
    played = played_by(view)
    if np.delete(played, SEATS.index(view.seat)).any():
        shortlist = _FIRST_READ + _READ_PER_SAMPLE * count
        held, weights = _fitting_the_cards(view, shortlist, random)
        if weights.sum() < _TOO_FEW * count:
            held, weights = _fitting_the_cards(view, _REREAD * shortlist, random)
    else:
        held, weights = _fitting_the_calls(view, _POOL * count, random)
    held, weights = _picked(held, weights, count, random)
    if view.turned and view.phase == "auction":
        late = draw_late_cards(view, held, random)
        return Sample(held, held + late.sum(axis=2), weights, late[:, :, -1])
    return Sample(held, held | played, weights)


def _fitting_the_cards(view: View, shortlist: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    """The calls are quick to read, so they pick the layouts in which the cards are then read."""
    held, weights = _picked(*_fitting_the_calls(view, shortlist, random), shortlist, random)
    return held, _reweighed(weights, read_cards.likelihood(view, held | played_by(view)))


def _fitting_the_calls(view: View, wanted: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Layouts weighed by all that was said, worth about `wanted` equally likely ones."""
    drawn = draw_layouts(view, max(_FIRST_DRAWN, wanted), random)
    typical = drawn[:_TYPICAL]
    held, weights = _by_calls(view, drawn, typical)
    if weights.sum() >= _ENOUGH * wanted:
        return held, weights
    if not all_dealt(view):
        more = int(len(drawn) * min(wanted / weights.sum(), _MOST_REDRAWN))
        return _by_calls(view, draw_layouts(view, more, random), typical)
    # After an auction that reveals much, few layouts are likely. So the next draw leans the way the likely ones lie.
    evenly, likely = _places(drawn).mean(axis=0), np.einsum("l,lsc->sc", weights, _places(held))
    leanings = np.divide(likely + _DOUBT * evenly, evenly * (weights.sum() + _DOUBT), where=evenly > 0, out=0 * evenly)
    return _by_calls(view, draw_leaning(view, leanings, _DRAWN_PER_WANTED * wanted, random), typical, leanings)


def _places(held: Ints) -> NDArray[np.bool]:
    """[layout, seat, card]: whether the seat holds the card."""
    return cards_in(held.ravel().astype(np.uint32)).reshape(-1, 4, 32)


def _by_calls(view: View, held: Ints, typical: Ints, leanings: Floats | None = None) -> tuple[Ints, Floats]:
    """The distinct layouts, weighed by all that was said, and against any `leanings` that they were drawn with."""
    # Two hidden hands fix the third, so they identify a layout. Late in the play few differ, and each is solved once.
    first, second = (held[:, SEATS.index(seat)] for seat in view.seat.round[1:3])
    _, places, repeats = np.unique(first << 32 | second, return_index=True, return_counts=True)
    held, played = held[places], played_by(view)
    chances = calls_likelihood(view, held | played, typical | played)
    if leanings is not None:
        chances /= np.exp(np.einsum("lsc,sc->l", _places(held), np.log(leanings + (leanings == 0))))
    return held, _reweighed(repeats.astype(np.float64), chances)


def _reweighed(weights: Floats, chances: Floats) -> Floats:
    """The weights times the chances, scaled to add up to their effective sample size."""
    chances = chances / chances.max()
    weights = weights * chances
    scaled: Floats = weights * weights.sum() / product(weights, chances)
    return scaled


def _picked(held: Ints, weights: Floats, count: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    """At most `count` of the layouts. Evenly spaced picks along the sorted ones vary less than independent picks."""
    if len(held) <= count:
        return held, weights
    pool = weights.sum()
    picks = np.searchsorted(np.cumsum(weights), (np.arange(count) + random.random()) * pool / count)
    picked, times = np.unique(np.minimum(picks, len(held) - 1), return_counts=True)
    return held[picked], times * pool / (pool + count)


def calls_likelihood(view: View, dealt: Ints, typical: Ints) -> Floats:
    """The chance that the other three would have called and announced as they did, up to a constant."""
    model = habits()
    calls = [] if view.turned else list(read_calls.clues(view.calls, view.rules))
    total = read_announcements.likelihood(view, dealt) if view.rules.announcements else np.ones(len(dealt))
    for seat in view.seat.round[1:]:
        hands = dealt[:, SEATS.index(seat)]
        if view.turned:
            total *= read_takes.likelihood(view, seat, hands)
        if said := [clues for caller, clues in calls if caller is seat]:
            models = model.partner if seat is view.seat.partner else model.opponent
            if view.agreements.of(seat).raises == "free":
                models = models | model.free
            total *= read_calls.likelihood(said, hands, typical[:, SEATS.index(seat)], models)
    return total
