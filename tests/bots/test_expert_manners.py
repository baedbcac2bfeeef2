"""The expert as a partner: the conventions that it keeps, and reads."""

import pytest

from coinche import Deal, Rules
from coinche.bots import create
from coinche.bots.candidates import candidates
from coinche.bots.expert import Expert
from coinche.game.agreements import Agreement, Agreements
from tests.bots.positions import position
from tests.bots.test_expert import share


def under(view, **card):
    return view.under(Agreements(Agreement(**card), Agreement(**card)))


def calls(view):
    return [str(each.action) for each in candidates(view)]


def test_it_makes_the_raise_that_custom_owes():
    view = position("10C 9D AD AH JS KC JD QS", "E:pass N:80S W:pass", dealer="S").view("S")
    decision = create("expert").decide(view)
    assert (decision.action, decision.reason.code) == ("120S", "raise_trump_and_aces")


def test_only_a_free_raise_may_be_any_number():
    view = position("10C 9D AD AH JS KC JD QS", "E:pass N:80S W:pass", dealer="S").view("S")
    assert [call for call in calls(view) if call[-1] == "S" and call[0].isdigit()] == ["120S"]
    assert {"90S", "100S", "110S"} <= set(calls(under(view, raises="free")))


@pytest.mark.parametrize("standing", ["80S", "90S", "100S", "110S"])
def test_it_weighs_no_new_suit_from_110_up_without_the_jack(standing):
    def high_clubs(hand):
        view = position(hand, f"W:{standing}", dealer="N").view("S")
        return [call for call in calls(view) if call[-1] == "C" and call[0] == "1" and call != "100C"]

    assert high_clubs("KC 9C AC QC 10C AD AH 7S") == []
    assert high_clubs("KC JC AC QC 10C AD AH 7S") != []


def test_it_does_not_surcoinche_on_partners_80_with_no_trump():
    view = position("JD 9D 7S QD KS 8H AH 7D", "N:80C W:coinche", "federation", dealer="E").view("S")
    assert create("expert").choose(view) == "pass"


def test_a_costly_call_does_not_turn_on_the_seed():
    choices = []
    for seed in range(40):
        deal = Deal.new(Rules(), dealer="W", seed=seed).act("S", "110H")
        if "coinche" in calls(view := deal.view("E")):
            choices.append({Expert(each, samples=4).choose(view) for each in range(2)})
    assert all(len(each) == 1 for each in choices)
    assert {"coinche"} in choices and {"pass"} in choices


def test_it_reads_partners_call_by_the_card_that_they_agreed_on_and_softly():
    played = "S:100H E:pass N:pass W:pass S:JH E:7H N:7C W:8H"
    view = position("JH 9H AH 8S 7S 8D 7D 8C", played, others={"E": "10H QH", "W": "KH"}).view("S")
    unspoken = share(under(view, signals="none"), "N", "AC")
    assert unspoken + 0.2 < share(view, "N", "AC") < 0.98
    direct, indirect = (share(under(view, signals=each), "N", "AS") for each in ("direct", "indirect"))
    assert indirect > direct + 0.3


def test_it_reads_an_opponents_call_too():
    deal = position(
        "9S 10S 10H 7H 8D 7D 8C 9C",
        "W:100H S:pass E:pass N:pass W:JH S:7H E:7C N:8H W:9H",
        dealer="N",
        others={"N": "KH QH", "W": "AH"},
    )
    view = deal.view("S")
    assert share(view, "E", "AC") > share(under(view, signals="none"), "E", "AC") + 0.1


@pytest.mark.parametrize(("signals", "call"), [("direct", "7D"), ("indirect", "7H")])
def test_it_calls_for_its_ace_as_agreed(signals, call):
    deal = position("AD 8D 7D QH 8H 7H QS JS", "N:90C W:pass S:pass E:pass N:JC W:7C", dealer="E")
    decision = create("expert", signals=signals).decide(deal.view("S"))
    assert (decision.action[-1], decision.reason.code) == (call[-1], f"call_{signals}")


def test_it_leads_the_suit_that_partner_called_for():
    played = "S:100H E:pass N:pass W:pass S:JH E:7H N:9D W:8H S:9H E:QH N:9S W:KH S:AH E:10H N:JS W:9C"
    deal = position("JH 9H AH 8S 7S 8D 7D 8C", played)
    decision = create("expert").decide(deal.view("S"))
    assert (decision.action[-1], decision.reason.code) == ("D", "answer_call")
