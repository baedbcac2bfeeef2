"""The deal that the rules form scores."""

import random

import httpx
import pytest

from coinche import Rules
from coinche.game.rules import OPTIONS, PRESETS
from coinche.lessons.sample import sample

ALTERED_BY = {
    "coinche": "belote belote_counts belote_doubled belote_forfeit announcements must_outscore scoring "
    "bid_marks_belote coinche_doubles coinched_takes_all surcoinche_factor rounding round_five",
    "belote": "belote belote_counts belote_forfeit announcements litige rounding",
}


def marked(options):
    result = sample(Rules(**options))["result"]
    return result["scores"], result["held"]


def neighbours(options):
    """The rules that differ from these in one option that is a choice, with that option's name."""
    choices = {name: option.allows for name, option in OPTIONS.items() if isinstance(option.allows, tuple)}
    return [(name, {**options, name: value}) for name in choices if name != "game" for value in choices[name]]


@pytest.mark.parametrize("preset", ["standard", "belote"])
def test_most_options_that_score_a_deal_alter_it(preset):
    basic = Rules.preset(preset).options()
    # Some matter only once the deal fails, or the bid alone is marked.
    starts = [basic, basic | {"belote_counts": False}, basic | {"scoring": "bid"}]
    altering = {name for start in starts for name, other in neighbours(start) if marked(other) != marked(start)}
    assert altering == set(ALTERED_BY[basic["game"]].split())


def test_any_rules_can_score_it():
    chance = random.Random(1)
    drawn = [Rules(**{name: chance.choice(option.allows) for name, option in OPTIONS.items()}) for _ in range(200)]
    for rules in [*drawn, *map(Rules.preset, PRESETS), Rules(max_bid=80)]:
        assert max(sample(rules)["result"]["scores"].values()) > 0


def test_the_route_scores_it_or_names_the_bad_option(server):
    def ask(**rules):
        return httpx.post(f"{server.url}/page/rules/sample", json=rules, trust_env=False)

    assert ask().json()["result"]["scores"] == {"NS": 70 + 4 * 80 + 20, "EW": 100}
    litige = ask(preset="belote").json()["result"]
    assert (litige["scores"], litige["held"]) == ({"NS": 20, "EW": 91}, 71)
    refused = ask(litige="maybe")
    assert refused.status_code == 422 and "litige" in refused.json()["message"]
