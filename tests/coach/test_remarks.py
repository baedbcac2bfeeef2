import numpy as np
import pytest

from coinche.bots.expert.appraisal import Appraisal
from coinche.coach import verdicts
from coinche.coach.remarks import remark
from coinche.coach.weighing import Weighed
from coinche.game.actions import Move, parse_action
from coinche.game.agreements import USUAL, Agreement, Agreements
from coinche.game.seats import Seat
from tests.bots.positions import position

SUPPORT = "JS QS AH AD 9D JD 10C KC"
OPENED = "E:pass N:80S W:pass"
# North is winning a trump trick, and South has no trump.
DISCARD = ("AS 7S 8D KD QD 7C 8C QC", "N:80H W:pass S:pass E:pass N:JH W:7H", "standard", "E")
# North has called for spades, and South has the lead.
CALLED = ("JH 9H AH 8S 7D 8D AC 7C", "S:80H E:pass N:pass W:pass S:JH E:7H N:7S W:8H")


def remarked(deal, action, agreements=USUAL, **values):
    """The remark's code, if all actions score the same but for these."""
    view = deal.view("S").under(agreements)
    appraisal = Appraisal(view.legal, np.array([[values.get(each[::-1], 0.0) for each in view.legal]]), np.ones(1))
    said = remark(view, parse_action(action), appraisal)
    assert "{" not in str(said)
    return said and said.code


@pytest.mark.parametrize(
    ("hand", "auction", "call", "code"),
    [
        (SUPPORT, OPENED, "pass", "raise_withheld"),
        (SUPPORT, OPENED, "90S", "raise_withheld"),
        (SUPPORT, OPENED, "120S", None),
        (SUPPORT, OPENED, "130S", "false_raise"),
        (SUPPORT, "E:pass N:80S W:120H", "130S", None),
        ("7H 8H AH AD 9D JD 10C KC", OPENED, "pass", None),
        (SUPPORT, "E:pass N:pass W:pass", "80C", "false_jack_or_nine"),
        (SUPPORT, "E:pass N:pass W:pass", "90S", "false_jack_and_nine"),
        (SUPPORT, "E:pass N:pass W:80H", "90S", None),
        ("JS 9S AH AD 9D JD 10C KC", "E:pass N:pass W:pass", "100S", "false_top_three"),
        (SUPPORT, "E:pass N:pass W:80H", "110C", "false_jump"),
        ("JS 9S AS AD 9D JD 10C KC", "E:pass N:pass W:pass", "80S", "honours_hidden"),
        ("JS 9S AS AD 9D JD 10C KC", "E:pass N:pass W:80H", "100S", None),
    ],
)
def test_a_call_is_held_against_the_custom(hand, auction, call, code):
    assert remarked(position(hand, auction, dealer="S"), call) == code


@pytest.mark.parametrize("call", ["pass", "130S"])
def test_a_side_that_raises_freely_owes_nothing(call):
    assert remarked(position(SUPPORT, OPENED, dealer="S"), call, Agreements(NS=Agreement(raises="free"))) is None


def test_a_false_call_is_remarked_unless_there_was_no_reasonable_choice():
    deal = position(*DISCARD)
    assert [remarked(deal, card) for card in ("8D", "7S", "QD")] == ["false_call", None, None]
    assert remarked(deal, "8D", D8=20, C7=20) is None
    assert remarked(deal, "8D", Agreements(NS=Agreement(signals="none"))) is None
    indirect = Agreements(NS=Agreement(signals="indirect"))
    assert [remarked(deal, card, indirect) for card in ("7S", "7C")] == ["false_call", None]


def test_a_call_is_ignored_only_by_a_lead_that_had_no_better_to_do():
    deal = position(*CALLED, others={"E": "KH QH", "W": "10H"})
    assert [remarked(deal, card) for card in ("7D", "8S", "9H", "AC")] == ["call_ignored", None, None, None]
    assert remarked(deal, "7D", S8=-20) is None
    assert remarked(deal, "AC", S8=20) == "call_ignored"


@pytest.mark.parametrize(
    ("call", "better", "loss", "verdict"),
    [
        ("120S", "pass", 12, "sound"),
        ("110S", "pass", 12, "inaccuracy"),
        ("120S", "pass", 100, "sound"),
        ("120S", "pass", 160, "mistake"),
        ("110S", "pass", 6, "sound"),
        ("110S", "120S", 6, "inaccuracy"),
    ],
)
def test_the_customary_call_has_the_benefit_of_the_doubt(call, better, loss, verdict, monkeypatch):
    """Each loss has a standard error of 4."""
    actions, values = (parse_action(call), parse_action(better)), np.array([[0.0, loss - 16], [0, loss + 16]])
    appraisal = Appraisal(actions, values, np.full(2, 8), np.full((2, 2), None))
    monkeypatch.setattr(verdicts, "weigh", lambda *_, usual: Weighed(appraisal))
    monkeypatch.setattr("coinche.coach.call_faults._SAMPLES", 2)
    assert verdicts.judge(position(SUPPORT, OPENED, dealer="S"), Move(Seat.S, actions[0])).verdict == verdict
