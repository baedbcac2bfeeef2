"""What the pages need before they show anything."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from typing_extensions import TypedDict

from coinche.access.codes import DEVICE_CODE_LENGTH, PARTNER_CODE_LENGTH
from coinche.bots import DEFAULT_LEVEL, LEVELS
from coinche.bots.levels import IN_A_BROWSER
from coinche.bots.reasons import REASONS
from coinche.coach.explanations import EXPLANATIONS
from coinche.game.options import Case, Option, Value
from coinche.game.refusals import Refusal
from coinche.game.rules import OPTIONS, PRESETS, Rules
from coinche.lessons.conventions import Conventions, conventions
from coinche.protocol import sizes
from coinche.tables.commands.playing import PHRASES


class Range(TypedDict):
    min: int
    max: int
    step: int


class AlikeShape(TypedDict):
    values: tuple[Value, ...]
    case: dict[str, list[Value]]


class OptionShape(TypedDict):
    name: str
    group: str
    label: str
    help: str
    allows: tuple[Value, ...] | Range
    when: list[dict[str, list[Value]]]
    """The cases in which it has an effect. Each lists the values that some other options must have."""
    alike: AlikeShape | None


class English(TypedDict):
    """The sentence for each code. The pages hold only the translations."""

    refusals: Mapping[str, str]
    reasons: Mapping[str, str]
    explanations: Mapping[str, str]


class Setup(TypedDict):
    options: list[OptionShape]
    presets: dict[str, dict[str, Value]]
    levels: tuple[str, ...]
    default_level: str
    local_levels: tuple[str, ...]
    phrases: tuple[str, ...]
    conventions: Conventions
    network_url: str | None
    name_characters: int
    device_code_length: int
    partner_code_length: int
    chat_characters: int
    body_bytes: int
    record_bytes: int
    now: float
    english: English


@cache
def usual_setup() -> Setup:
    """That of a server with the default limits, at time 0. It is shared, so it must not be changed."""
    return {
        "options": [_describe(name, option) for name, option in OPTIONS.items()],
        "presets": {name: Rules.preset(name).options() for name in PRESETS},
        "levels": LEVELS,
        "default_level": DEFAULT_LEVEL,
        "local_levels": IN_A_BROWSER,
        "phrases": PHRASES,
        "conventions": conventions(),
        "network_url": None,
        "name_characters": sizes.NAME_CHARACTERS,
        "device_code_length": DEVICE_CODE_LENGTH,
        "partner_code_length": PARTNER_CODE_LENGTH,
        "chat_characters": sizes.CHAT_CHARACTERS,
        "body_bytes": sizes.BODY_BYTES,
        "record_bytes": sizes.RECORD_BYTES,
        "now": 0,
        "english": {"refusals": refusal_messages(), "reasons": REASONS, "explanations": EXPLANATIONS},
    }


def refusal_messages(kind: type[Refusal] = Refusal) -> dict[str, str]:
    """The English sentence for every code of this kind of refusal, and of all the kinds derived from it."""
    messages = dict(vars(kind).get("MESSAGES", {}))
    for derived in kind.__subclasses__():
        messages |= refusal_messages(derived)
    return messages


def _describe(name: str, option: Option) -> OptionShape:
    allows = option.allows
    values: tuple[Value, ...] | Range = (
        {"min": allows[0], "max": allows[-1], "step": allows.step} if isinstance(allows, range) else allows
    )
    return {
        "name": name,
        "group": option.group,
        "label": option.label,
        "help": option.help,
        "allows": values,
        "when": [_listed({"game": option.games, **case}) for case in option.when or [{}]],
        "alike": {"values": option.alike.values, "case": _listed(option.alike.case)} if option.alike else None,
    }


def _listed(case: Case) -> dict[str, list[Value]]:
    return {name: list(values) for name, values in case.items()}
