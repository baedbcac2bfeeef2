"""The take of classic Belote, and what the bots know in its play."""

import random

import numpy as np
import pytest

from coinche import Deal, Rules
from coinche.arena.duplicate import deals
from coinche.bots import LEVELS, create
from coinche.bots.card_bits import bits_of, cards_of
from coinche.bots.club.odds import chances
from coinche.bots.expert import Expert
from coinche.bots.expert.calls import appraise_calls
from coinche.bots.expert.sampling import sample
from coinche.bots.knowledge import Knowledge
from coinche.game.cards import PACK
from coinche.game.seats import SEATS
from tests.bots.positions import belote

ROUND = "pass pass pass pass"
LAST = f"{ROUND} pass pass pass"
JUNK = "7S 8S 7D QD 8C"
STRONG = "JH 9H AS 10S 7C"


def said(view, level="club"):
    action, reason = create(level).decide(view)
    return action, reason.code


def share(view, seat, card):
    layouts = sample(view, 1000, np.random.default_rng(0))
    return np.average(layouts.held[:, SEATS.index(seat)] & bits_of([card]) > 0, weights=layouts.weights)


def means(view):
    return appraise_calls(view, view.legal, 48, 0).means()


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_a_plain_take_and_passes_a_plain_pass(level):
    assert said(belote(STRONG, "8H"), level) == ("takeH", "take_jack_and_nine")
    assert said(belote(JUNK, "8H"), level) == ("pass", "pass_turned")
    assert said(belote("JH 9H AH 10S 7C", "8D", ROUND), level) == ("takeH", "take_jack_and_nine")
    assert said(belote(JUNK, "8H", ROUND), level) == ("pass", "pass_second_round")


@pytest.mark.parametrize("level", LEVELS)
def test_it_counts_the_turned_card_as_its_own(level):
    hand = "9H 7S AD 8C 7C"
    assert said(belote(hand, "JH"), level)[0] == "takeH"
    assert said(belote(hand, "7H"), level)[0] == "pass"


@pytest.mark.parametrize("level", LEVELS)
def test_it_says_when_a_turned_jack_forces_it(level):
    assert said(belote(JUNK, "JH", jack_forced=True), level) == ("takeH", "take_forced")


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_no_trumps_on_aces_and_all_trumps_on_jacks(level):
    options = {"no_trumps": True, "all_trumps": True}
    assert said(belote("AS 10S AD AC 10C", "7H", LAST, "S", **options), level)[0] == "takeNT"
    assert said(belote("JS JD JC JH 9H", "7H", LAST, "S", **options), level)[0] == "takeAT"


def test_the_club_player_takes_over_an_opponent_sooner_than_over_partner():
    hand, options = "AS 10S AD 8C 7C", {"no_trumps": True}
    assert said(belote(hand, "8H", "takeH", dealer="N", **options))[0] == "takeNT"
    assert said(belote(hand, "8H", "takeH pass", dealer="E", **options)) == ("pass", "pass_partner_took")
    assert said(belote(JUNK, "8H", "takeH", dealer="N", **options)) == ("pass", "pass_taken")


def test_a_belote_tips_a_take_only_where_it_counts():
    assert said(belote("KH 8H AS 8D 7C", "QH")) == ("takeH", "take_belote")
    assert said(belote("KH 8H AS 8D 7C", "QH", belote_counts=False))[0] == "pass"


def test_everyone_knows_that_the_taker_has_the_turned_card():
    view = belote(JUNK, "8H", "pass takeH")
    assert view.phase == "play"
    assert Knowledge.of(view).holders["8H"] == ("E",)
    assert share(view, "E", "8H") == 1


def test_a_take_makes_the_jack_likely_but_proves_nothing():
    view = belote("7S 8S 9S 10S JS", "8D", "pass takeD")
    assert 0.55 < share(view, "E", "JD") < 0.97
    assert 0.55 < chances(view, Knowledge.of(view))["E"]["JD"] < 0.97


def test_the_expert_reads_a_pass_softly():
    before, after = belote(JUNK, "9H"), belote(JUNK, "9H", "pass", dealer="N")
    assert share(before, "W", "JH") == pytest.approx(5 / 26, abs=0.05)
    assert 0 < share(after, "W", "JH") < 0.07


def test_whoever_takes_in_a_sampled_deal_gets_the_turned_card_and_keeps_their_five():
    view = belote(STRONG, "8H", "pass", dealer="N")
    layouts = sample(view, 20, np.random.default_rng(0))
    assert set(layouts.held[:, 0]) == {bits_of(view.hand)}
    for place, taker in enumerate(SEATS):
        dealt = layouts.taken_by(view.seat, taker)
        assert (dealt & layouts.held == layouts.held).all()
        for hands in dealt.tolist():
            assert "8H" in cards_of(hands[place])
            assert [len(cards_of(hand)) for hand in hands] == [8] * 4
            assert cards_of(sum(hands)) == PACK


def test_a_pass_is_worth_what_follows_it():
    # The last pass throws the deal in. Passing a jack hands it to the next seat. A good suit can still be taken later.
    assert means(belote(JUNK, "8H", LAST, dealer="S"))["pass"] == 0
    assert means(belote(JUNK, "JH"))["pass"] < -20
    assert means(belote("JS 9S AS 10S AD", "7H"))["pass"] > 30


def test_held_points_raise_the_stakes_both_ways():
    assert means(belote("JH 9H AH AS AD", "10H", held=81))["takeH"] == pytest.approx(
        means(belote("JH 9H AH AS AD", "10H"))["takeH"] + 81, abs=2
    )
    assert means(belote(JUNK, "7H", held=81))["takeH"] < means(belote(JUNK, "7H"))["takeH"] - 20


@pytest.mark.parametrize("totals", [{"NS": 800, "EW": 100}, {"NS": 100, "EW": 800}])
def test_the_totals_do_not_make_it_fear_or_seek_a_deal_thrown_in(totals):
    assert said(belote(JUNK, "8H", LAST, "S", totals), "expert")[0] == "pass"
    assert said(belote("JS 9S AS 7D 8C", "8H", LAST, "S", totals), "expert")[0] == "takeS"


@pytest.mark.parametrize("level", LEVELS)
def test_shuffling_the_stock_and_the_other_hands_changes_no_take(level):
    bot, draw = Expert(samples=4) if level == "expert" else create(level), random.Random(0)
    for deal in deals(Rules.preset("belote-annonces", no_trumps=True), range(4)):
        while not deal.play and (seat := deal.turn):
            unseen = [card for card in PACK if card not in (*deal.hands[seat], deal.turned)]
            draw.shuffle(unseen)
            hands = {other: unseen[5 * n : 5 * n + 5] for n, other in enumerate(seat.round[1:])}
            twin = Deal.new(
                deal.rules, deal.dealer, {**hands, seat: deal.hands[seat]}, stock=[deal.turned, *unseen[15:]]
            )
            for move in deal.actions:
                twin = twin.act(*move)
            assert bot.decide(twin.view(seat)) == bot.decide(deal.view(seat))
            deal = deal.act(seat, "pass")
