import pytest

from coinche.game.announcements import combinations
from coinche.game.cards import Card
from coinche.game.seats import Seat
from tests.game.table import dealt, finished, taken


@pytest.mark.parametrize(
    ("hand", "found"),
    [
        ("JS JH JD JC 9S 9H 9D 9C", [(200, "JS"), (150, "9S")]),
        ("AS AH AD AC QS QH QD QC", [(100, "AS"), (100, "QS")]),
        ("10S 10H 10D 10C KS KH KD KC", [(100, "10S"), (100, "KS")]),
        ("8S 8H 8D 8C 7S 7H 7D 7C", []),
        ("8S 8H 8D 8C 7S 9S AH AD", [(20, "9S")]),
        ("9H 10H JH QH AS 10S KS 7D", [(50, "QH")]),
        ("7H 8H 9H JH QH KH 7S 7D", [(20, "KH"), (20, "9H")]),
        ("7H 8H 9H 10H JH QH KH AH", [(100, "AH")]),
        pytest.param("KS KH KD KC AS QS JS 7D", [(100, "KS")], id="a carré breaks a run"),
        pytest.param("KS KH KD KC QS JS 10S 7D", [(100, "KS"), (20, "QS")], id="a carré shortens a run"),
    ],
)
def test_what_a_hand_holds(hand, found):
    held = combinations(Seat.S, [Card(card) for card in hand.split()])
    assert [(combination.points, combination.cards[0]) for combination in held] == found


def first_trick(hands, bid="80C", quiet="", **options):
    """Everyone declares who may, but for the `quiet` seats."""
    deal = taken(dealt(*hands, announcements=True, no_trumps=True, all_trumps=True, **options), bid)
    for seat in "SENW":
        assert deal.view(seat).shown == ()
        if "declare" in deal.legal(seat) and seat not in quiet:
            deal = deal.act(seat, "declare")
        deal = deal.act(seat, deal.legal(seat)[0])
    return deal


def counted(deal):
    return {line.code: (line.NS, line.EW) for line in finished(deal).result.count}.get("announcements", (0, 0))


TIED = ("AS KS QS 7D 9D 7C 9C JC", "AH KH QH 8D 10D 8C 10C QC")
CARRE_AND_RUN = ("AS KS JS 10S 9S 8S 7S 7C", "QS QH QD QC 7H 9H 7D 9D")
ACES_AND_TENS = ("10S 10H 10D 10C 7S 7H 8D 8C", "AS AH AD AC 8S 8H 7D 7C")
TENS_AND_KINGS = ("KS KH KD KC 7S 7H 8D 8C", "10S 10H 10D 10C 8S 8H 7D 7C")
LOW_AND_HIGH = ("7S 8S 9S 7D 9D 7C 9C JC", "8H 9H 10H 8D 10D 8C 10C QC")
LONG_AND_HIGH = ("7S 8S 9S 10S 9D 7C 9C JC", "AH KH QH 8D 10D 8C 10C QC")


@pytest.mark.parametrize(
    ("hands", "bid", "options", "points"),
    [
        (CARRE_AND_RUN, "80S", {}, (0, 100)),
        (ACES_AND_TENS, "80S", {}, (0, 100)),
        (TENS_AND_KINGS, "80S", {}, (0, 100)),
        (LOW_AND_HIGH, "80S", {}, (0, 20)),
        (LONG_AND_HIGH, "80H", {}, (50, 0)),
        (TIED, "80H", {}, (0, 20)),
        (TIED, "80C", {}, (20, 0)),
        (TIED, "80C", {"announcement_tie": "cancel"}, (0, 0)),
        (TIED, "80H", {"announcement_tie": "cancel"}, (0, 20)),
        (TIED, "80NT", {"announcement_tie": "cancel"}, (0, 0)),
        (TIED, "80AT", {"announcement_tie": "cancel"}, (0, 0)),
    ],
)
def test_which_side_scores(hands, bid, options, points):
    assert counted(first_trick(hands, bid, quiet="NW", **options)) == points


# South has 50, East 20, North 20, and West a carré.
FOUR = ("7S 8S 9S 10S AH 7D 9D KC", "7H 8H 9H AS KS 8D 10D QC", "7C 8C 9C QS KH 10H AD QD", "JS JH JD JC QH KD AC 10C")


def test_the_best_side_scores_all_that_it_declared():
    assert counted(first_trick(FOUR)) == (0, 220)
    assert counted(first_trick(FOUR, quiet="E")) == (0, 200)
    assert counted(first_trick(FOUR, quiet="W")) == (70, 0)


def test_the_table_hears_points_and_sees_only_the_cards_that_score():
    view = first_trick(FOUR).view("S")
    assert view.declarations == (("S", "run", 50), ("E", "run", 20), ("N", "run", 20), ("W", "carre", 200))
    assert [shown.cards for shown in view.shown] == [("9H", "8H", "7H"), ("JS", "JH", "JD", "JC")]


def test_a_barred_combination_is_not_heard_but_counts_if_its_side_wins():
    deal = first_trick(FOUR, announce_beaten=False)
    assert [said.seat for said in deal.view("S").declarations] == ["S", "W"]
    assert {shown.seat for shown in deal.view("S").shown} == {"E", "W"}
    assert counted(deal) == (0, 220)


def test_one_that_could_have_been_declared_does_not_count():
    assert counted(first_trick(FOUR, quiet="SE", announce_beaten=False)) == (0, 200)


def test_height_does_not_bar_a_declaration():
    deal = first_trick(LOW_AND_HIGH[::-1], quiet="NW", announce_beaten=False)
    assert [said.seat for said in deal.view("S").declarations] == ["S", "E"]


@pytest.mark.parametrize(
    ("bid", "carres", "south", "east", "scoring"),
    [
        ("80NT", "same", "A", "J", ("E", 200)),
        ("80NT", "aces-tens", "A", "J", ("S", 200)),
        ("80NT", "aces-tens", "K", "10", ("E", 150)),
        ("80NT", "aces-tens", "J", "Q", ("E", 100)),
        ("80NT", "aces-tens", "9", "J", ("E", 100)),
        ("80AT", "aces-tens", "A", "J", ("E", 200)),
    ],
)
def test_carres_at_no_trumps(bid, carres, south, east, scoring):
    hands = [" ".join(rank + suit for suit in "SHDC") for rank in (south, east)]
    best = first_trick(hands, bid, quiet="NW", no_trumps_carres=carres).view("S").shown[0]
    assert (best.seat, best.points) == scoring
