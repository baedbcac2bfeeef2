"""The running count, and the offer to play out the rest of the tricks."""

import random
from collections import Counter

import pytest

from coinche import Deal, Rules
from coinche.bots import create
from coinche.game.cards import Card
from coinche.game.rules import PRESETS
from coinche.game.scoring import total
from coinche.game.seats import SEATS
from coinche.tables.views.help import running_count, sure_action
from tests.tables.bench import Bench

HANDS = {
    "S": "JH 9H AH KH QH AS 10S 7C",
    "E": "10H 8H KS QS JS 7D 8D AC",
    "N": "7H 9S 8S AD 10D KD 8C 9C",
    "W": "7S QD JD 9D 10C KC QC JC",
}
# South gives up the club, and has nothing but winners from then on.
CLUB_LOST = "7C AC 8C JC"


def after(actions, hands=HANDS, **rules):
    deal = Deal.new(Rules(**rules), "W", hands)
    for action in actions.split():
        deal = deal.act(deal.turn, action)
    return deal


def offer(deal):
    return sure_action(deal.view(deal.turn))


def played_out(deal):
    seat = deal.turn
    while deal.turn:
        deal = deal.act(deal.turn, offer(deal) if deal.turn is seat else deal.legal(deal.turn)[0])
    return deal


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("80H", None),
        ("80H pass pass pass", None),  # The seven of clubs is a loser.
        (f"80H pass pass pass {CLUB_LOST} KS 8S 7S", "AS"),  # Last to play, so nobody can trump the ace.
        (f"80H pass pass pass {CLUB_LOST} 8H 7H 9D", "JH"),
        (f"80H pass pass pass {CLUB_LOST} 7D AD 9D", "KH"),  # The best three trumps are kept, to draw the ten.
        (f"80H pass pass pass {CLUB_LOST} KS 8S 7S AS", "JH"),  # Trumps are drawn before the ten is led.
        (f"80D pass pass pass {CLUB_LOST} KS 8S 7S", None),  # With diamonds as trumps, the hearts would be ruffed.
    ],
)
def test_the_rest_is_offered_only_when_it_is_certain(actions, expected):
    assert offer(after(actions)) == expected


def test_a_small_card_is_good_once_its_suit_must_have_run_out():
    hands = {
        "S": "JH 9H AH 10H 8H 7H AS 10S",
        "E": "KH QH KS QS JS 7D 8D AC",
        "N": "7C 9S 8S AD 10D KD 8C 9C",
        "W": "7S QD JD 9D 10C KC QC JC",
    }
    assert offer(after("80H pass pass pass", hands)) == "JH"
    # Here the three missing trumps could be in one hand, and outlast the jack and the nine.
    unsure = {**hands, "S": "JH 9H KH 8H 7H AS 10S AC", "E": "AH 10H QH KS QS JS 7D 8D"}
    assert offer(after("80H pass pass pass", unsure)) is None


def test_a_declaration_is_made_first():
    hands = {
        "S": "JH 9H AH 10H KH QH AS 10S",
        "E": "8H 7H KS QS JS 7D 8D AC",
        "N": "7C 9S 8S AD 10D KD 8C 9C",
        "W": "7S QD JD 9D 10C KC QC JC",
    }
    deal = after("80H pass pass pass", hands, announcements=True)
    assert offer(deal) == "declare"
    assert played_out(deal).play.tally(deal.turn.team).announcements == 100


@pytest.mark.parametrize(
    ("bid", "forfeit", "words"),
    [
        ("80H", False, ["belote", "rebelote"]),
        ("80H", True, ["belote", "rebelote"]),
        ("capotH", False, ["belote", "rebelote"]),
        ("capotH", True, ["belote"]),  # The capot has failed, so the rebelote would give the defenders 20.
    ],
)
def test_the_belote_is_said_unless_it_would_go_to_the_other_side(bid, forfeit, words):
    deal = after(bid, belote_forfeit=forfeit)
    while not deal.play:
        deal = deal.act(deal.turn, "pass")
    for card in f"{CLUB_LOST} KS 8S 7S".split():
        deal = deal.act(deal.turn, card)
    assert [said.word for said in played_out(deal).play.belotes] == words


def positions(seed):
    """Each position in the play of one deal, under rules and a strain that vary with the seed."""
    draws = random.Random(seed)
    rules = Rules.preset(draws.choice([*PRESETS, "sa-ta", "sa-ta"]))
    deal, bot = Deal.new(rules, seed=seed), create("beginner", seed)
    deal = deal.act(deal.turn, draws.choice([bid for bid in deal.legal(deal.turn) if bid.startswith(("80", "take"))]))
    while not deal.play:
        deal = deal.act(deal.turn, "pass")
    while seat := deal.turn:
        yield deal
        deal = deal.act(seat, draws.choice(deal.legal(seat)) if seed % 2 else bot.decide(deal.view(seat)).action)


def relaid(deal, draws):
    """The same actions with the cards that the seat on turn has not seen moved about, if they could lie so."""
    others = deal.turn.round[1:]
    hidden = [card for seat in others for card in deal.hand_of(seat) if card is not deal.turned]
    unseen = draws.sample(hidden, len(hidden))
    moved = dict(zip(hidden, unseen, strict=True))
    hands = {seat: [moved.get(card, card) for card in hand] for seat, hand in deal.hands.items()}
    other = Deal.new(deal.rules, deal.dealer, hands, stock=[moved.get(card, card) for card in deal.stock])
    for seat, action in deal.actions:
        if action not in other.legal(seat):
            return None
        other = other.act(seat, action)
    return other if other.view(deal.turn) == deal.view(deal.turn) else None


def assert_wins_the_rest(deal, seat, draws):
    """Against every defence once three tricks are left, and against a random one until then."""
    if deal.turn is None:
        return
    if deal.turn is seat:
        actions = [offer(deal)]
        assert actions != [None], deal
    else:
        legal = [action for action in deal.legal(deal.turn) if isinstance(action, Card)]
        actions = legal if len(deal.play.tricks) >= 5 else [draws.choice(legal)]
    for action in actions:
        following = deal.act(deal.turn, action)
        assert all(trick.winner is seat for trick in following.play.tricks[len(deal.play.tricks) :]), following
        assert_wins_the_rest(following, seat, draws)


def test_an_offer_wins_every_trick_wherever_the_unseen_cards_lie(size):
    draws, tried = random.Random(1), Counter()
    for deal in (deal for seed in range(size(100, 5000)) for deal in positions(seed)):
        if len(deal.hand_of(deal.turn)) > 1 and offer(deal):
            layouts = [deal, *filter(None, (relaid(deal, draws) for _ in range(4)))]
            for layout in layouts:
                assert_wins_the_rest(layout, deal.turn, draws)
            tried["following" if deal.play.trick.cards else "leading"] += len(layouts)
            tried[deal.rules.game] += len(layouts)
    assert min(tried[kind] for kind in ("following", "leading", "coinche", "belote")) > 30


def test_moving_the_unseen_cards_changes_nothing(size):
    draws, offers = random.Random(2), Counter()
    for deal in (deal for seed in range(size(40, 1000)) for deal in positions(seed)):
        if len(deal.play.tricks) >= 4 and (other := relaid(deal, draws)) and other.hands != deal.hands:
            assert offer(other) == offer(deal)
            assert running_count(other.public_view()) == running_count(deal.public_view())
            offers[offer(deal) is not None] += 1
    assert min(offers[True], offers[False]) > 5


def test_the_count_has_the_tricks_the_announcements_and_the_belote():
    assert running_count(after("80H").public_view()) is None
    assert running_count(after("80H pass pass pass 7C AC").public_view()) == {"NS": 0, "EW": 0}
    deal = after(f"80H pass pass pass declare {CLUB_LOST} KS 8S 7S AS KH", announcements=True)
    assert running_count(deal.public_view()) == {"NS": 50 + 15, "EW": 13}
    deal = after(f"80H pass pass pass declare {CLUB_LOST} KS 8S 7S", announcements=True)
    end = played_out(deal)
    assert running_count(end.public_view()) == total(end.result.count) == {"NS": 149 + 50 + 20, "EW": 13}


def test_a_belote_that_does_not_help_the_contract_is_left_out_of_the_count():
    end = played_out(after(f"80H pass pass pass {CLUB_LOST} KS 8S 7S", belote_counts=False))
    assert running_count(end.public_view()) == total(end.result.count) == {"NS": 149, "EW": 13}


@pytest.mark.parametrize(("people", "hints", "counted"), [("S", None, True), ("SE", None, False), ("SE", True, True)])
def test_the_count_is_sent_only_where_hints_are_allowed(people, hints, counted):
    bench = Bench(people, hints=hints).play(lambda table: table.phase == "play")
    assert bench.view("S")["page"]["count"] == ({"NS": 0, "EW": 0} if counted else None)


def test_only_the_seat_on_turn_is_told_that_the_rest_is_its_own():
    bench = Bench().play(lambda table: table.phase == "play" and offer(table.deal))
    told = [seat for seat in SEATS if bench.view(seat)["page"]["sure_action"]]
    assert told == [bench.table.turn] and bench.view()["page"]["sure_action"] is None
