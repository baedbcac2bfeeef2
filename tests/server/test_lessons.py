"""The worked examples of the rules page, and the cards of the guided first deal."""

import itertools
import random

import pytest

from coinche import Rules, bots
from coinche.game.rules import OPTIONS
from coinche.lessons.first_deal import BOTS, lesson
from coinche.lessons.guide import guide

HOUSE_RULES = [
    Rules.preset("belote", no_trumps=no_trumps, all_trumps=all_trumps, announcements=announcements, belote=belote)
    for no_trumps, all_trumps, announcements, belote in itertools.product(*[(False, True)] * 3, ("both", "none"))
]


def examples(rules):
    results = [example["result"] for example in guide(rules)["examples"]]
    return [(result["verdict"], *result["scores"].values(), result["held"]) for result in results]


def test_belote_has_a_take_made_one_failed_a_litige_and_a_capot():
    assert examples(Rules.preset("belote")) == [
        ("made", 125, 57, 0),
        ("outscored", 0, 182, 0),
        ("litige", 0, 81, 81),
        ("made", 252, 0, 0),
    ]


def test_any_rules_give_examples_that_end_as_intended():
    chance = random.Random(1)
    for _ in range(200):
        rules = Rules(**{name: chance.choice(option.allows) for name, option in OPTIONS.items()})
        verdicts = [verdict for verdict, *_ in examples(rules)]
        if rules.turns_a_card:
            level = {"held": "litige", "fails": "outscored", "makes": "made"}[rules.litige]
            assert verdicts == ["made", "outscored", level, "made"]
        else:
            assert verdicts == ["made", "short", "made", "trick_lost"]


def played(rules, calls):
    """The guided deal, in which South makes these calls, then only passes, and plays as its bots would."""
    deal, calls = lesson(rules).deal, iter(calls)
    while not deal.result:
        if deal.turn == "S" and not deal.play:
            deal = deal.act("S", next(calls, "pass"))
        else:
            deal = deal.act(deal.turn, bots.create(BOTS["N"]).decide(deal.view(deal.turn)).action)
    return deal


@pytest.mark.parametrize(("calls", "taken"), [(["takeH"], ("S", "takeH")), (["pass", "pass"], ("N", "takeC"))])
def test_the_guided_take_stands_and_is_made_and_two_passes_still_lead_to_play(calls, taken):
    for rules in HOUSE_RULES:
        deal = played(rules, calls)
        assert (deal.contract.taker, str(deal.contract.bid), deal.result.made) == (*taken, True), rules
        assert deal.result.swept is None, "Both sides should have points to count"


@pytest.mark.parametrize("preset", ["standard", "annonces", "sa-ta", "contree", "federation"])
def test_no_bot_outbids_the_guided_90_and_it_is_made(preset):
    deal = played(Rules.preset(preset), ["90H"])
    assert (deal.contract.takers, deal.contract.bid.strain, deal.result.made) == ("NS", "H", True)
