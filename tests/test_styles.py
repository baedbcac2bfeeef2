"""The stylesheets are bundled into one file, so a class that two of them define would restyle another page."""

import re
from collections import defaultdict
from pathlib import Path

SHEETS = sorted((SOURCE := Path(__file__).parents[1] / "web/src").rglob("*.css"))


def clashes(pattern, owner_of):
    owners = defaultdict(set)
    for sheet in SHEETS:
        for name in re.findall(pattern, sheet.read_text("utf-8"), re.M):
            owners[name].add(owner_of(sheet))
    assert len(owners) > 100
    return [name for name, found in owners.items() if len(found - {None}) > 1]


def test_no_two_stylesheets_define_the_same_class():
    assert clashes(r"^\.([\w-]+)[ ,{]", lambda sheet: sheet) == []


def test_no_two_folders_use_a_class_even_for_other_screen_sizes():
    def folder(sheet):
        return None if sheet.name == "print.css" else sheet.relative_to(SOURCE).parts[0]

    assert clashes(r"^ *\.([\w-]+)[ ,{]", folder) == []
