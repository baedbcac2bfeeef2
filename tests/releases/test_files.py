"""The record, rules and concours files that a release wrote are still read."""

import json
import subprocess
import sys
import tomllib

from tests.concours.hall import Holder, done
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


@each_release("concours.jsonl")
def test_its_concours_file_is_imported_whole_and_its_links_work(release, server):
    expected = read(release / "expected.json")
    kept, upload = expected["concours"], (release / "concours.jsonl").read_bytes()
    copy = Holder(server, **done(server.http.post("/page/concours/files", content=upload)))
    hall = expected["reads"][f"/page/concours/{kept['id']}"]
    # The copy has one more event, which is its new organiser's link.
    assert_keeps(hall | {"version": hall["version"] + 1}, copy.hall())
    done(copy.holding(kept["team"]).in_round(2, "/tables/2/report", report=kept["report"]))
    assert len(done(copy.holding(kept["token"]).draw())["rounds"]) == 3
