"""The record and rules files that a release wrote are still read."""

import json
import subprocess
import sys
import tomllib

from tests.releases.kept import assert_keeps, each_release, read
from tests.serving import environment


def coinche(*arguments):
    return subprocess.check_output([sys.executable, "-m", "coinche.cli", *arguments], env=environment({})).decode()


@each_release("record.json")
def test_its_record_verifies_and_replays(release):
    assert "every action is legal" in coinche("verify", release / "record.json")
    replayed = json.loads(coinche("replay", release / "record.json", "--json"))
    assert replayed["totals"] == read(release / "expected.json")["first_match"]


@each_release("rules.toml")
def test_its_rules_file_gives_the_rules_of_its_record(release):
    assert_keeps(read(release / "record.json")["rules"], tomllib.loads(coinche("rules", release / "rules.toml")))
