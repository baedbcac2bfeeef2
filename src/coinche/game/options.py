"""What an option is: its type, the values it allows, its group, its games and its help."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import ClassVar, TypeVar

from coinche.game.refusals import Refusal, excerpt

Value = bool | int | str
V = TypeVar("V", bool, int, str)

GAMES = ("coinche", "belote")


class BadRules(Refusal):
    """An option or preset that does not exist, or a value that an option does not allow."""

    MESSAGES: ClassVar[Mapping[str, str]] = {
        "unknown_option": "There is no option “{text}”. The options are: {allowed}",
        "misspelt_option": "There is no option “{text}”. Did you mean {nearest}?",
        "unknown_preset": "There is no preset “{text}”. The presets are: {allowed}",
        "misspelt_preset": "There is no preset “{text}”. Did you mean {nearest}? The presets are: {allowed}",
        "bad_choice": "{option} cannot be {text}: it allows {allowed}",
        "bad_number": "{option} cannot be {text}: it allows a whole number from {low} to {high}",
        "bad_multiple": "{option} cannot be {text}: it allows a multiple of {step} from {low} to {high}",
    }

    @classmethod
    def unknown(cls, kind: str, name: object, names: Iterable[str]) -> BadRules:
        text, names = excerpt(name), list(names)
        if nearest := get_close_matches(text.lower(), names, n=1, cutoff=0.5):
            return cls(f"misspelt_{kind}", text=text, nearest=nearest[0], allowed=", ".join(names))
        return cls(f"unknown_{kind}", text=text, allowed=", ".join(names))


@dataclass(frozen=True, slots=True)
class Option:
    default: Value
    allows: tuple[Value, ...] | range
    group: str
    label: str
    help: str
    games: tuple[str, ...]
    """The games that use it. The other accepts it and ignores it."""

    def check(self, name: str, value: object) -> None:
        # The type is checked as well because 1 == True and 180.0 == 180.
        if type(value) is type(self.default) and value in self.allows:
            return
        text = spell(value)
        if not isinstance(self.allows, range):
            raise BadRules("bad_choice", option=name, text=text, allowed=", ".join(map(spell, self.allows)))
        low, high, step = self.allows[0], self.allows[-1], self.allows.step
        if step == 1:
            raise BadRules("bad_number", option=name, text=text, low=low, high=high)
        raise BadRules("bad_multiple", option=name, text=text, low=low, high=high, step=step)


def spell(value: object) -> str:
    """A value as a rules file writes it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{excerpt(value)}"' if isinstance(value, str) else excerpt(value)


def choice(group: str, label: str, values: tuple[V, ...], help: str, only: str | None = None) -> V:
    """A field of `Rules` whose default is the first of its values. `only` names the one game that uses it."""
    return _field(values[0], values, group, label, help, only)


def switch(group: str, label: str, default: bool, help: str, only: str | None = None) -> bool:
    return choice(group, label, (default, not default), help, only)


def number(group: str, label: str, default: int, allows: range, help: str, only: str | None = None) -> int:
    return _field(default, allows, group, label, help, only)


def _field(default: V, allows: tuple[V, ...] | range, group: str, label: str, help: str, only: str | None) -> V:
    option = Option(default, allows, group, label, help, (only,) if only else GAMES)
    return field(default=default, metadata={"option": option})
