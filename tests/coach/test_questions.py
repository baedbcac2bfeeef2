"""The calls of both games as people say them."""

import pytest

from coinche import Rules
from coinche.coach.questions import Turn, ask

HAND = "JH 9H AH 7H AS 10S 8D 7C"


def heard(auction, **options):
    view = ask(HAND, auction, Rules(no_trumps=True, all_trumps=True, **options))
    return " ".join([*map(repr, view.calls), f"{view.seat}?"])


@pytest.mark.parametrize(
    "auction",
    [
        "Ouest 80 pique", "82 pique", "O 80P", "W 80 S", "80 ♠ Pique", "80 pique ♠️", "pique 80", "80, pique",
        "Ouest a dit 80 à pique", "Ouest annonce 80 atout pique.", "Ouest - 80 pique", "Ouest, 80 pique",
        "80 pique par Ouest", "80 pique (Ouest)", "quatre-vingts pique", "à gauche 80 pique", "West bids eighty spades",
        "غرب ۸۰ پیک", "غرب: هشتاد پیک", "۸۲ حکم پیک", "Ouest prend 80 pique", "je prends à pique 80",
    ],
)  # fmt: skip
def test_an_opening_by_west(auction):
    assert heard(auction.removeprefix("à ")) == heard(auction) == "W:80S S?"


@pytest.mark.parametrize(
    ("auction", "calls"),
    [
        ("100 ♣ Trèfle", "W:100C S?"),
        ("80 pique, je coinche", "N:80S W:coinche S?"),
        ("Ouest 80 pique, je coinche", "W:80S S:coinche E?"),
        ("je passe, 80 pique, passe, passe", "S:pass E:80S N:pass W:pass S?"),
        ("80 pique, Nord passe", "E:80S N:pass W?"),
        ("W 80 pique S passe", "W:80S S:pass E?"),
        ("80 pique Nord, passe Ouest", "N:80S W:pass S?"),
        ("Nord 80 pique coinché par Est", "N:80S E:coinche N?"),
        ("mon partenaire dit 90 cœur, passe", "N:90H W:pass S?"),
        ("80 ♠ cœur 90", "N:80S W:90H S?"),
        ("quatre-vingt-dix carreau, cent dix sans-atout, 120 TA", "E:90D N:110NT W:120AT S?"),
        ("شمال صد و ده بی‌حکم، غرب کوانش", "N:110NT W:coinche S?"),
        ("80S-pass", "N:80S W:pass S?"),
        ("100 à T", "W:100C S?"),
    ],
)
def test_an_auction_is_read_with_its_seats(auction, calls):
    assert heard(auction) == calls


def test_a_number_stands_for_another_bid_only_where_the_rules_leave_no_doubt():
    assert heard("112 pique", extra_two="always") == "W:110S S?"
    assert heard("250 pique", capot_coinche="bid") == "W:capotS S?"
    assert heard("250 pique", max_bid=650) == "W:250S S?"
    assert heard("270 pique", max_bid=260, capot_points=270, capot_coinche="bid") == "W:capotS S?"


@pytest.mark.parametrize(
    ("auction", "message"),
    [
        ("100 ♣ pique", "“PIQUE” is not a call"),
        ("85 pique", "in tens"),
        ("112 pique", "in tens"),
        ("Ouest", "“OUEST” is not a call"),
        ("Nord Ouest 80 pique", "“NORD” is not a call"),
        ("partenaire 80 pique", "not your turn"),
        ("Nord 80 pique, Sud passe", "West's turn"),
        ("je ne coinche pas", "is not a call"),
        ("80 pique, je prends", "Nobody takes in Coinche"),
        ("Ouest prend à pique", "Nobody takes in Coinche"),
        ("une", "“UNE” is not a call"),
    ],
)
def test_an_auction_in_doubt_is_refused(auction, message):
    with pytest.raises(ValueError, match=message):
        heard(auction)


FIVE = "JH 9H AS 8D 7C"
BELOTE = Rules.preset("belote", no_trumps=True, all_trumps=True)


def taken(calls, *when):
    view = ask(FIVE, calls, BELOTE, turned="10 de cœur", when=Turn(*when))
    assert (set(view.hand), view.turned) == (set(FIVE.split()), "10H")
    return " ".join([*map(repr, view.calls), f"{view.seat}?"])


@pytest.mark.parametrize(
    "calls",
    [
        "je prends", "Ouest prend", "Ouest a pris à cœur", "prise cœur par Ouest", "à gauche prend atout ♥", "takeH",
        "W:takeH", "West takes", "West takes hearts", "غرب برمی‌دارد", "غرب دل را برداشت",
    ],
)  # fmt: skip
def test_a_take_of_the_turned_suit_by_west(calls):
    assert taken(calls) == "W:takeH S?"


@pytest.mark.parametrize(
    ("calls", "when", "read"),
    [
        ("", (), "S?"),
        ("passe, une", (), "N:pass W:pass S?"),
        ("", (4,), "E:pass N:pass W:pass S?"),
        ("", (None, 2), "S:pass E:pass N:pass W:pass S?"),
        ("deux", (), "W:pass S:pass E:pass N:pass W:pass S?"),
        ("une une une une deux", (2, 2), "W:pass S:pass E:pass N:pass W:pass S?"),
        ("Ouest prend à pique", (2, 2), "W:pass S:pass E:pass N:pass W:takeS S?"),
        ("W:takeS", (2, 2), "W:pass S:pass E:pass N:pass W:takeS S?"),
        ("mon partenaire prend, passe", (4, 1), "E:pass N:takeH W:pass S?"),
        ("Nord prend sans atout, W passe", (), "N:takeNT W:pass S?"),
        ("je prends", (1, 1), "S:pass E:pass N:pass W:takeH S?"),
    ],
)
def test_passes_that_are_left_out_follow_from_the_place_and_the_round(calls, when, read):
    assert taken(calls, *when) == read


@pytest.mark.parametrize(
    ("hand", "turned", "meant"),
    [("VC 9C 1P 8K 7T", "10C", "10H"), ("JH 9H AS 8D 7C", "10C", "10C"), ("V♥ 9♥ A♦ 8♦ 7♣", "AS", "AS")],
)
def test_the_turned_card_is_read_in_the_hands_language(hand, turned, meant):
    assert ask(hand, "", BELOTE, turned=turned).turned == meant


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"turned": " "}, "no_turned_card"),
        ({"turned": "9♥"}, "turned_card_held"),
        ({"turned": "7H 8H"}, "one_turned_card"),
        ({"turned": "onze"}, "not_a_card"),
        ({"hand": "JH 9H AS 8D"}, "not_five_cards"),
        ({"hand": "A♠ 7♠ 8♠ 9♠ 7♦", "turned": "10C", "letter_c": "ask"}, "which_c"),
        ({"auction": "85 pique"}, "bid_not_played"),
        ({"auction": "Ouest prend 80 pique"}, "bid_not_played"),
        ({"auction": "coinche"}, "bid_not_played"),
        ({"auction": "je ne prends pas"}, "not_take_or_pass"),
        ({"auction": "Ouest prend à pique"}, "take_turned_suit"),
        ({"auction": "deux, une"}, "rounds_mixed"),
        ({"auction": "deux", "when": Turn(2, 1)}, "calls_misfit"),
        ({"auction": "passe passe", "when": Turn(1, 1)}, "calls_misfit"),
        ({"auction": "deux deux deux deux"}, "take_ended"),
        ({"auction": "je prends", "rules": Rules.preset("belote")}, "take_ended"),
        ({"rules": Rules()}, "turned_in_coinche"),
        ({"rules": Rules(), "hand": HAND, "turned": "", "when": Turn(2)}, "round_in_coinche"),
    ],
)
def test_a_question_of_belote_is_refused_with_its_cause(changes, code):
    with pytest.raises(ValueError) as raised:
        ask(**{"hand": FIVE, "auction": "", "rules": BELOTE, "turned": "10H"} | changes)
    assert raised.value.code == code
