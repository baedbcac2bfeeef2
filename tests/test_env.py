import hashlib
import json
import random
import runpy
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from coinche import Deal, IllegalAction, Rules
from coinche.bots import create
from coinche.env import ACTIONS, as_bot, env, observe, v0
from coinche.env import actions as actions_of
from coinche.game import actions
from coinche.game.rules import OPTIONS, PRESETS
from tests.bots.positions import random_rules, wild_deals
from tests.bots.test_bot import with_two_unseen_cards_swapped
from tests.game.table import after, finished, turned

EXAMPLES = Path(__file__).parents[1] / "examples"


def allowed(table):
    return {ACTIONS[number] for number in np.flatnonzero(table.last()[0]["action_mask"])}


def say(table, *spelt):
    for action in spelt:
        table.step(ACTIONS.index(action))


# Its advice on style: seats for names, and a dictionary that carries the mask.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(("preset", "version"), [("standard", 0), ("sa-ta", 0), *((name, 1) for name in PRESETS)])
def test_pettingzoos_own_tests(preset, version):
    api_test(env(rules=preset, version=version), num_cycles=100)
    seed_test(lambda: env(rules=Rules.preset(preset), version=version), num_cycles=50)


@pytest.mark.parametrize("seed", range(30))
def test_under_any_rules_the_reward_is_the_score_difference(seed):
    table, draw, rewards = env(random_rules(seed), version=1), random.Random(seed), {}
    table.reset(seed=seed)
    for agent in table.agent_iter():
        observation, rewards[agent], over, _, _ = table.last()
        assert table.observation_space(agent).contains(observation)
        table.step(None if over else draw.choice(np.flatnonzero(observation["action_mask"])[:10]))
    lead = np.subtract(*table.unwrapped.deal.result.scores.values())
    assert rewards == {"S": lead, "N": lead, "E": -lead, "W": -lead}


def test_a_coinche_out_of_turn_is_offered_before_the_turn_and_a_pass_is_silence():
    table = env()
    table.reset(seed=1)
    _, second, third, fourth = table.unwrapped.deal.turn.round
    say(table, "80H")
    assert (table.agent_selection, allowed(table)) == (fourth, {"pass", "coinche"})
    assert not table.observe(second)["action_mask"].any()
    say(table, "pass")
    assert (table.agent_selection, len(table.unwrapped.deal.actions)) == (second, 1)
    say(table, "90S")
    assert table.agent_selection == third.partner
    say(table, "coinche")
    assert table.unwrapped.deal.contract.coinched


def test_a_bad_action_is_refused_and_changes_nothing():
    table = env()
    table.reset(seed=1)
    before = table.agent_selection, allowed(table)
    with pytest.raises(IllegalAction, match="No trumps is not played"):
        say(table, "80NT")
    with pytest.raises(ValueError, match="from 0 to 403, not -1"):
        table.step(-1)
    assert (table.agent_selection, allowed(table)) == before


def test_an_observation_ignores_the_unseen_cards_and_tells_positions_apart():
    draw, seen, positions = random.Random(0), set(), 0
    for seed in range(10):
        for deal in wild_deals(seed, create("club")):
            mine = observe(deal.view(deal.turn), version=1)["observation"].tobytes()
            seen.add(mine)
            positions += 1
            if twin := with_two_unseen_cards_swapped(deal, draw):
                assert observe(twin.view(deal.turn), version=1)["observation"].tobytes() == mine
    assert len(seen) == positions


def test_a_trained_policy_meets_the_same_numbers_in_every_release():
    deal = finished(Deal.new(Rules.preset("annonces"), seed=3))
    numbers = observe(deal.view("S"))["observation"].astype("<f4").tobytes() + " ".join(ACTIONS).encode()
    assert hashlib.sha256(numbers).hexdigest()[:16] == "1309438d72b12b68"


def test_layout_1_is_as_fixed_as_layout_0():
    deal = finished(after(Deal.new(Rules.preset("belote-annonces", all_trumps=True), seed=3), "S:pass E:takeAT"))
    numbers = observe(deal.view("S", {"NS": 500, "EW": 2500}, 81), version=1)["observation"].astype("<f4")
    assert (len(actions_of(1)), len(numbers), list(numbers[2319:2322] * 1000)) == (512, 2560, [250, 1000, 81])
    assert hashlib.sha256(numbers.tobytes() + repr(actions_of(1)).encode()).hexdigest()[:16] == "6fd9921fbc0eac12"


def test_layout_1_begins_with_layout_0():
    view = finished(Deal.new(Rules.preset("annonces"), seed=3)).view("S")
    np.testing.assert_equal(observe(view, version=1)["observation"][:2215], observe(view)["observation"])
    assert actions_of(1)[:404] == actions_of(0) == ACTIONS


def test_layout_1_tells_every_value_of_every_option_apart():
    view = Deal.new(Rules(), seed=1).view("S")
    for name, option in OPTIONS.items():
        values = {*option.allows[:4], option.allows[-1]}
        seen = [observe(replace(view, rules=Rules(**{name: value})), version=1)["observation"] for value in values]
        assert len({numbers.tobytes() for numbers in seen}) == len(values), name


def test_the_longest_take_fits_and_a_spare_number_is_refused():
    table = env(Rules.preset("belote", no_trumps=True, all_trumps=True), version=1)
    table.reset(seed=1)
    with pytest.raises(ValueError, match="511 is spare"):
        table.step(511)
    suit = "H" if table.unwrapped.deal.turned.suit != "H" else "S"
    for action in f"{'pass ' * 7}take{suit} pass pass takeNT pass pass pass".split():
        table.step(actions_of(1).index(action))
    assert table.observe(table.agent_selection)["action_mask"].sum() == 8


def test_a_layout_is_asked_for_by_its_version():
    with pytest.raises(ValueError, match='no place for game = "belote": ask for version=1'):
        env("belote")
    with pytest.raises(ValueError, match="version is 0 or 1, not 2"):
        env(version=2)
    taker = as_bot(lambda seen: np.flatnonzero(seen["action_mask"])[-1], version=1)
    assert taker.choose(turned("JD").view("S")) == "takeD"


def test_the_actions_are_the_games_own_objects():
    assert all(action is actions.parse_action(str(action)) for action in ACTIONS)


@pytest.fixture
def later_rules(monkeypatch):
    """The `Rules` of a game that has gained an option, a value, a wider range and an action."""

    @dataclass(frozen=True, kw_only=True)
    class LaterRules(Rules):
        misere: bool = False

    monkeypatch.setitem(OPTIONS, "misere", OPTIONS["generale"])
    monkeypatch.setitem(OPTIONS, "packets", replace(OPTIONS["packets"], allows=("5-3", *OPTIONS["packets"].allows)))
    monkeypatch.setitem(OPTIONS, "target", replace(OPTIONS["target"], allows=range(1, 200_001)))
    monkeypatch.setitem(actions.ACTIONS, "misere", "misere")
    return LaterRules


def test_a_game_that_grows_leaves_the_layout_as_it_is(request):
    before = observe(finished(Deal.new(Rules(announcements=True), seed=3)).view("S"))
    rules = request.getfixturevalue("later_rules")(announcements=True)
    loaded_later = runpy.run_path(v0.__file__)
    later = loaded_later["LAYOUT"].observe(finished(Deal.new(rules, seed=3)).view("S"))
    assert loaded_later["ACTIONS"] == ACTIONS
    np.testing.assert_equal(later, before)
    table = env(rules)
    table.reset(seed=1)
    assert table.observation_space("S").contains(table.observe("S"))


@pytest.mark.parametrize(
    ("option", "named"),
    [
        ({"misere": True}, "misere = true"),
        ({"packets": "5-3"}, 'packets = "5-3"'),
        ({"target": 100_001}, "target = 100001"),
    ],
)
def test_rules_that_the_layout_cannot_express_are_refused(later_rules, option, named):
    rules = later_rules(**option)
    with pytest.raises(ValueError, match=f"no place for {named}"):
        env(rules)
    with pytest.raises(ValueError, match=f"no place for {named}"):
        observe(Deal.new(rules, seed=1).view("S"))


@pytest.mark.parametrize("field", [{"legal": ("pass", "misere")}, {"actions": (actions.Move("W", "misere"),)}])
def test_an_action_that_the_layout_lacks_is_refused(field):
    with pytest.raises(ValueError, match="no place for the action misere"):
        observe(replace(Deal.new(Rules(), seed=1).view("S"), **field))


def test_a_policy_is_silent_off_turn_unless_it_coinches():
    deal = Deal.new(Rules(), seed=1).act("S", "80H")
    passer, coincher = (as_bot(lambda _, word=word: ACTIONS.index(word)) for word in ("pass", "coinche"))
    assert [passer.choose(deal.view(seat)) for seat in "ENW"] == ["pass", None, None]
    assert [coincher.choose(deal.view(seat)) for seat in "NW"] == [None, "coinche"]


def test_the_example_runs_and_enters_the_arena():
    out = subprocess.check_output([sys.executable, "policy.py"], cwd=EXAMPLES, text=True)
    assert "Trick 8: " in out and "Score: NS " in out
    arena = [sys.executable, "-m", "coinche.cli", "arena", "policy:make", "club", "--deals=4", "--workers=1", "--json"]
    report = json.loads(subprocess.check_output(arena, cwd=EXAMPLES))
    assert report["deals"] == 4 and report["margin"] < 0
