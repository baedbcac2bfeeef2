import os
import random
import subprocess
import sys
from string import Formatter

import pytest

from coinche import Deal, IllegalAction, Rules
from coinche.bots import DEFAULT_LEVEL, LEVELS, create, levels
from coinche.bots.expert import Expert
from coinche.bots.reasons import REASONS
from coinche.game.agreements import Agreement, Agreements
from tests.bots.positions import decision, position, wild_deals

HAND = "JH 9H AH 7H AS 10S 8D 7C"


def parameters(code):
    return {name for _, name, _, _ in Formatter().parse(REASONS[code]) if name}


def test_an_unknown_level_names_the_levels():
    assert DEFAULT_LEVEL in LEVELS
    with pytest.raises(ValueError, match=r"no bot “master”\. The levels are: beginner, club"):
        create("master")


@pytest.mark.parametrize("card", [{"signals": "loud"}, {"signals": ""}, {"raises": ["free"]}, {"raises": False}])
def test_a_bad_partner_card_names_the_choices(card):
    with pytest.raises(ValueError, match=r"signals cannot .* direct, indirect, none|raises cannot .* custom, free"):
        create("club", **card)


def test_a_bots_own_card_overrules_the_view_for_its_side_alone(monkeypatch):
    seen = []
    monkeypatch.setattr(Expert, "_call", lambda bot, view: seen.append(view.agreements))
    shown = Agreements(Agreement("none", "free"), Agreement("none", "free"))
    view = Deal.new(Rules(), dealer="S", seed=1).view("E").under(shown)
    for card in ({}, {"signals": "indirect"}, {"raises": "custom"}):
        create("expert", **card).decide(view)
    assert seen == [shown, shown._replace(EW=Agreement("indirect", "free")), shown._replace(EW=Agreement("none"))]


def test_a_server_and_a_browser_each_offer_the_strongest_level_that_they_can_run():
    assert LEVELS == levels.ON_A_SERVER == ("beginner", "club", "expert")
    assert tuple(name for name, level in levels.BY_NAME.items() if level.cost is None) == levels.IN_A_BROWSER


def test_a_bad_seed_or_a_whole_deal_is_refused():
    with pytest.raises(ValueError, match="whole number"):
        create("club", seed=None)
    with pytest.raises(TypeError, match=r"deal\.view\(seat\)"):
        create("club").choose(position(HAND))


def quick(level, seed=0):
    return Expert(seed, samples=4) if level == "expert" else create(level, seed)


@pytest.mark.parametrize("level", levels.BY_NAME)
def test_every_action_is_legal_and_explained_under_any_rules(level, size, seed):
    bot = quick(level, seed=3)
    for number in range({"expert": size(5, 40), "seasoned": size(10, 150)}.get(level, size(50, 150))):
        for deal in wild_deals(seed + number, bot):
            action, reason = bot.decide(deal.view(deal.turn))
            assert action in deal.legal(deal.turn), deal
            assert set(reason.params) == parameters(reason.code)
            assert all(type(value) in (str, int) for value in reason.params.values())
            assert bot.choose(deal.view(deal.turn.next)) is None


def with_two_unseen_cards_swapped(deal, draw):
    """None if the table would have noticed."""
    played = {action.split("/")[0] for _, action in deal.actions}
    hands = {seat: list(hand) for seat, hand in deal.hands.items()}
    stock = list(deal.stock)
    seen = {*played, *deal.hand_of(deal.turn), deal.turned}
    one, other = draw.sample([*(hands[seat] for seat in deal.turn.round[1:]), *[stock] * bool(stock)], 2)
    places = [[n for n, card in enumerate(hand) if card not in seen] for hand in (one, other)]
    if not all(places):
        return None
    m, n = map(draw.choice, places)
    one[m], other[n] = other[n], one[m]
    twin = Deal.new(deal.rules, dealer=deal.dealer, hands=hands, stock=stock)
    try:
        for move in deal.actions:
            twin = twin.act(*move)
    except IllegalAction:
        return None
    return twin if twin.public_view() == deal.public_view() else None


@pytest.mark.parametrize("level", levels.BY_NAME)
def test_moving_unseen_cards_changes_no_decision(level, size):
    draw, compared, deals = random.Random(0), 0, size(4, 20) if level in ("seasoned", "expert") else 20
    for seed in range(deals):
        for deal in wild_deals(seed, create("club")):
            if twin := with_two_unseen_cards_swapped(deal, draw):
                assert quick(level).decide(twin.view(deal.turn)) == quick(level).decide(deal.view(deal.turn))
                compared += 1
    assert compared > 15 * deals


def test_decisions_are_the_same_in_any_process():
    script = """
from coinche import Rules
from coinche.bots import create
from coinche.arena.duplicate import deals, play_out
for deal in deals(Rules.preset("sa-ta", announcements=True), range(12)):
    print(play_out(deal, create("club", 1), create("beginner", 1)))
print(play_out(deal, create("expert", 1), create("seasoned", 1)))
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert first.count(b"<Deal") == 13


@pytest.mark.parametrize("level", levels.BY_NAME)
def test_it_declares_before_its_first_card(level):
    auction = "S:80H E:pass N:pass W:pass"
    assert decision("JH 9H 8H 7H AS 10S 8D 7C", auction, "annonces", level=level).action == "declare"
    assert decision("JH 9H 8H 7H AS 10S 8D 7C", f"{auction} S:declare", "annonces", level=level).action == "JH"


@pytest.mark.parametrize("level", levels.BY_NAME)
def test_it_is_silent_once_the_deal_is_over(level):
    deal = Deal.new(Rules(), seed=1)
    while deal.turn:
        deal = deal.act(deal.turn, "pass")
    assert create(level).decide(deal.view("S")) is None


def test_reasons_use_only_parameters_that_pages_can_translate():
    assert set().union(*map(parameters, REASONS)) <= {"suit", "strain", "card", "bid", "seat", "count", "points"}


def test_a_reason_reads_as_a_line():
    reason = decision(HAND).reason
    assert (reason.code, reason.params) == ("open_jack_nine_ace", {"suit": "H"})
    assert str(reason) == "I show the jack, nine and ace of hearts"
