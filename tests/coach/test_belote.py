"""Hints, reviews and advice in classic Belote."""

from random import Random

import pytest

from coinche import Deal, Rules
from coinche.coach import review
from coinche.coach.forecasts import Forecasts
from coinche.coach.hints import hint
from coinche.coach.litiges import held_in
from coinche.coach.take_advice import advise_take
from coinche.coach.take_faults import take_fault
from coinche.coach.verdicts import judge
from coinche.game.actions import parse_action
from coinche.game.cards import PACK
from coinche.game.contract import Contract
from coinche.game.seats import Seat
from tests.bots.positions import belote
from tests.browser.laying import CLASSIC_BELOTE, FIVES, FOUR_PASSES, HANDS, LITIGE
from tests.game.table import after, result

ALL_STRAINS = {"no_trumps": True, "all_trumps": True}
ROUND_ONE = "pass pass pass pass"


@pytest.fixture
def few_deals(monkeypatch):
    monkeypatch.setattr("coinche.coach.weighing._CALL_ROUNDS", (2,))
    monkeypatch.setattr("coinche.coach.weighing._CARD_ROUNDS", (2,))


def laid(moves="", rules=CLASSIC_BELOTE):
    return after(Deal.new(rules, "W", {seat: FIVES[seat] for seat in "SENW"}, stock=FIVES["stock"]), moves)


def around(south, turned, seed=0):
    """A deal in which South speaks first. The cards that South cannot see lie as the seed has them."""
    rest = [card for card in PACK if card not in (*south.split(), turned)]
    Random(seed).shuffle(rest)
    hands = {"S": south, "E": rest[:5], "N": rest[5:10], "W": rest[10:15]}
    return Deal.new(CLASSIC_BELOTE, "W", hands, stock=[turned, *rest[15:]])


def judged(deal, move, **options):
    return judge(deal, after(deal, move).actions[-1], **options)


def reviewed(deal):
    return review.assemble(deal, (task() for task in review.tasks(deal)))


@pytest.mark.parametrize("moves", ["", FOUR_PASSES])
def test_no_unseen_card_changes_a_hint_or_a_verdict(moves):
    one, other = (after(around("JH AH JS 9S 7C", "9H", seed), moves) for seed in (1, 2))
    assert one.stock[1:3] != other.stock[1:3]
    assert hint(one.view("S"), 8) == hint(other.view("S"), 8)
    assert judged(one, "S:pass") == judged(other, "S:pass")
    assert judged(one, "S:pass").cost > 0


def test_a_hint_for_a_card_depends_on_no_other_seats_late_cards():
    stock = FIVES["stock"].split()
    other = Deal.new(CLASSIC_BELOTE, "W", laid().hands, stock=[*stock[:3], *reversed(stock[3:])]).act("S", "takeH")
    assert other.whole_hands != laid("S:takeH").whole_hands
    assert hint(laid("S:takeH").view("S"), 8) == hint(other.view("S"), 8)
    assert len(hint(other.view("S"), 8).suggestions) == 3


@pytest.mark.parametrize(
    ("view", "actions", "code"),
    [
        (belote("JH 9H AS 8D 7C", "7H"), "takeH pass", "take_jack_and_nine"),
        (belote("7S 8S 7D 8D 7C", "8H"), "pass takeH", "pass_turned"),
        (belote("JS 9S AS 10S AD", "7H", ROUND_ONE), "takeS pass", "take_jack_and_nine"),
        (belote("7S 8S 7D 8D 7C", "JH", jack_forced=True), "takeH", "take_forced"),
    ],
)
def test_a_hint_weighs_the_take_against_the_pass(view, actions, code):
    given = hint(view, 16)
    assert ([each.action for each in given.suggestions[:2]], given.reason.code) == (actions.split(), code)


def test_passing_with_the_jack_and_nine_is_a_mistake_in_so_many_words():
    judgement = judged(around("JH AS 10S 8D 7H", "9H"), "S:pass")
    assert (judgement.verdict, judgement.better, judgement.open_cost) == ("mistake", "takeH", None)
    assert str(judgement.reason).startswith("With the turned card, this hand has the jack and the nine of hearts: ")
    assert judgement.reason.params["percent"] >= 85
    assert judged(around("JH AS 10S 8D 7H", "9H"), "S:takeH").verdict == "sound"


@pytest.mark.parametrize(
    ("view", "said", "better", "code"),
    [
        (belote("9H AH 10H AS 7C", "7H"), "pass", "takeH", "missed_length"),
        (belote("8H AH AS AD 7C", "JH"), "pass", "takeH", "missed_jack"),
        (belote("KH 9H AS AD 7C", "QH"), "pass", "takeH", "missed_belote"),
        (belote("AH AS AD AC 10C", "10H", **ALL_STRAINS), "pass", "takeNT", "missed_take"),
        (belote("7S 8S 7D 8D 7C", "8H"), "takeH", "pass", "took_without_masters"),
        (belote("7S 8S 7D 8D 7C", "9H"), "takeH", "pass", "took_short"),
        (belote("7H 8H 7D 8S 7C", "9H", "pass pass pass", dealer="S"), "takeH", "pass", "took_without_jack"),
        (belote("7S 8S 7D 8D 7C", "8H", **ALL_STRAINS), "takeNT", "pass", "rash_take"),
        (belote("JS 9S AS 10S 7C", "8H"), "takeH", "pass", "took_too_soon"),
        (belote("JS 9S AS 10S 7C", "8H", ROUND_ONE), "takeD", "takeS", "wrong_trumps"),
        (belote("7H 8H QH 8D 7C", "JH", "takeH pass", "E", **ALL_STRAINS), "takeNT", "pass", "took_over_partner"),
        (belote("JH 9H AH AS AD", "10H"), "takeH", "pass", None),
    ],
)
def test_a_fault_is_explained_by_what_was_true_of_the_hand(view, said, better, code, monkeypatch):
    monkeypatch.setattr("coinche.coach.take_faults._SAMPLES", 48)
    fault = take_fault(view, parse_action(said), parse_action(better), seed=0)
    reason = fault and fault.reason
    assert (reason and reason.code) == code
    assert "{" not in str(reason)


def test_the_turned_card_goes_to_whichever_partner_takes():
    forecasts = Forecasts(belote("9H AH 7H AS 7C", "JH"), 32, 0)
    mine, partners, theirs = (forecasts.of(Contract(Seat(seat), parse_action("takeH"))) for seat in "SNE")
    assert mine.chance > 0.9 > theirs.chance + 0.2 and mine != partners


def test_held_points_raise_what_a_pass_throws_away():
    deal = around("JH AS 10S 8D 7H", "9H")
    assert judged(deal, "S:pass", held=162).cost > judged(deal, "S:pass").cost + 50


def test_a_litige_is_reviewed_with_all_eight_cards(few_deals):
    deal = laid(LITIGE)
    report = reviewed(deal).to_json()
    assert (report["made"], report["held"], report["stock"]) == (False, deal.result.held, FIVES["stock"].split())
    points = deal.play.tally(deal.contract.takers).trick_points
    assert [report["steps"][place]["prospect"] for place in (-5, -1)] == [
        {"points": points, "made": False, "litige": True}
    ] * 2
    assert any(step["judgement"]["open_cost"] for step in report["steps"] if step["judgement"])


def test_strength_is_that_of_the_whole_hands_even_if_nobody_takes():
    def strength(deal):
        return review.assemble(deal, ()).strength

    coinche = after(Deal.new(Rules(belote="both"), "W", HANDS), FOUR_PASSES)
    assert strength(laid("S:takeH")) == strength(coinche)
    assert strength(laid(f"{FOUR_PASSES} {FOUR_PASSES}"))["NS"] == strength(coinche)["NS"]
    uncounted = Rules.preset("belote", belote_counts=False)
    assert strength(laid("S:takeH", uncounted))["NS"] == strength(coinche)["NS"] - 20


def test_held_points_are_followed_to_the_side_that_gets_them():
    results = [result("takeH", 81), result("takeH", 81), result("takeH", 60), result("takeH", 81)]
    assert [*held_in(CLASSIC_BELOTE, results)] == [(0, {}), (81, {}), (162, {"EW": 162}), (0, {})]
    assert [*held_in(Rules.preset("belote", deals=4), results)][-1] == (0, {"NS": 81})


def test_advice_ranks_every_take_by_its_worth_against_a_pass(monkeypatch):
    monkeypatch.setattr("coinche.coach.take_advice._SAMPLES", 48)
    advice = advise_take(belote("JS 9S AS AH 7C", "7H", f"{ROUND_ONE} pass", dealer="N"))
    best, *others = advice.offers
    assert (advice.place, advice.round, advice.advised.action, best.bid) == (2, 2, "takeS", "takeS")
    assert best.chance > 0.85 and best.gain > 2 * best.error > 0
    assert {each.bid for each in others} == {"takeD", "takeC"} and all(each.gain < 0 for each in others)
    [forced] = advise_take(belote("7S 8S 7D 8D 7C", "JH", jack_forced=True)).offers
    assert (forced.gain, forced.error) == (None, None)
