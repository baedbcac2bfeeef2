"""The folders kept from each release, and what it means for today's answer to keep an old one."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent


def kept(pattern):
    """The files of this pattern, in every release's folder."""
    found = sorted(FOLDER.glob(f"[0-9]*/{pattern}"))
    assert found, pattern
    return found


def each_release(holding):
    """Runs a test for each `release` whose folder has this file."""
    return pytest.mark.parametrize("release", [file.parent for file in kept(holding)], ids=lambda path: path.name)


def read(file):
    return json.loads(file.read_bytes())


def changes(old, new, where=""):
    """A line for each place where `new` has lost or changed something of `old`. Only an object may gain fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{where}/{name} is gone" for name in old if name not in new]
        return gone + [line for name in old if name in new for line in changes(old[name], new[name], f"{where}/{name}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [line for place, each in enumerate(old) for line in changes(each, new[place], f"{where}/{place}")]
    return [] if type(old) is type(new) and old == new else [f"{where} was {old!r}, and is {new!r}"]


def assert_keeps(old, new, where=""):
    found = changes(old, new, where)
    assert not found, "\n".join(found)
