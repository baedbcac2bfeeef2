"""What an option is: its type, the values it allows, its group, its help, and when it has an effect."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import ClassVar, Literal, NamedTuple, TypedDict, TypeVar, Unpack, get_args

from coinche.game.refusals import Refusal, excerpt

Value = bool | int | str
V = TypeVar("V", bool, int, str)

Game = Literal["coinche", "belote"]
GAMES: tuple[str, ...] = get_args(Game)

Case = Mapping[str, Sequence[Value]]
"""The rules in which each of these options has one of the values listed for it."""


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


def case(**wanted: Value | Sequence[Value]) -> Case:
    return {name: (values,) if isinstance(values, Value) else values for name, values in wanted.items()}


def _holds(case: Case, options: Mapping[str, Value]) -> bool:
    return all(options[name] in values for name, values in case.items())


class Alike(NamedTuple):
    """Values of one option that come to the same thing in some case. The first stands for them all."""

    values: tuple[Value, ...]
    case: Case


@dataclass(frozen=True, slots=True)
class Option:
    default: Value
    allows: tuple[Value, ...] | range
    group: str
    label: str
    help: str
    games: tuple[str, ...]
    """The games that use it. The other accepts it and ignores it."""
    when: tuple[Case, ...] = ()
    """If any are given, it has an effect in these cases only."""
    alike: Alike | None = None

    def has_effect(self, options: Mapping[str, Value]) -> bool:
        """Whether its value can change a deal's cards, actions or marks, or a match's end, given the other options."""
        return options["game"] in self.games and (not self.when or any(_holds(case, options) for case in self.when))

    def same_values(self, value: Value, options: Mapping[str, Value]) -> Sequence[Value]:
        """The values that give the same game as this one, given the other options."""
        if not self.has_effect(options):
            return self.allows
        if self.alike and value in self.alike.values and _holds(self.alike.case, options):
            return self.alike.values
        return (value,)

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


class _Scope(TypedDict, total=False):
    only: str
    """The one game that uses the option."""
    when: Sequence[Case]
    alike: Alike


def choice(group: str, label: str, values: tuple[V, ...], help: str, **scope: Unpack[_Scope]) -> V:
    """A field of `Rules` whose default is the first of its values."""
    return _field(values[0], values, group, label, help, scope)


def switch(group: str, label: str, default: bool, help: str, **scope: Unpack[_Scope]) -> bool:
    return choice(group, label, (default, not default), help, **scope)


def number(group: str, label: str, default: int, allows: range, help: str, **scope: Unpack[_Scope]) -> int:
    return _field(default, allows, group, label, help, scope)


def _field(default: V, allows: tuple[V, ...] | range, group: str, label: str, help: str, scope: _Scope) -> V:
    games = (scope["only"],) if "only" in scope else GAMES
    option = Option(default, allows, group, label, help, games, tuple(scope.get("when", ())), scope.get("alike"))
    return field(default=default, metadata={"option": option})
