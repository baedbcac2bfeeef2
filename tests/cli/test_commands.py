"""The commands that need no server, run as a user runs them."""

import json
import os
import subprocess
import sys
import tomllib
from importlib import metadata

import pytest

from coinche import Rules
from coinche.records.record import DealRecord
from tests.game.table import finished
from tests.records.samples import AUCTION, HANDS, belote, document, proven, read, saved

COMMAND = [sys.executable, "-m", "coinche.cli"]


@pytest.fixture
def coinche(tmp_path):
    def run(*arguments, stdin=b"", encoding="utf-8"):
        environment = os.environ | {"PYTHONIOENCODING": encoding}
        done = subprocess.run([*COMMAND, *arguments], input=stdin, capture_output=True, cwd=tmp_path, env=environment)
        return done.returncode, done.stdout.decode(encoding).replace("\r\n", "\n"), done.stderr.decode(encoding)

    return run


def whole_match():
    value = document() | {"rules": {"target": 300}}
    value["deals"].insert(0, {"dealer": "N", "hands": HANDS, "actions": "W:pass S:pass E:pass N:pass"})
    return value


def test_the_version(coinche):
    assert coinche("--version") == (0, f"coinche {metadata.version('coinche')}\n", "")


@pytest.mark.parametrize(("arguments", "preset"), [((), "standard"), (("Fédération",), "federation")])
def test_rules_prints_a_preset(coinche, arguments, preset):
    code, out, _ = coinche("rules", *arguments)
    assert (code, tomllib.loads(out)) == (0, Rules.preset(preset).options())


def test_rules_takes_back_what_it_printed_on_windows(coinche, tmp_path):
    _, printed, _ = coinche("rules", "-", stdin=b"preset = sa-ta\ntarget = 501", encoding="cp1252")
    (tmp_path / "mine").write_text(printed, encoding="cp1252", newline="\r\n")
    assert tomllib.loads(printed) == Rules.preset("sa-ta", target=501).options()
    assert coinche("rules", "mine") == (0, printed, "")


def test_replay_as_json(coinche, tmp_path):
    (tmp_path / "match.json").write_bytes(saved(whole_match()))
    code, out, err = coinche("replay", "match.json", "--json")
    assert (code, err) == (0, "")
    assert json.loads(out) == {
        "deals": [{"made": None, "scores": {"NS": 0, "EW": 0}}, {"made": True, "scores": {"NS": 350, "EW": 0}}],
        "totals": {"NS": 350, "EW": 0},
        "winner": "NS",
    }


def test_an_unfinished_deal_is_not_listed(coinche):
    _, out, _ = coinche("replay", "-", "--json", stdin=saved(document(actions=AUCTION)))
    assert json.loads(out) == {"deals": [], "totals": {"NS": 0, "EW": 0}, "winner": None}


def test_the_scoreboard(coinche):
    assert coinche("replay", "-", stdin=saved(whole_match()))[1].splitlines() == [
        "NS: Zoé and North",
        "EW: East and West",
        "Rules: standard, with target = 300",
        "",
        "Deal  Dealer  Contract   Result          NS  EW  Total NS  Total EW",
        "   1  N       -          passed out       0   0         0         0",
        "   2  W       100H by S  made with 250  350   0       350         0",
        "",
        "NS win, 350 to 0.",
    ]


@pytest.mark.parametrize(("encoding", "north"), [("utf-8", "سارا"), ("cp1252", "????")])
def test_names_cannot_break_or_drive_the_console(coinche, encoding, north):
    players = {"S": "Zoé\x1b[2J\r\n\u202e\ud800!", "N": "سارا"}
    data = json.dumps(document(actions="S:80H W:coinche") | {"players": players}).encode()
    code, out, _ = coinche("replay", "-", stdin=data, encoding=encoding)
    assert (code, out.splitlines()[0]) == (0, f"NS: Zoé?[2J  ??! and {north}")
    assert "80H by S, coinched  unfinished\n" in out


def test_the_scoreboard_of_a_belote_follows_what_a_litige_holds(coinche):
    record = belote() | {"rules": {"preset": "belote", "deals": 12}}
    assert coinche("replay", "-", stdin=saved(record))[1].splitlines()[-3:] == [
        "   1  W       takeH by S  litige, 81 held   0  81         0        81",
        "",
        "No winner yet: NS 0, EW 81, 81 held, after 1 of 12 deals.",
    ]
    won = finished(read(record).replay().next_deal(seed=1))
    record["deals"].append(DealRecord.of(won.deal).to_json())
    assert f", and {won.deal.result.winner} get the 81 held" in coinche("replay", "-", stdin=saved(record))[1]
    summary = json.loads(coinche("replay", "-", "--json", stdin=saved(record))[1])
    assert ([deal["held"] for deal in summary["deals"]], summary["held"], summary["totals"]) == ([81, 0], 0, won.totals)


def test_verify(coinche):
    answer = coinche("verify", "-", stdin=saved(proven().to_json()))
    assert answer == (0, "All 3 deals match their proofs, and every action is legal.\n", "")


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "message"),
    [
        ("replay - --json", saved(document(actions="E:pass")), 1, "Deal 1, action 1 (E:pass): It is South's turn"),
        ("verify -", saved(document()), 1, "standard input: Deal 1: It has no proof"),
        ("verify -", b"{", 2, "Not JSON"),
        ("replay -", saved(document(hands=HANDS | {"S": "6♥"})), 2, "“6(heart)” is not a card"),
        ("replay gone.json", b"", 2, "gone.json: No such file"),
        ("rules gone.toml", b"", 2, "gone.toml: No such file"),
        ("rules contre", b"", 2, "Did you mean contree?"),
        ("rules -", b"undertrum = false", 2, "Did you mean undertrump?"),
        ("replay", b"", 2, "Missing argument 'FILE'. (see coinche replay --help)"),
        ("replya", b"", 2, "No such command"),
        ("--colour", b"", 2, "No such option"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_is_one_line_on_standard_error(coinche, arguments, stdin, code, message):
    status, out, err = coinche(*arguments.split(), stdin=stdin, encoding="cp1252")
    assert (status, out, len(err.splitlines())) == (code, "", 1)
    assert message in err


def test_a_reader_that_leaves_is_no_failure():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "rules"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_starting_loads_no_server():
    script = "import sys, coinche.cli.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"fastapi", "sqlalchemy", "uvicorn", "pydantic", "coinche.bots", "coinche.records.calls"} & set(loaded)
