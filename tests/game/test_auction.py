import pytest

from tests.game.table import after, dealt, legal, words


def auction(moves="", **options):
    return after(dealt(**options), moves)


def bids(deal):
    return legal(deal) - words("pass coinche surcoinche")


def test_the_seat_after_the_dealer_opens_from_80_to_capot():
    deal = auction()
    assert deal.turn == "S"
    assert legal(deal) == {"pass"} | {f"{height}{suit}" for height in [*range(80, 181, 10), "capot"] for suit in "SHDC"}
    assert [deal.legal(seat) for seat in "ENW"] == [(), (), ()]


def test_four_passes_end_the_deal_with_no_score():
    assert auction("S:pass E:pass N:pass").turn == "W"
    deal = auction("S:pass E:pass N:pass W:pass")
    assert (deal.turn, deal.result.made, deal.result.scores) == (None, None, {"NS": 0, "EW": 0})


def test_a_player_who_passed_may_outbid_partner_and_the_first_seat_still_leads():
    deal = auction("S:pass E:pass N:80H W:90S S:pass E:100D N:pass W:pass")
    assert deal.view("S").phase == "auction"
    deal = deal.act("S", "pass")
    assert (deal.view("S").phase, deal.turn, deal.contract) == ("play", "S", ("E", "100D", False, False))


@pytest.mark.parametrize(
    ("options", "last", "above"),
    [
        ({"max_bid": 90}, "80S", "90S 90H 90D 90C capotS capotH capotD capotC"),
        ({"max_bid": 650}, "650C", "capotS capotH capotD capotC"),
        ({"no_trumps": True}, "180H", "capotS capotH capotD capotC capotNT"),
        ({"all_trumps": True}, "180H", "capotS capotH capotD capotC capotAT"),
        ({"generale": True}, "capotH", "generaleS generaleH generaleD generaleC"),
        ({"capot_coinche": "bid"}, "capotC", ""),
        ({"ranked_suits": True}, "180D", "180H 180S capotS capotH capotD capotC"),
        (
            {"ranked_suits": True, "capot_coinche": "bid", "no_trumps": True, "all_trumps": True},
            "capotS",
            "capotNT capotAT",
        ),
    ],
)
def test_what_outbids(options, last, above):
    assert bids(auction(f"S:{last}", **options)) == words(above)


@pytest.mark.parametrize(
    ("bid", "options", "phase", "coinche"),
    [
        ("capotC", {}, "play", False),
        ("capotC", {"ranked_suits": True}, "play", False),
        ("capotC", {"generale": True}, "auction", False),
        ("generaleC", {"generale": True}, "play", False),
        ("capotC", {"capot_coinche": "bid"}, "auction", True),
        ("generaleC", {"generale": True, "capot_coinche": "total"}, "auction", True),
    ],
)
def test_a_top_bid_that_cannot_be_coinched_ends_the_auction(bid, options, phase, coinche):
    view = auction(f"S:{bid}", **options).view("E")
    assert (view.phase, "coinche" in view.legal) == (phase, coinche)


@pytest.mark.parametrize(("leads", "leader"), [(True, "E"), (False, "S")])
def test_who_leads_against_a_generale(leads, leader):
    assert auction("S:pass E:generaleH", generale=True, generale_leads=leads).turn == leader


@pytest.mark.parametrize(("when", "who"), [("any-time", "EW"), ("in-turn", "W"), ("open", "W")])
def test_who_may_coinche(when, who):
    deal = auction("S:80H E:pass N:pass", coinche=when)
    assert "".join(seat for seat in "SENW" if "coinche" in deal.legal(seat)) == who


def test_the_takers_answer_a_coinche_starting_after_the_coincher():
    deal = auction("S:80H W:coinche")
    assert (deal.turn, legal(deal), legal(deal, "N")) == ("S", words("pass surcoinche"), {"surcoinche"})
    assert legal(deal, "E") == legal(deal, "W") == set()
    deal = deal.act("S", "pass")
    assert (deal.turn, legal(deal), legal(deal, "S")) == ("N", words("pass surcoinche"), set())
    assert deal.act("N", "pass").view("S").phase == "play"


def test_a_surcoinche_starts_the_play():
    view = auction("S:80H W:coinche N:surcoinche").view("S")
    assert (view.phase, view.contract) == ("play", ("S", "80H", True, True))


def test_in_turn_the_second_taker_waits():
    deal = auction("S:80H E:coinche", coinche="in-turn")
    assert (deal.turn, legal(deal), legal(deal, "S")) == ("N", words("pass surcoinche"), set())


def test_an_open_auction_goes_on_and_a_higher_bid_cancels_both_doubles():
    deal = auction("S:80H E:coinche N:surcoinche W:pass S:pass", coinche="open")
    assert deal.act("E", "90C").contract == ("E", "90C", False, False)
    view = deal.act("E", "pass").view("S")
    assert (view.phase, view.contract) == ("play", ("S", "80H", True, True))


def test_in_two_stages_the_late_cards_come_after_the_auction():
    deal = dealt(S="7S 8S 9S 7H 8H 9H AD AC", two_stage=True)
    assert set(deal.view("S").hand) == words("7S 8S 9S 7H 8H 9H")
    assert set(deal.act("S", "capotH").view("S").hand) == words("7S 8S 9S 7H 8H 9H AD AC")
