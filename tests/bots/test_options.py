"""House rules that change what a hand or a result is worth."""

import numpy as np
import pytest

from coinche.bots import create, valuation
from coinche.bots.card_bits import bits_of
from coinche.bots.expert.read_announcements import likelihood
from coinche.bots.expert.worth import Scale
from coinche.bots.extras import SWEEP, Extras, extras
from coinche.game.actions import parse_action
from coinche.game.cards import Strain
from coinche.game.contract import Contract
from coinche.game.seats import SEATS, Seat
from tests.bots.positions import belote, choice, position

ACES = "AS AH AD AC 7S 9H 7D 9C"
NO_EXTRAS = Extras((0, 0), (0, 0))
TAKE = Contract(Seat.S, parse_action("takeH"))


def margins(view, counted=NO_EXTRAS, contract=TAKE, for_match=False):
    return Scale(view, for_match).margins(contract, counted, doubt=0)


@pytest.mark.parametrize(("litige", "margin"), [("held", -81), ("fails", -162 - 50), ("makes", 50)])
def test_the_expert_tells_a_litige_from_the_points_beside_it(litige, margin):
    view = belote("JH 9H AS 10S 7C", "8H", held=50, litige=litige)
    assert list(margins(view)[80:83]) == [-162 - 50, margin, 2 + 50]


def test_takers_who_win_nothing_are_taken_to_be_swept():
    assert list(margins(belote("JH 9H AS 10S 7C", "8H"))[:3]) == [-252, -162, -162]


def test_under_deals_the_expert_plays_for_points_whatever_the_totals():
    view = belote("JH 9H AS 10S 7C", "8H", totals={"NS": 990, "EW": 900}, deals=12)
    assert list(margins(view, for_match=True)[[70, 100, SWEEP]]) == [-162, 38, 252]
    deal = position("QS 9S 8S 7H KD 8D AC 8C", "E:90H N:pass W:110H", dealer="S", deals=12)
    assert create("expert").choose(deal.view("S", {"NS": 1650, "EW": 1950})) == "pass"


def test_a_side_that_needs_a_trick_to_win_is_not_yet_the_winner_when_swept():
    def after_sweeping(**options):
        view = belote("JH 9H AS 10S 7C", "8H", totals={"NS": 700, "EW": 990}, **options)
        return margins(view, Extras((0, 20), (0, 0)), for_match=True)[SWEEP]

    assert after_sweeping(win_needs_trick=True) > after_sweeping() + 300


def test_a_sweep_takes_the_defenders_announcements_where_they_are_lost():
    view = belote("JH 9H AS 10S 7C", "8H", announcements=True, swept_announcements="lost")
    assert margins(view, Extras((0, 0), (0, 50)))[SWEEP] == 302


@pytest.mark.parametrize(("carres", "points"), [("same", 100), ("aces-tens", 200)])
def test_a_carre_of_aces_at_no_trumps_is_worth_what_the_rules_say(carres, points):
    options = {"announcements": True, "no_trumps": True, "no_trumps_carres": carres}
    actions = "W:80NT S:pass E:pass N:pass W:declare W:AS"
    deal = position("8S 10S 8H 10H 8D 10D 8C QC", actions, dealer="N", others={"W": ACES}, **options)
    view, dealt = deal.view("S"), [bits_of(deal.hands[seat]) for seat in SEATS]
    assert likelihood(view, np.array([dealt]))[0] > 0.5
    assert extras(view, view.contract, dealt).announcements[0] >= points
    assert valuation.announcements(deal.hands["W"], Strain.NO_TRUMPS, deal.rules) == pytest.approx(points, abs=15)
    assert valuation.announcements(deal.hands["W"], Strain.HEARTS, deal.rules) == 85


def test_a_belote_that_does_not_count_does_not_support_a_bid():
    hand = "JH KH QH 7S 8S 7D 8D 7C"
    assert choice(hand) == "80H"
    assert choice(hand, belote_counts=False) == "pass"


def test_the_club_player_bids_a_generale_only_if_it_beats_the_capots_stake():
    hand, options = "JH 9H AH 10H KH AS 10S AD", {"generale": True, "generale_points": 600}
    assert choice(hand, **options) == "generaleH"
    assert choice(hand, **options, capot_points=400) == "capotH"


def test_the_club_player_leaves_a_number_that_is_staked_as_high_as_a_capot():
    hand, calls = "JH 9H AH 10H KH AS 10S AD", "N:160H W:pass"
    assert choice(hand, calls, dealer="E") == "capotH"
    assert choice(hand, calls, dealer="E", capot_points=160) == "pass"
