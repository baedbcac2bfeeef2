"""Rewrite the options and presets in rules.md from `Rules`: python docs/generate_rules.py"""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from coinche.game.options import Case, Option, Value, spell
from coinche.game.rules import OPTIONS, PRESETS
from coinche.records.rules_file import allowed

PAGE = Path(__file__).with_name("rules.md")
MARK = "<!-- The rest is written by generate_rules.py. -->"


def current_page() -> str:
    lines = [PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK, "", "## Options"]
    for group, options in groupby(OPTIONS.items(), lambda item: item[1].group):
        lines += ["", f"### {group.capitalize()}", "", "| option | default | allows | meaning |", "|---|---|---|---|"]
        lines += [f"| `{name}` | `{spell(o.default)}` | {_allows(o)} | {_meaning(o)} |" for name, o in options]
    lines += ["", "## Presets", "", "| preset | differs from the defaults by |", "|---|---|"]
    for preset, changes in PRESETS.items():
        listed = ", ".join(f"`{name} = {spell(value)}`" for name, value in changes.items())
        lines.append(f"| `{preset}` | {listed or 'nothing'} |")
    return "\n".join(lines) + "\n"


def _meaning(option: Option) -> str:
    only = f" {option.games[0].capitalize()} only." if len(option.games) == 1 else ""
    when = f" It matters only with {'; or with '.join(map(_case, option.when))}." if option.when else ""
    alike = ""
    if option.alike:
        alike = f" With {_case(option.alike.case)}, {_listed(option.alike.values)} come to the same."
    return f"**{option.label}.** {option.help}{only}{when}{alike}"


def _case(case: Case) -> str:
    return " and ".join(_condition(name, values) for name, values in case.items())


def _condition(name: str, values: Sequence[Value]) -> str:
    if isinstance(values, range):
        return f"`{name} >= {values[0]}`"
    others = [value for value in OPTIONS[name].allows if value not in values]
    if len(values) > 1 and len(others) == 1:
        return f"`{name} != {spell(others[0])}`"
    return f"`{name} = {' or '.join(map(spell, values))}`"


def _listed(values: Sequence[Value]) -> str:
    *first, final = (f"`{spell(value)}`" for value in values)
    return f"{', '.join(first)} and {final}"


def _allows(option: Option) -> str:
    if isinstance(option.allows, range):
        return allowed(option)
    return ", ".join(f"`{spell(value)}`" for value in option.allows)


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8", newline="\n")
