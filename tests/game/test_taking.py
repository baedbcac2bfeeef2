import pytest

from coinche import Deal, Match, Rules
from coinche.game.cards import PACK
from tests.game.table import after, finished, legal, turned, words

ROUND = "S:pass E:pass N:pass W:pass"
BOTH = {"no_trumps": True, "all_trumps": True}


@pytest.mark.parametrize(
    ("card", "options", "calls", "allowed"),
    [
        ("AH", {}, "", "pass takeH"),
        ("AH", {}, "S:pass E:pass N:pass", "pass takeH"),
        ("AH", {}, ROUND, "pass takeS takeD takeC"),
        ("JH", {}, "", "pass takeH"),
        ("JH", {"jack_forced": True}, "", "takeH"),
        ("9H", {"jack_forced": True}, "", "pass takeH"),
        ("JH", {"jack_forced": True, **BOTH}, "", "takeH takeNT takeAT"),
        ("JH", {"jack_forced": True, **BOTH}, "S:takeH", "pass takeNT takeAT"),
        ("AH", BOTH, ROUND, "pass takeS takeD takeC takeNT takeAT"),
        ("AH", BOTH, f"{ROUND} S:takeS", "pass takeNT takeAT"),
        ("AH", BOTH, "S:takeNT E:pass", "pass takeAT"),
        pytest.param("AH", BOTH, "S:pass E:takeH N:takeNT W:pass", "pass takeAT", id="after passing once"),
        ("AH", {"all_trumps": True}, "S:takeH", "pass takeAT"),
    ],
)
def test_what_the_seat_on_turn_may_say(card, options, calls, allowed):
    deal = after(turned(card, **options), calls)
    assert legal(deal) == words(allowed)
    assert deal.speakers() == (deal.turn,)


@pytest.mark.parametrize(
    ("options", "calls", "taker", "take"),
    [
        ({}, "S:pass E:takeH", "E", "takeH"),
        ({}, f"{ROUND} S:pass E:pass N:pass W:takeC", "W", "takeC"),
        ({"no_trumps": True}, "S:takeH E:takeNT", "E", "takeNT"),
        (BOTH, "S:takeH E:takeNT N:pass W:pass S:pass", "E", "takeNT"),
        (BOTH, "S:takeH E:pass N:pass W:takeAT", "W", "takeAT"),
    ],
)
def test_what_settles_the_trumps(options, calls, taker, take):
    before, _, last = calls.rpartition(" ")
    deal = after(turned("AH", **options), before)
    assert deal.view("S").phase == "auction"
    view = after(deal, last).view("S")
    assert (view.phase, view.turn, view.contract[:2]) == ("play", "S", (taker, take))


def test_the_taker_gets_the_turned_card_and_two_more():
    deal = turned("AH")
    stock = deal.stock
    assert [len(deal.view(seat).hand) for seat in "SENW"] == [5] * 4
    taken = after(deal, "S:pass E:takeH")
    late = {seat: set(taken.view(seat).hand) - set(deal.hands[seat]) for seat in "SENW"}
    assert late == {"S": {*stock[1:4]}, "E": {"AH", *stock[4:6]}, "N": {*stock[6:9]}, "W": {*stock[9:]}}
    assert {seat: set(hand[5:]) for seat, hand in taken.whole_hands.items()} == late
    assert (taken.hands, taken.stock, taken.view("W").turned) == (deal.hands, stock, "AH")


def test_eight_passes_throw_in_the_hands_and_the_stock():
    deal = after(turned("AH"), f"{ROUND} {ROUND}")
    assert (deal.result.verdict, deal.result.held) == ("passed_out", 0)
    assert deal.piles() == [*([hand] for hand in deal.hands.values()), [deal.stock]]


def test_a_seed_deals_the_same_hands_and_stock_in_every_release():
    deal = Deal.new(Rules.preset("belote"), seed=7)
    assert [" ".join(cards) for cards in (*deal.hands.values(), deal.stock)] == [
        "AC 9C QS 8D JC",
        "AH 8H 7S KS 9D",
        "10C AS AD 7D 8C",
        "7H KC KD 10D 10H",
        "QD QH JH 8S 9S 9H JS 10S QC KH JD 7C",
    ]


@pytest.mark.parametrize(("packets", "first"), [("3-2-3", 3), ("3-3-2", 3), ("4-4", 3), ("2-3-3", 2)])
def test_five_cards_are_dealt_in_two_packets_from_the_pack_that_coinche_would_deal(packets, first):
    coinche = Deal.new(Rules(packets="4-4"), seed=3).hands
    pack = [card for start in (0, 4) for seat in "SENW" for card in coinche[seat][start : start + 4]]
    deal = Deal.new(Rules.preset("belote", packets=packets, two_stage=True), seed=3)
    assert deal.hands["S"] == (*pack[:first], *pack[4 * first : 3 * first + 5])
    assert deal.stock == tuple(pack[20:])


def test_a_match_takes_given_hands_with_their_stock():
    given = turned("AH")
    match = Match.new(given.rules).next_deal(hands=given.hands, stock=" ".join(given.stock))
    assert match.deal == given
    assert sorted(card for _, card in finished(match).deal.actions[1:]) == sorted(PACK)


GIVEN = turned("AH")


@pytest.mark.parametrize(
    ("rules", "cards", "message"),
    [
        (GIVEN.rules, {"hands": GIVEN.hands}, "needs its stock"),
        (GIVEN.rules, {"hands": GIVEN.hands, "stock": GIVEN.stock[1:]}, "The stock has 11 cards, not 12"),
        (GIVEN.rules, {"hands": GIVEN.hands, "stock": 12}, "The stock must be a string or a list"),
        (GIVEN.rules, {"hands": GIVEN.hands, "stock": ["7S", *GIVEN.stock[1:]]}, "to South and to the stock"),
        (GIVEN.rules, {"hands": Deal.new(Rules(), seed=1).hands, "stock": ""}, "South has 8 cards, not 5"),
        (GIVEN.rules, {"seed": 1, "stock": GIVEN.stock}, "A seed deals the stock too"),
        (Rules(), {"hands": GIVEN.hands, "stock": GIVEN.stock}, "Only Belote has a stock"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_cards_that_do_not_fit_the_game_are_refused(rules, cards, message):
    for begin in (lambda: Deal.new(rules, **cards), lambda: Match.new(rules).next_deal(**cards)):
        with pytest.raises(ValueError, match=message):
            begin()
