"""The calls in the play: what each card says, and how `club` gives, reads and answers them."""

from collections import Counter

import pytest

from coinche import Rules
from coinche.arena.duplicate import deals
from coinche.bots import create
from coinche.bots.club.odds import chances
from coinche.bots.conventions import signals
from coinche.bots.knowledge import Knowledge
from coinche.game.agreements import Agreement, Agreements
from tests.bots.positions import position

CLUB = create("club")
EAST_TAKES = "E:80H N:pass W:pass S:pass"
NORTH_WINS = f"{EAST_TAKES} E:7S N:AS W:8S"
"""South plays last to partner's trick."""
SOUTH_TAKES = "S:90H E:pass N:pass W:pass"
HAND = "7H AD 10D 7D KC 10C 9C 8C"
DRAWING = "JH 9H AH 7H 8S 7S 8D 8C"
NO_TRUMP_NORTH = {"E": "10H KH", "W": "QH 8H"}


def view(*args, playing="direct", **options):
    return position(*args, **options).view("S").under(Agreements(NS=Agreement(signals=playing)))


def after_north_discards(card, playing="direct"):
    """South has drawn the trumps and leads again. North has thrown `card`, and then a card that says nothing."""
    actions = f"{SOUTH_TAKES} S:JH E:KH N:{card} W:8H S:9H E:10H N:QS W:QH"
    return view(DRAWING, actions, others=NO_TRUMP_NORTH, playing=playing)


def said(*args, **options):
    found = signals.open_to(view(*args, **options))
    return {card: (signal.kind, signal.asks, signal.holds, signal.lacks) for card, signal in found.items()}


def test_what_each_discard_says():
    assert said(HAND, NORTH_WINS, dealer="S") == {
        "7D": ("direct", "D", "AD", None),
        "8C": ("direct", "C", "AC", None),
        "9C": ("direct", "C", "AC", None),
        "AD": ("ace", "D", "10D", None),
        "10D": ("ten", None, None, "AD"),
        "10C": ("ten", None, None, "AC"),
        "KC": ("nothing", None, None, None),
    }
    seen = view(HAND, NORTH_WINS, dealer="S")
    assert set(signals.true_calls(seen)) == {"7D", "AD"}
    assert set(signals.misleading(seen)) == {"8C", "9C", "10D"}


def test_an_indirect_call_asks_for_the_same_colour_but_never_for_trumps():
    actions = f"{EAST_TAKES} E:7D N:AD W:8D"
    assert said("7H AS 7S 8S KC 10C 9C 8C", actions, dealer="S", playing="indirect")["8C"][:3] == (
        "indirect",
        "S",
        "AS",
    )
    assert said(HAND, NORTH_WINS, dealer="S", playing="indirect")["7D"] == ("indirect", None, None, "AD")


def test_nothing_speaks_without_calls_or_trumps_or_on_an_opponents_trick():
    assert said(HAND, NORTH_WINS, dealer="S", playing="none") == {}
    assert said(HAND, NORTH_WINS.replace("80H", "80NT"), "sa-ta", dealer="S") == {}
    assert said("8D AD 10D 7D KC 10C 9C 8C", f"{EAST_TAKES} E:AS N:7S W:8S", dealer="S") == {}


def test_only_the_first_discard_speaks():
    assert [signal.card for signal in signals.heard(after_north_discards("KD"))] == ["KD"]
    assert said(HAND, f"{NORTH_WINS} S:KC N:10S W:9S", dealer="S") == {}


def test_only_a_defenders_plain_opening_lead_asks_for_its_suit():
    asking = said(HAND, "S:pass E:80H N:pass W:pass S:pass")
    assert set(asking) == set(HAND.split()) - {"7H"}
    assert asking["8C"] == ("lead", "C", None, None)
    assert said(HAND, SOUTH_TAKES) == {}


def test_a_request_ends_once_its_suit_is_led_or_its_card_is_seen_elsewhere():
    actions = f"{SOUTH_TAKES} S:JH E:KH N:7D W:8H"
    hand, others = "JH 9H AH 7H 8S KD 8D 8C", NO_TRUMP_NORTH
    assert signals.asked(view(hand, actions, others=others)).asks == "D"
    assert signals.asked(view(hand.replace("KD", "AD"), actions, others=others)) is None
    assert signals.asked(view(hand, f"{actions} S:KD E:9D N:JD W:QD", others=others)) is None
    assert signals.asked(view(hand, actions.replace("8H", "AD"), others={"E": "10H QH 8H"})) is None


@pytest.mark.parametrize(
    ("playing", "card", "code"), [("direct", "7S", "call_direct"), ("indirect", "8C", "call_indirect")]
)
def test_club_calls_as_its_side_has_agreed(playing, card, code):
    seen = view("7H AS JS 7S QC JC 8C 8H", f"{EAST_TAKES} E:7D N:AD W:8D", dealer="S", playing=playing)
    action, reason = CLUB.decide(seen)
    assert (action, reason.code, reason.params) == (card, code, {"suit": "S"})
    assert signals.explained(seen, action) == (action, reason)
    assert signals.explained(seen, "QC") is None


def test_club_avoids_a_false_call_that_gains_next_to_nothing():
    south = ("JH 9H 8H 7H 7D 10H JC 8C", NORTH_WINS)
    assert CLUB.choose(view(*south, dealer="S", playing="none")) == "7D"
    action, reason = CLUB.decide(view(*south, dealer="S"))
    assert (action, reason.code, reason.params) == ("JC", "avoid_false_call", {"card": "7D"})


@pytest.mark.parametrize(("third", "card", "code"), [("10H", "QH", "show"), ("7C", "KH", "deny")])
def test_the_first_card_of_a_belote_counts_the_trumps(third, card, code):
    actions = "N:90H W:pass S:pass E:pass N:JH W:7H"
    seen = view(f"KH QH {third} 8S 7S 8D 7D 8C", actions, dealer="E")
    assert {signal.kind for signal in signals.open_to(seen).values()} == {"third_trump", "no_third_trump"}
    assert set(signals.misleading(seen)) == {"KH", "QH"} - {card}
    assert signals.explained(seen, card).reason.code == f"{code}_third_trump"
    assert CLUB.choose(seen) in (card, "10H")


def test_a_belote_card_that_beats_partners_lead_says_nothing():
    actions = "N:90H W:pass S:pass E:pass N:8H W:7H"
    assert said("KH QH 7C 8S 7S 8D 7D 8C", actions, dealer="E", others={"W": "AS 10S KS QS AD 10D KD"}) == {}


@pytest.mark.parametrize(
    ("discard", "playing", "lead"), [("7D", "direct", "8D"), ("7C", "direct", "8C"), ("9S", "indirect", "8C")]
)
def test_club_answers_a_call(discard, playing, lead):
    action, reason = CLUB.decide(after_north_discards(discard, playing))
    assert (action, reason.code) == (lead, "answer_call")


def test_a_call_makes_its_card_likely_but_not_certain():
    def ace_with_north(playing):
        seen = after_north_discards("7D", playing)
        return chances(seen, Knowledge.of(seen))["N"]["AD"]

    assert 3 * ace_with_north("none") < ace_with_north("direct") < 0.95


def test_in_whole_deals_club_mostly_calls_when_it_can_and_answers():
    counts = Counter()
    for deal in (*deals(Rules(), range(40)), *deals(Rules.preset("belote"), range(40, 80))):
        while deal.turn:
            seen = deal.view(deal.turn)
            action, reason = CLUB.decide(seen)
            if seen.trick and (calls := signals.true_calls(seen)):
                counts.update(could=1, called=action in calls)
            if seen.trick and not seen.trick.cards and (request := signals.asked(seen)):
                counts.update(asked=1)
                assert action.suit in (request.asks, seen.contract.bid.strain) or reason.code == "cash_master"
            deal = deal.act(deal.turn, action)
    assert counts["called"] >= 0.7 * counts["could"] > 20
    assert counts["asked"] > 5
