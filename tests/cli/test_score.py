import json

import pytest

from tests.cli.running import coinche, coinche_here


def test_the_working_is_shown():
    code, out, err = coinche("score", "nord-sud", "100 cœur", "--defenders", 92, "--coinche", "--belote", "ns")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (code, err, lines[-1]) == (0, "", "Score 20 360")
    assert {"Count 90 92", "Failed: the takers needed 100.", "Coinche, on the contract 0 100"} <= set(lines)


def test_json():
    _, out, _ = coinche(
        "score", "EO", "۹۰", 162, "--sweep", "none", "--announced", "EW=50", "--rules", "annonces", "--json"
    )
    assert (json.loads(out)["made"], json.loads(out)["scores"]) == (True, {"NS": 0, "EW": 300})


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("NS 90 162", 1, "a trick can be worth nothing (give --sweep TEAM or --sweep none)"),
        ("NS 90NT 100", 1, "No trumps is not played"),
        ("NE 90 100", 2, "'NE' is not a team"),
        ("NS capot", 1, "won every trick (give --sweep"),
        ("NS 90X 100", 2, "is not a contract"),
        ("NS 90 162 --sweep maybe", 2, "NS, EW or none"),
        ("NS passe 100", 2, "is not a contract"),
        ("NS 90 100 --announced 50", 2, "as in NS=50"),
        ("NS", 2, "The bid is missing"),
        ("NS takeH 82 --rules standard", 2, "is a take of Belote"),
        ("NS coeur 82 --rules contree", 2, "is a take of Belote"),
        ("NS 90 105 --rules belote", 2, "“90” is not a take: Belote has no bids"),
        ("NS 90H --rules belote", 2, "“90H” is not a take"),
        ("NS 82 --coinche --rules belote", 1, "no coinche"),
        ("NS sans-atout 82", 1, "No trumps is not played"),
        ("NS prise", 1, "card points of one side are needed"),
    ],
)
def test_a_refusal_is_one_line(arguments, status, message):
    code, out, err = coinche_here("score", *arguments.split())
    assert (code, out, len(err.splitlines())) == (status, "", 1)
    assert message in err


@pytest.mark.parametrize(
    ("arguments", "scores", "held"),
    [
        ("NS 82 --rules belote", (82, 80), 0),
        ("nous coeur 82", (82, 80), 0),
        ("nous 82 ♥ --rules belote", (82, 80), 0),
        ("eux take 80", (162, 0), 0),
        ("NS takeH 81 --rules belote", (0, 81), 81),
        ("EO prise 71 --belote EO", (91, 20), 71),
        ("ما دل ۹۰ --belote eux", (0, 182), 0),
        ("nous priseT 100", (100, 62), 0),
        ("NS --defenders 62 --rules belote", (100, 62), 0),
        ("NS capot --rules belote", (252, 0), 0),
        ("NS pique 252", (252, 0), 0),
        ("NS --sweep NS --announced EW=50 --rules belote-annonces", (302, 0), 0),
    ],
)
def test_a_take_as_it_is_said(arguments, scores, held):
    code, out, err = coinche_here("score", *arguments.split(), "--json")
    assert (code, err) == (0, "")
    assert (tuple(json.loads(out)["scores"].values()), json.loads(out)["held"]) == (scores, held)


def test_a_litige_shows_what_is_held_and_which_game_was_assumed():
    _, out, _ = coinche("score", "eux", "carreau", 71, "--belote", "eux")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert lines[0] == "Classic Belote, as with --rules belote."
    assert "Count 91 91" in lines and lines[-2:] == ["Score 91 20", "Held 0 71"]


def test_every_line_of_a_sum_has_its_words(tmp_path):
    (rules := tmp_path / "rules.toml").write_text('coinche_doubles = "cards"\nbelote_doubled = true')
    _, out, _ = coinche("score", "NS", 100, 110, "--coinche", "--belote", "NS", "--rules", rules)
    lines = {" ".join(line.split()) for line in out.splitlines()}
    assert {"Coinche, on the points 110 0", "Coinche, on the belote 20 0"} <= lines
