"""Rewrite the options and presets in rules.md from `Rules`: python docs/generate_rules.py"""

from itertools import groupby
from pathlib import Path

from coinche.game.options import Option, spell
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
    return f"**{option.label}.** {option.help}{only}"


def _allows(option: Option) -> str:
    if isinstance(option.allows, range):
        return allowed(option)
    return ", ".join(f"`{spell(value)}`" for value in option.allows)


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8", newline="\n")
