"""What custom takes a call to show."""

import random
from typing import get_args

import pytest

from coinche import Deal, Rules
from coinche.bots import create
from coinche.bots.conventions.meanings import Code, meaning
from coinche.game.actions import Move, parse_action
from coinche.game.agreements import USUAL, Agreement, Agreements
from coinche.game.calling import begin_calling
from coinche.game.cards import Card
from coinche.game.seats import Seat

FREE = Agreements(NS=Agreement(raises="free"))
BELOTE = {"game": "belote", "no_trumps": True, "all_trumps": True}
CASES = [
    ("80H", {}, "opening", "JH / 9H"),
    ("pass 90H", {}, "opening", "JH 9H"),
    ("100H", {}, "opening", "JH 9H AH"),
    ("90S 100H", {}, "overcall", "JH / 9H"),
    ("90S 110H", {}, "overcall", "JH 9H"),
    ("80C 80H", {"ranked_suits": True}, "overcall", "JH / 9H"),
    ("80S 110H", {}, "jump", "JH"),
    ("80S pass 90H", {}, "new_suit", "JH 9H"),
    ("80NT", {"no_trumps": True}, "no_trumps", ""),
    ("80AT", {"all_trumps": True}, "all_trumps", ""),
    ("80H pass 100H", {}, "raise", "JH / 9H A / A A"),
    ("80H 90S 110H", {}, "raise", "JH A / 9H A A / A A A"),
    ("90H pass 110H", {}, "raise", "A A"),
    ("80AT pass 100AT", {"all_trumps": True}, "raise", "J J"),
    ("80H pass 90H pass 100S pass 120S", {}, "raise_again", "A A"),
    ("90H pass 100H", {"max_bid": 100}, "raise_to_limit", "A"),
    ("90H pass 130H", {}, "raise_beyond", ""),
    ("80H pass 100H", {"agreements": FREE}, "raise_free", ""),
    ("pass 80H pass 90H", {"agreements": FREE}, "raise", "9H / A"),
    ("80H pass 90H pass 120H", {}, "rebid", ""),
    ("80H 90S pass pass 100H", {}, "rebid_over", ""),
    ("capotH", {}, "capot", ""),
    ("generaleH", {"generale": True}, "generale", ""),
    ("80H W:coinche", {}, "coinche", ""),
    ("capotH coinche", {"capot_coinche": "bid"}, "coinche_sweep", ""),
    ("80H coinche surcoinche", {}, "surcoinche", ""),
    ("pass", {}, "pass_opening", ""),
    ("80H pass pass", {}, "pass_no_raise", "JH / 9H / A"),
    ("90H pass pass", {}, "pass_no_raise", "A"),
    ("80H pass pass", {"agreements": FREE}, "pass_free", ""),
    ("120H pass pass", {}, "pass_content", ""),
    ("80H pass pass", {"max_bid": 80}, "pass_content", ""),
    ("80H pass 90H pass pass", {}, "pass_content", ""),
    ("80H 90S pass", {}, "pass_over", ""),
    ("80H coinche pass", {}, "pass_coinched", ""),
    ("80H coinche pass pass", {"coinche": "open"}, "pass_doubled", ""),
    ("takeH", BELOTE, "take_turned", ""),
    ("pass pass pass pass takeS", BELOTE, "take_other", ""),
    ("takeNT", BELOTE, "take_no_trumps", ""),
    ("takeH takeAT", BELOTE, "take_all_trumps", ""),
    ("takeH", BELOTE | {"jack_forced": True}, "take_forced", ""),
    ("pass pass pass pass", BELOTE, "pass_turned", ""),
    ("pass pass pass pass pass", BELOTE, "pass_second_round", ""),
    ("takeH pass", BELOTE, "pass_taken", ""),
    ("takeH pass pass", BELOTE, "pass_partner_took", ""),
]


def meaning_of_last(calls, agreements=USUAL, **options):
    rules = Rules(**options)
    calling = begin_calling(rules, Seat.W, Card("JH") if rules.turns_a_card else None)
    for word in calls.split():
        seat, _, action = word.rpartition(":")
        before, move = calling, Move(Seat(seat or calling.turn), parse_action(action, rules.max_bid))
        calling = calling.act(*move)
    return meaning(before, move, agreements)


@pytest.mark.parametrize(("calls", "options", "code", "holdings"), CASES)
def test_each_call_is_read_by_the_custom(calls, options, code, holdings):
    read = meaning_of_last(calls, **options)
    spelt = " / ".join(" ".join((*each.trumps, *"A" * each.aces, *"J" * each.jacks)) for each in read.holdings)
    assert (read.code, spelt) == (code, holdings)


def test_every_code_has_a_case():
    assert {code for _, _, code, _ in CASES} == set(get_args(Code))


def test_an_overcall_names_the_opening_that_it_stands_for_and_a_raise_its_sum():
    assert meaning_of_last("90S 110H").params == {"bid": "90S", "height": 90}
    assert meaning_of_last("80H 90S 110H").params == {"added": 30}


@pytest.mark.parametrize("preset", ["standard", "sa-ta", "contree", "belote"])
def test_any_call_has_a_meaning_which_is_the_same_whatever_the_hands(preset):
    rules, rng = Rules.preset(preset), random.Random(1)
    for seed in range(40):
        deal = Deal.new(rules, seed=seed)
        hidden = [*(card for hand in deal.hands.values() for card in hand), *deal.stock[1:]]
        rng.shuffle(hidden)
        size = len(deal.hands[Seat.S])
        hands = {seat: hidden[n * size : (n + 1) * size] for n, seat in enumerate(Seat)}
        other = Deal.new(rules, hands=hands, stock=[deal.turned, *hidden[4 * size :]] if deal.turned else None)
        while deal.turn and not deal.play:
            legal = deal.legal(deal.turn)
            move = Move(deal.turn, rng.choice([legal[0]] * 8 + [*legal[:14], legal[-1]]))
            assert meaning(deal.view(move.seat).calling(), move) == meaning(other.view(move.seat).calling(), move)
            deal, other = deal.act(*move), other.act(*move)


def holds(hand, holding, strain):
    others = [card.rank for card in hand if card.suit != strain]
    return set(holding.trumps) <= set(hand) and others.count("A") >= holding.aces


def test_what_a_club_bot_is_said_to_show_is_in_its_hand():
    club, checked = create("club"), set()
    for seed in range(150):
        deal = Deal.new(Rules(), seed=seed)
        while deal.turn and not deal.play:
            view = deal.view(deal.turn)
            move = Move(deal.turn, club.choose(view))
            read = meaning(view.calling(), move)
            if read.holdings and move.action != "pass":
                assert any(holds(view.hand, each, move.action.strain) for each in read.holdings), deal
                checked.add(read.code)
            deal = deal.act(*move)
    assert {"opening", "overcall", "raise"} <= checked
