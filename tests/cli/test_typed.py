"""What the commands make of table talk, and what they warn of."""

import json

import pytest
from typer.testing import CliRunner

from coinche.cli.app import app
from tests.records.samples import document, proven, saved


def coinche(*arguments, **variables):
    done = CliRunner().invoke(app, list(map(str, arguments)), env=variables)
    return done.exit_code, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("arguments", "scores"),
    [
        ("nous 100 252", (350, 0)),
        ("eux 100 250 --defenders 0", (0, 350)),
        ("nous 100 --defenders 252", (0, 260)),
        ("ما ۱۰۰ ۲۵۲", (350, 0)),
        ("شرق-غرب ۹۰دل ۱۰۵", (60, 200)),
        ("NS 250 --sweep NS", (500, 0)),
        ("nous capot 250", (500, 0)),
        ("NS 250 --sweep NS --rules annonces", (500, 0)),
        ("NS 250 100 --rules annonces", (0, 410)),
        ("nous 82 90 --belote nous", (190, 70)),
        ("NS 100♣trèfle-coinché 70", (0, 360)),
    ],
)
def test_a_score_as_it_is_said(arguments, scores):
    code, out, err = coinche("score", *arguments.split(), "--json")
    assert (code, err, tuple(json.loads(out)["scores"].values())) == (0, "", scores)


def test_250_is_a_number_where_it_may_be_bid_and_a_capot_elsewhere():
    assert coinche("score", "NS", 250, 100, "--json")[1].count("trick_lost") == 1
    assert coinche("score", "NS", 250, 100, "--json", "--rules", "annonces")[1].count("short") == 1


@pytest.mark.parametrize("arguments", ["100 252 --sweep none", "100 252 --sweep eux", "100 252 --defenders 252"])
def test_a_sweep_that_is_contradicted_is_refused(arguments):
    assert coinche("score", "nous", *arguments.split())[:2] == (1, "")


def test_the_working_keeps_the_players_words_for_the_sides():
    assert coinche("score", "eux", 90, 105)[1].split()[:2] == ["Us", "Them"]


def test_a_near_miss_is_a_warning_and_replay_names_the_rules_that_it_used(tmp_path):
    (path := tmp_path / "a.json").write_bytes(saved(document() | {"rules": None, "preset": "contree"}))
    code, out, err = coinche("replay", path)
    assert (code, out.splitlines()[2]) == (0, "Rules: standard")
    assert (
        err == f"coinche: warning: {path}: “preset” was ignored: it belongs inside “rules”, at the top of the record\n"
    )
    path.write_bytes(saved(document() | {"rules": {"preset": "contree", "undertrump": False}}))
    assert coinche("replay", path)[1].splitlines()[2] == "Rules: contree, with undertrump = false"


def test_replay_warns_of_a_false_proof(tmp_path):
    value = proven().to_json()
    value["deals"][1]["proof"]["secret"] = "ab" * 32
    (path := tmp_path / "a.json").write_bytes(saved(value))
    code, out, err = coinche("replay", path, "--json")
    assert (code, len(json.loads(out)["deals"])) == (0, 3) and "Deal 2: Its proof is false" in err


@pytest.mark.parametrize("text", ["", "# target = 1000\n"])
def test_an_empty_rules_file_is_a_warning(tmp_path, text):
    (path := tmp_path / "a.toml").write_text(text)
    warning = f"coinche: warning: {path}: The file sets no option, so the standard rules are used\n"
    assert coinche("rules", path) == (0, coinche("rules")[1], warning)


def test_a_lone_c_is_a_question_in_french_and_a_warning_elsewhere():
    hand = "AC 10C 9C 8C 7C A♠ 7♠ 8♦"
    code, out, err = coinche("advise", hand, LC_ALL="fr_FR.UTF-8")
    assert (code, out) == (2, "") and "clubs or cœur?" in err
    code, out, err = coinche("advise", hand, "--auction", "pass", LC_ALL="en_GB.UTF-8")
    assert (code, err) == (0, "coinche: warning: C was read as clubs. For cœur, write ♥\n")
    assert out.splitlines()[1:3] == ["  (A 7 of spades, 8 of diamonds, A 10 9 8 7 of clubs)", "After W:pass"]
