import pytest

from coinche.bots import create
from coinche.bots.club.odds import chances
from coinche.bots.knowledge import Knowledge
from tests.bots.positions import position, wild_deals

HAND = "AS 8S 8H KD 8D 9C 8C 7C"
AUCTION = "E:80H N:pass W:pass S:pass"
NO_SPADE = "AD 10D QD JD AC 10C"


def holders(actions, **options):
    return Knowledge.of(position(HAND, f"{AUCTION} {actions}", dealer="S", **options).view("S")).holders


def test_the_true_deal_is_never_ruled_out():
    for seed in range(200):
        for deal in wild_deals(seed, create("beginner")):
            if deal.play:
                knowledge = Knowledge.of(deal.view(deal.turn))
                for seat in deal.turn.round[1:]:
                    hand = deal.play.hands[seat]
                    assert knowledge.sizes[seat] == len(hand)
                    assert all(seat in knowledge.holders[card] for card in hand), deal


def test_a_discard_denies_trumps_only_when_an_opponent_was_winning():
    known = holders("E:10S N:7D W:7S", others={"N": f"{NO_SPADE} KC"})
    assert known["KS"] == known["JH"] == ("E", "W")
    known = holders("E:10S N:7S W:7D", others={"W": f"{NO_SPADE} KC"})
    assert (known["KS"], known["JH"]) == (("E", "N"), ("E", "N", "W"))


@pytest.mark.parametrize("undertrump", [True, False])
def test_a_discard_on_a_trumped_trick_follows_the_rule_in_force(undertrump):
    others = {"N": "9D QC JC 7H 10H QH KH", "W": f"{NO_SPADE} KC"}
    known = holders("E:10S N:AH W:7D", others=others, undertrump=undertrump)
    assert "W" not in known["9H"]
    assert ("W" in known["7H"]) is not undertrump


@pytest.mark.parametrize("must_raise", [True, False])
def test_a_low_trump_sets_a_ceiling_when_it_had_to_beat(must_raise):
    known = holders("E:AH N:7H W:10H", others={"E": "JH 9H KH QH"}, raise_over_partner=must_raise)
    assert "N" not in known["JH"]
    assert ("W" in known["JH"]) is not must_raise


def test_a_belote_places_a_card_and_silence_denies_it():
    assert holders("E:KH N:JH W:7H", others={"E": "QH"})["QH"] == ("E",)
    assert holders("E:KH N:JH W:7H", others={"W": "QH"})["QH"] == ("N", "W")
    assert holders("E:KH N:JH W:7H", others={"W": "QH"}, belote="none")["QH"] == ("E", "N", "W")


def test_shown_announcements_place_their_cards():
    known = holders("E:declare E:7S N:9S W:10S S:AS", others={"E": "AC KC QC"}, preset="annonces")
    assert known["AC"] == known["QC"] == ("E",)


def test_a_bid_makes_its_cards_likely_but_never_certain():
    view = position(HAND, "S:pass E:pass N:90H W:pass S:pass E:pass").view("S")
    odds = chances(view, Knowledge.of(view))
    assert 0.8 < odds["N"]["JH"] < 1
    assert sum(odds["N"].values()) == pytest.approx(8, abs=0.2)
    assert sum(held["JH"] for held in odds.values()) == pytest.approx(1)


def chance_of(seat, card, *args, **options):
    view = position(*args, **options).view("S")
    return chances(view, Knowledge.of(view))[seat][card]


def test_a_pass_of_partners_bid_and_a_low_lead_make_an_ace_unlikely():
    hand, auction = "8H 7H KS 8S KD 8D 8C 7C", "E:80H N:pass W:pass S:pass E:7S N:9S W:JS"
    assert chance_of("W", "AD", hand, auction, dealer="S") < 0.2
    assert chance_of("E", "AS", hand, auction, dealer="S") < chance_of("E", "AD", hand, auction, dealer="S") / 2


def test_a_ten_given_to_a_lost_trick_was_probably_alone():
    hand, auction = "8H 7H 9S 8S KD 8D 8C 7C", "E:80H N:pass W:pass S:pass E:AS N:10S W:JS"
    assert chance_of("N", "7S", hand, auction, dealer="S") < 0.15
