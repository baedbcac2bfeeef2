import copy
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from coinche import Deal, IllegalAction, Match, Rules
from tests.game.table import after, finished

RULES = Rules()
DEAL = Deal.new(RULES, seed=7)
HANDS = {seat: " ".join(hand) for seat, hand in DEAL.hands.items()}


def test_importing_the_package_loads_the_game_alone():
    script = "import sys; before = set(sys.modules); import coinche; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    ours = [name for name in loaded if name.partition(".")[0] not in sys.stdlib_module_names]
    assert {".".join(name.split(".")[:2]) for name in ours} == {"coinche", "coinche.game"}


def test_seats_and_actions_equal_their_spelling():
    deal = DEAL.act("S", "90H")
    assert [str(deal.turn), f"{deal.contract.takers}", str(deal.legal("W")[0])] == ["E", "NS", "coinche"]
    assert repr(deal.actions) == "(S:90H,)"
    assert deal.actions == (("S", "90H"),)


def test_acting_leaves_the_deal_as_it_was():
    deal = DEAL.act("S", "capotH")
    finished(deal)
    assert deal == Deal.new(RULES, hands=HANDS).act("S", "capotH")
    assert len(deal.view("S").hand) == 8
    assert deal.result is None


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_plays_on_like_the_original(clone):
    match = Match.new(Rules.preset("annonces", belote_forfeit=True)).next_deal(seed=7, dealer="W")
    for moves in ("S:90H", "E:coinche N:surcoinche S:QH"):
        match = after(match, moves)
        assert clone(match) == match
        assert hash(clone(match)) == hash(match)
        assert clone(match.view("E")) == match.view("E")
        assert finished(clone(match)) == finished(match)


def test_matches_that_the_first_release_pickled_play_on():
    calling, playing = pickle.loads(Path(__file__).with_name("pickled-by-0.1.0.pickle").read_bytes())
    match = after(Match.new(Rules(two_stage=True)).next_deal(seed=7, dealer="W"), "S:90H E:coinche")
    assert (calling, playing) == (match, after(match, "N:pass S:pass S:AC"))
    assert len(calling.view("S").hand) == 6
    assert finished(after(calling, "N:pass S:pass S:AC")) == finished(playing)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Deal.new(RULES), "either hands or a seed"),
        (lambda: Deal.new(RULES, hands=HANDS, seed=1), "either hands or a seed"),
        (lambda: Deal.new("standard", seed=1), "must be a Rules"),
        (lambda: Match.new({}), "must be a Rules"),
        (lambda: Deal.new(RULES, seed=1.5), "A seed is a whole number or a string, not float"),
        (lambda: Deal.new(RULES, dealer="X", seed=1), "'X' is not a seat: use one of S, E, N, W"),
        (lambda: Deal.new(RULES, hands={"S": HANDS["S"]}), "one hand for each"),
        (lambda: Deal.new(RULES, hands=list(HANDS)), "one hand for each"),
        (lambda: Deal.new(RULES, hands=HANDS | {"E": None}), "East's hand must be a string or a list"),
        (lambda: Deal.new(RULES, hands=HANDS | {"E": "AH"}), "East has 1 cards, not 8"),
        (lambda: Deal.new(RULES, hands=HANDS | {"E": "6H"}), "'6H' is not a card"),
        (lambda: Deal.new(RULES, hands=HANDS | {"E": "H" * 10_000}), "is not a card"),
        (lambda: Deal.new(RULES, hands=HANDS | {"E": HANDS["S"]}), "AC is dealt twice, to South and to East"),
        (lambda: DEAL.legal(None), "None is not a seat"),
        (lambda: DEAL.view("NS"), "'NS' is not a seat"),
        (lambda: DEAL.act("S" * 10_000, "pass"), "is not a seat"),
        (lambda: Match.new(RULES).legal("X"), "'X' is not a seat"),
        (lambda: Match.new(RULES).next_deal(), "either hands or a seed"),
        (lambda: Match.new(RULES).next_deal(seed=1, shuffle="no"), "shuffle is True, False or None"),
    ],
)
def test_bad_input_gets_a_short_error_that_names_the_cause(attempt, message):
    with pytest.raises(ValueError, match=message) as raised:
        attempt()
    assert len(str(raised.value)) < 120


@pytest.mark.parametrize("action", [None, 90, ["pass"], b"pass", "", "pass\n", "۹۰H", "x" * 10_000], ids=range(8))
def test_what_is_no_action_is_an_illegal_action(action):
    with pytest.raises(IllegalAction, match=r"^“.{0,40}” is not an action"):
        DEAL.act("S", action)
