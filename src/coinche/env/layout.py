"""What every layout has: numbered actions, and a way to turn a seat's view into numbers."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coinche.game.actions import Action, Call
from coinche.game.options import Value, spell
from coinche.game.rules import OPTIONS, Rules
from coinche.game.view import View

Observation = dict[str, NDArray[Any]]
Places = Mapping[str, tuple[Value, ...] | int]
"""A choice has a place for each of these values. A number has one place, and is divided by the integer given."""


@dataclass(frozen=True)
class Layout:
    version: int
    actions: tuple[Action | None, ...]
    """None is a number that is kept for a later action."""
    size: int
    """The numbers that `parts` leaves over are zeros, and are kept for later."""
    options: tuple[Places, ...]
    parts: Callable[[View], Iterable[Any]]

    def check_fits(self, rules: Rules) -> None:
        """Raises `ValueError` if the layout cannot express these rules.

        An option that it lacks may stay at its default, which is always the game as it was before that option.
        """
        for name, value in rules.options().items():
            given = [places[name] for places in self.options if name in places] or [(OPTIONS[name].default,)]
            if not any(value in each if isinstance(each, tuple) else 0 <= int(value) <= each for each in given):
                raise self._no_place_for(f"{name} = {spell(value)}")

    def observe(self, view: View) -> Observation:
        """The view's numbers and its mask of actions. Off turn, a pass beside a coinche stands for saying nothing."""
        self.check_fits(view.rules)
        for action in (*view.legal, *(move.action for move in view.actions)):
            if action not in self._numbers:
                raise self._no_place_for(f"the action {action}")
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self._numbers[action] for action in view.legal]] = 1
        if view.legal and view.turn is not view.seat:
            mask[self._numbers[Call.PASS]] = 1
        numbers = np.concatenate(tuple(self.parts(view)), axis=None, dtype=np.float32)
        return {"observation": np.pad(numbers, (0, self.size - len(numbers))), "action_mask": mask}

    def meaning(self, number: Any, on_turn: bool) -> Action | None:
        """The action with this number. Off turn, a pass is saying nothing."""
        if not 0 <= operator.index(number) < len(self.actions):
            raise ValueError(f"An action is a number from 0 to {len(self.actions) - 1}, not {number}")
        if (action := self.actions[number]) is None:
            raise ValueError(f"The number {number} is spare, and stands for no action")
        return None if action is Call.PASS and not on_turn else action

    @cached_property
    def _numbers(self) -> dict[Action, int]:
        return {action: number for number, action in enumerate(self.actions) if action}

    def _no_place_for(self, what: str) -> ValueError:
        advice = ": ask for version=1" if self.version == 0 else ""
        return ValueError(f"The observation's layout has no place for {what}{advice}")


def marked(shape: tuple[int, ...], places: Iterable[int | tuple[int, ...]]) -> NDArray[np.float32]:
    marks = np.zeros(shape, np.float32)
    for place in places:
        marks[place] = 1
    return marks


def option_values(rules: Rules, options: Places) -> Iterator[Any]:
    for name, places in options.items():
        value = getattr(rules, name)
        yield [value == each for each in places] if isinstance(places, tuple) else [value / places]
