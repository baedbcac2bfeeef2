import pytest

from coinche import Deal, Rules
from coinche.arena.duplicate import deals
from coinche.bots import create
from tests.bots.positions import choice, decision

WE_TAKE = "S:90H E:pass N:pass W:pass"
EAST_LEADS = "E:80H N:pass W:pass S:pass"


def test_the_taker_draws_trumps_then_stops():
    hand = "JH 9H AH 7H AS 8S 8D 7C"
    first = f"{WE_TAKE} S:JH E:8H N:QH W:KH"
    assert decision(hand, WE_TAKE).reason.code == "draw_trumps"
    assert choice(hand, first, others={"E": "10H"}) == "9H"
    assert choice(hand, f"{first} S:9H E:10H N:7D W:8C").suit != "H"


def test_it_does_not_draw_partners_trumps():
    others = {"N": "10H KH QH 8H"}
    assert choice("JH 9H AH 7H AS 8S 8D 7C", f"{WE_TAKE} S:JH E:7S N:8H W:7D", others=others) == "AS"


def test_it_drives_out_the_jack_with_a_small_trump():
    assert choice("9H AH 8H 7H AS 8S 8D 7C", "S:80H E:pass N:pass W:pass") in ("8H", "7H")


def test_it_leads_a_trump_to_partner_who_bid_them():
    assert choice("8H 7H AS 8S KD 8D 8C 7C", "S:pass E:pass N:90H W:pass S:100H E:pass N:pass W:pass") == "7H"


def test_a_defender_cashes_an_ace_and_leads_no_trump():
    auction = "S:pass E:80H N:pass W:pass S:pass"
    assert choice("9H 7H AS 8S KD 8D 8C 7C", auction) == "AS"
    assert choice("9H 7H 10S 8S 10D 8D 8C 7C", auction) in ("8C", "7C")


def test_a_ten_is_master_once_the_ace_has_gone():
    actions = "S:90NT E:pass N:pass W:pass S:AS E:7S N:8S W:9S"
    assert choice("AS 10S 8H 7H KD 8D 8C 7C", actions, "sa-ta") == "10S"


def test_at_no_trumps_the_taker_sets_up_a_suit_before_cashing_lone_aces():
    assert choice("AS 8S 10H KH AD QD 8D AC", "S:90NT E:pass N:pass W:pass", "sa-ta") == "KH"


def test_it_gives_points_to_partners_trick_and_none_to_an_opponents():
    hand = "10S 7S 8H 7H KD 8D 8C 7C"
    assert choice("10D 7D 8H 7H KS 8S 8C 7C", f"{EAST_LEADS} E:AD N:8D W:9D", dealer="S") == "7D"
    assert choice(hand, f"{EAST_LEADS} E:9S N:JH W:8S", dealer="S", others={"N": "AD 10D QD JD AC 10C KC"}) == "10S"


def test_it_discards_points_rather_than_trump_partners_trick():
    played = decision("JH 7H 10D 8D KC 9C 8C 7C", f"{EAST_LEADS} E:7S N:AS W:8S", dealer="S")
    assert (played.action, played.reason.code) == ("10D", "give_points")


def test_it_keeps_its_jack_when_partner_holds_the_trick():
    actions = f"{EAST_LEADS} E:7H N:9H W:8H"
    hand, others = "JH QH AS 8S KD 8D 8C 7C", {"E": "AH 10H KH"}
    assert choice(hand, actions, dealer="S", others=others, raise_over_partner=False) == "QH"
    assert decision(hand, actions, dealer="S", others=others).reason.code == "only_card"


def test_it_wins_with_the_cheapest_trump():
    assert choice("JH 9H 7H AD 8D 9C 8C 7C", f"{EAST_LEADS} E:AS N:7S W:8S", dealer="S") == "7H"


def test_it_takes_a_rich_trick():
    assert choice("AS 7S 8H 7H KD 8D 8C 7C", f"{EAST_LEADS} E:10S N:8S W:KS", dealer="S") == "AS"


def test_it_keeps_out_of_the_way_of_partners_generale():
    auction = "S:pass E:pass N:generaleH"
    assert choice("AS 10S 7S 8D KD 9C 8C 7C", f"{auction} N:KS W:8S", "sa-ta") == "7S"
    assert choice("AS 10S 7S 8D KD 9C 8C 7C", f"{auction} N:JH W:7H", "sa-ta") == "AS"
    assert choice("AS 10S 7S AD KD AC 10C KC", auction, "sa-ta", generale_leads=False) == "7S"


def test_against_a_capot_it_keeps_its_winner():
    actions = "E:capotH E:JH N:7H W:8H"
    assert choice("AS 10S 9D 8D 7D 9C 8C 7C", actions, dealer="S") not in ("AS", "10S")


@pytest.mark.parametrize(("bid", "second"), [("capotH", "QH/silent"), ("80H", "QH")])
def test_the_rebelote_is_kept_back_only_when_the_deal_is_lost(bid, second):
    actions = f"E:pass N:{bid} W:pass S:pass E:pass E:JH N:7H W:8H S:KH E:9H N:10H W:AH"
    assert choice("KH QH AS 8S KD 8D 8C 7C", actions, "tournament", dealer="S") == second


@pytest.mark.parametrize("preset", ["standard", "sa-ta", "tournament"])
def test_in_last_seat_no_jack_or_trump_is_wasted_on_partners_trick(preset):
    bot, chances = create("club"), 0
    for deal in deals(Rules.preset(preset, raise_over_partner=False), range(120)):
        while deal.turn:
            view = deal.view(deal.turn)
            action = bot.choose(view)
            if view.trick and len(view.trick.cards) == 3 and view.trick.winner is view.seat.partner:
                strain, cards = view.contract.bid.strain, [card for card in view.legal if card in view.hand]
                trumps = [card for card in cards if card.suit == strain]
                jacks = [card for card in cards if card.rank == "J" and strain in ("AT", card.suit)]
                for precious in (trumps, jacks):
                    if 0 < len(precious) < len(cards):
                        assert action not in precious, deal
                        chances += 1
            deal = deal.act(view.seat, action)
    assert chances > 10


@pytest.mark.parametrize(
    ("seed", "actions", "spared"),
    [
        (85, "pass pass pass pass pass pass pass takeD", "JD"),
        (123, "pass takeH AD 10H JD 7D JH 7H KH 8H", "9H"),
        (5, "pass pass pass takeC", "JD"),
    ],
    ids=["a defender's best trump", "a taker's last trump", "a lone card"],
)
def test_it_is_sparing_with_its_leads(seed, actions, spared):
    deal = Deal.new(Rules.preset("belote"), dealer="W", seed=seed)
    for action in actions.split():
        deal = deal.act(deal.turn, action)
    assert spared in deal.legal(deal.turn)
    assert create("club").choose(deal.view(deal.turn)).suit != spared[-1]
