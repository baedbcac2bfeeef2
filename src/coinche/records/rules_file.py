"""House rules as a TOML file, and as the `rules` of a record or a request."""

from __future__ import annotations

import re
import textwrap
import tomllib
from collections.abc import Mapping
from itertools import groupby

from coinche.game.options import BadRules, Option, spell
from coinche.game.refusals import excerpt
from coinche.game.rules import OPTIONS, PRESETS, Rules
from coinche.records.text import BadFile, decode, fold

MAX_RULES_BYTES = 64 * 1024
MAX_LINE_CHARS = 200
"""The longest line, not counting its comment. This also bounds how deep a value can nest."""

_SETTING = re.compile(r"""(["']?)(?P<name>\w[\w -]*?)\1 ?[=:] ?(?P<value>.+)""")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}|[1-9][0-9]{0,2}([ ,.'_][0-9]{3}){1,2}")
_WIDTH = 100


def read_rules(data: bytes) -> Rules:
    """The rules in a file: an optional `preset`, then options. Every failure is a `Refusal`."""
    return rules_from(read_settings(data))


def read_settings(data: bytes) -> dict[str, object]:
    """What a rules file sets, not yet checked."""
    settings: dict[str, object] = {}
    # Each line is read by itself, so that what TOML would refuse (False, ۱۰۰۰, a word without quotes) is read too.
    for number, line in enumerate(decode(data, MAX_RULES_BYTES).split("\n"), 1):
        # No name or value holds a #, so one always begins a comment.
        if not (text := fold(line.partition("#")[0])):
            continue
        if len(text) > MAX_LINE_CHARS or not (setting := _SETTING.fullmatch(text)):
            raise BadFile("bad_line", line=number, text=excerpt(line.strip()))
        if setting["name"] in settings:
            raise BadFile.duplicate(setting["name"])
        settings[setting["name"]] = _toml_value(setting["value"])
    return settings


def _toml_value(text: str) -> object:
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text
    # In France 1.000 is a thousand.
    return text if isinstance(value, float) and _WHOLE_NUMBER.fullmatch(text) else value


def rules_from(settings: object) -> Rules:
    """The rules in a mapping of an optional `preset` and options. Every failure is a `Refusal`."""
    if not isinstance(settings, Mapping):
        raise BadFile("not_options", text=spell(settings))
    values: dict[str, object] = {}
    for key, value in settings.items():
        name = _word(key, joint="_")
        if name != "preset" and name not in OPTIONS:
            raise BadRules.unknown("option", key, ["preset", *OPTIONS])
        if name in values:
            raise BadFile.duplicate(name)
        values[name] = value if name == "preset" else _typed_value(OPTIONS[name], value)
    preset = values.pop("preset", "standard")
    if (found := preset_named(preset)) is None:
        raise BadRules.unknown("preset", preset, PRESETS)
    return Rules.preset(found, **values)


def preset_named(text: object) -> str | None:
    """The preset that this is a spelling of: `Contrée`, `SA/TA`."""
    name = _word(text, joint="-")
    return name if name in PRESETS else None


def _word(text: object, joint: str) -> str:
    """The text folded, with its words joined by `joint`. It is empty for what cannot be a name or a value."""
    if not isinstance(text, str) or len(text) > MAX_LINE_CHARS:
        return ""
    return re.sub(r"[ _/-]+", joint, fold(text))


def _typed_value(option: Option, value: object) -> object:
    """The option's value that a typed one stands for. Any other is left for `Rules` to accept or to refuse."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e9:
        return int(value)
    if not (word := _word(value, joint="-")):
        return value
    if isinstance(option.default, bool):
        return {"true": True, "false": False}.get(word, value)
    if isinstance(option.default, int):
        number = fold(str(value))
        return int(re.sub(r"\D", "", number)) if _WHOLE_NUMBER.fullmatch(number) else value
    return word if word in option.allows else value


def write_rules(rules: Rules) -> str:
    """Every option, with its help. Names and values are ASCII, so a lossy console or editor can only harm comments."""
    lines = ["# House rules for Coinche. An option that is left out has its default."]
    for group, options in groupby(OPTIONS.items(), lambda item: item[1].group):
        lines += ["", f"# --- {group.capitalize()} ".ljust(_WIDTH, "-")]
        for name, option in options:
            values = f"Allows {allowed(option)}. The default is {spell(option.default)}."
            lines += ["", *_comment(option.help), *_comment(values), f"{name} = {spell(getattr(rules, name))}"]
    return "\n".join(lines) + "\n"


def describe_rules(rules: Rules) -> str:
    """The nearest preset, and the options that differ from it."""

    def changes(preset: str) -> list[str]:
        usual = Rules.preset(preset).options()
        return [f"{name} = {spell(value)}" for name, value in rules.options().items() if value != usual[name]]

    nearest = min(PRESETS, key=lambda preset: len(changes(preset)))
    return f"{nearest}, with {', '.join(changed)}" if (changed := changes(nearest)) else nearest


def allowed(option: Option) -> str:
    """What an option allows, in words."""
    if not isinstance(option.allows, range):
        return ", ".join(map(spell, option.allows))
    kind = "a whole number" if option.allows.step == 1 else f"a multiple of {option.allows.step}"
    return f"{kind} from {option.allows[0]} to {option.allows[-1]}"


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)
