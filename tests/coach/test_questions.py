"""An auction as people say it."""

import pytest

from coinche import Rules
from coinche.coach.questions import ask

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
        "غرب ۸۰ پیک", "غرب: هشتاد پیک", "۸۲ حکم پیک",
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
    ],
)
def test_an_auction_in_doubt_is_refused(auction, message):
    with pytest.raises(ValueError, match=message):
        heard(auction)
