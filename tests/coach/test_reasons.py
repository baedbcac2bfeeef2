"""What the coach says happened is checked against lines that are found here, by trying every card."""

import json
import re
from collections import Counter
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from coinche import Deal, Rules
from coinche.bots import create
from coinche.bots.card_bits import cards_of
from coinche.bots.expert.sampling import sample
from coinche.coach import card_mechanisms, principles
from coinche.coach.accounts import account
from coinche.coach.call_mechanisms import Ending, differences
from coinche.coach.card_faults import card_faults
from coinche.coach.evidence import Case, Evidence, Mechanism, picked
from coinche.coach.explanations import EXPLANATIONS, odds
from coinche.coach.open_play import played_out
from coinche.coach.verdicts import is_clear
from coinche.coach.weighing import appraise
from coinche.game.actions import parse_action
from coinche.game.cards import Card
from coinche.game.contract import Contract
from coinche.game.scoring import score
from coinche.game.seats import SEATS, TEAMS, Seat, Team
from tests.bots.positions import position

CLUB = create("club")


def endgames(seeds, tricks):
    """The choices of club players, once so many tricks are over."""
    for seed in seeds:
        deal = Deal.new(Rules(belote="none"), seed=seed)
        while deal.turn:
            if deal.play and len(deal.play.tricks) >= tricks and len(deal.legal(deal.turn)) > 1:
                yield deal
            deal = deal.act(deal.turn, CLUB.choose(deal.view(deal.turn)))


def best_end(play):
    """The end of best play, found without the solver."""
    if play.turn is None:
        return play
    team = play.turn.team
    return max(
        (best_end(play.act(play.turn, card)) for card in play.legal(play.turn)), key=lambda end: taken(end, team)
    )


def taken(end, team):
    takers = end.tally(end.contract.takers)
    return (takers.trick_points + takers.swept) * (1 if team is end.contract.takers else -1)


def happened(mechanism, play, worse, better):
    """What each sentence says, in terms of the finished tricks alone."""
    code, target, seat, suit = mechanism
    us, now, ranking = play.turn.team, len(play.tricks), play.ranking
    card, instead = (end.tricks[now].cards[len(play.trick.cards)] for end in (worse, better))

    def trick_of(end, card):
        return next(trick for trick in end.tricks if card in trick.cards)

    def lost(card):
        return trick_of(worse, card).winner.team is not us and trick_of(better, card).winner.team is us

    def extra(team, such):
        first, second = (sum(t.winner.team is team and such(t) for t in end.tricks) for end in (worse, better))
        return first < second if team is us else first > second

    def ruffed(trick):
        return trick.best.suit is ranking.trumps is not trick.cards[0].suit

    def wins(end, card):
        return trick_of(end, card).best is card

    ours = target in play.hands[play.turn] + play.hands[play.turn.partner]
    winners = [end.tricks[now].winner.team is us for end in (worse, better)]
    fewer = extra(us, bool)
    return {
        "card_trumped": lambda: ours and lost(target) and ruffed(trick_of(worse, target)),
        "card_trumped_by": lambda: ours and ruffed(trick_of(worse, target)) and trick_of(worse, target).winner is seat,
        "card_beaten": lambda: ours and lost(target) and trick_of(worse, target).best.suit is target.suit,
        "card_lost": lambda: ours and lost(target),
        "card_escapes": lambda: not ours and lost(target),
        "wins_no_trick": lambda: ours and fewer and wins(better, target) and not wins(worse, target),
        "set_up": lambda: not ours and fewer and wins(worse, target) and not wins(better, target),
        "spent_early": lambda: winners == [True, True] and fewer and wins(better, card),
        "trick_lost": lambda: winners == [False, True] and fewer,
        "trick_fed": lambda: winners == [False, False] and ranking.points[card] > ranking.points[instead],
        "trick_starved": lambda: winners == [True, True] and lost(instead),
        "ruff_given": lambda: extra(us.other, ruffed),
        "ruff_missed": lambda: extra(us, ruffed),
        "trump_trick_given": lambda: extra(us.other, lambda trick: trick.best.suit is ranking.trumps),
        "trump_trick_lost": lambda: extra(us, lambda trick: trick.best.suit is ranking.trumps),
        "suit_trick_given": lambda: extra(us.other, lambda trick: trick.best.suit is suit),
        "suit_trick_lost": lambda: extra(us, lambda trick: trick.best.suit is suit),
        "last_trick": lambda: worse.tricks[-1].winner.team is not us and better.tricks[-1].winner.team is us,
    }[code]()


def test_every_mechanism_found_in_a_known_deal_is_true_and_has_its_words():
    seen = Counter()
    for deal in endgames(range(12), tricks=2):
        play, view = deal.play, deal.view(deal.turn)
        ends = {card: played_out(play, card) for card in view.legal}
        for card, better in permutations(ends, 2):
            if taken(ends[card], deal.turn.team) < taken(ends[better], deal.turn.team):
                for mechanism, part in card_mechanisms.mechanisms(play, ends[card], ends[better]).items():
                    assert happened(mechanism, play, ends[card], ends[better]) and 0 < part <= 1, (deal, mechanism)
                    assert "None" not in str(card_mechanisms.worded(view, mechanism, 0.5, card, better))
                    assert f"principle_{principles.card_principle(view, mechanism, card, better)}" in EXPLANATIONS
                    seen[mechanism.code] += 1
    assert set(seen) == set(card_mechanisms.CODES)


def test_the_figures_of_a_reason_hold_in_other_deals():
    gaps, chance_gaps = [], []
    for deal in endgames(range(16), tricks=6):
        view, seat = deal.view(deal.turn), deal.turn
        weighed = appraise(view, view.legal, 200, 0)
        better = weighed.appraisal.best()
        [card] = set(view.legal) - {better}
        if (
            not is_clear(*weighed.appraisal.gain(better, card))
            or not (said := account(view, weighed, card, better)).grounds
        ):
            continue
        others, often, made = sample(view, 200, np.random.default_rng(1)), 0, np.zeros(2)
        for held, weight in zip(others.held.tolist(), others.weights / others.weights.sum(), strict=True):
            play = deal.play._replace(hands=dict(zip(SEATS, map(cards_of, held), strict=True)))
            ends = [best_end(play.act(seat, each)) for each in (card, better)]
            results = [score(deal.rules, deal.contract, {team: end.tally(team) for team in TEAMS}) for end in ends]
            made += weight * np.array([result.made for result in results])
            costs = taken(ends[0], seat.team) < taken(ends[1], seat.team)
            often += weight * (costs and happened(said.grounds[0], play, *ends))
        assert often > 0
        if "often" in said.reason.params:
            gaps.append(abs(said.reason.params["often"] / said.reason.params["total"] - often))
        if said.stakes and said.stakes.code == "contract_chance":
            chance_gaps += [*abs([said.stakes.params["percent"], said.stakes.params["other"]] - 100 * made)]
    assert len(gaps) >= 5 and max(gaps) < 0.2
    assert len(chance_gaps) >= 4 and max(chance_gaps) < 15


def explained(deal, card, better):
    view = deal.view("S")
    return account(view, appraise(view, view.legal, 96, 0), Card(card), Card(better))


def test_an_ace_led_into_a_known_void_with_trumps_to_draw():
    played = "S:80H E:pass N:pass W:pass S:10C E:7H N:8C W:9C E:8S N:9S W:JS S:AS"
    said = explained(position("AC 10C 7C JH 9H AS 8D 7D", played, others={"E": "8H QH KS AD 10D KD"}), "AC", "JH")
    assert (str(said.reason), said.principle) == ("East had shown out of clubs and could trump AC", "count_the_suit")
    assert said.explained > 0.5


def test_a_small_gift_is_not_blamed_for_a_large_loss():
    """The jack gives the trick 2 more than the seven, but what it costs is the ten that it guarded."""
    deal = position("JS 10S 7D 8D 9D 7C 8C 9C", "W:100H S:pass E:pass N:pass W:JH", dealer="N")
    assert [fault.reason.code for fault in card_faults(deal.view("S"), Card("JS"), Card("7D"))] == ["gave_points"]
    said = explained(deal, "JS", "7D")
    assert said.reason.params.get("target") == "10S" or said.reason.params["suit"] == "S"
    assert said.principle == "keep_the_guard"


@pytest.mark.parametrize(
    ("worse", "better", "codes"),
    [
        ("S 120H -280", "E 90S -100", {"losing_contract"}),
        ("S 120H coinched -400", "N 100H 150", {"losing_contract", "gets_coinched"}),
        ("E 90S -150", "S 100H 150", {"sold_out"}),
        ("0", "S 80H 150", {"thrown_in"}),
        ("S 80H 150", "N 110H 180", {"stopped_short"}),
        ("S 80H 100", "S 80S 180", {"wrong_strain"}),
        ("E 160S -400", "S 170H -330", {"no_sacrifice"}),
        ("S 100H 150", "E 90S 250", {"let_off"}),
        ("E 80S -150", "0", {"woke_them"}),
        ("E 90S 250", "E 90S coinched 340", {"undoubled"}),
        ("E 90S coinched -300", "E 90S -200", {"doubled"}),
        ("E 90S -150", "W 120S 280", {"unpushed"}),
        ("E 120S -200", "E 90S -170", {"pushed_up"}),
        ("S 90H 150", "N 90H 160", set()),
    ],
)
def test_a_call_is_explained_by_how_the_auction_ends(worse, better, codes):
    def ending(text):
        *words, value = text.split()
        return Ending(Contract(Seat(words[0]), parse_action(words[1]), len(words) > 2) if words else None, int(value))

    assert set(differences(Team.NS, ending(worse), ending(better))) == codes
    assert codes <= EXPLANATIONS.keys() & principles.BY_CODE.keys()


@pytest.mark.parametrize(
    ("code", "said", "better", "principle"),
    [
        ("let_off", "100H", "pass", "defend"),
        ("let_off", "pass", "coinche", "raise_the_stakes"),
        ("pushed_up", "pass", "100H", "bid_a_good_hand"),
        ("losing_contract", "120H", "pass", "bid_what_makes"),
        ("losing_contract", "pass", "100H", "bid_a_good_hand"),
        ("gets_coinched", "pass", "coinche", "raise_the_stakes"),
    ],
)
def test_someone_who_should_have_spoken_is_not_told_to_hold_back(code, said, better, principle):
    assert principles.call_principle(code, parse_action(said), parse_action(better)) == principle


def test_a_share_is_of_the_points_lost_and_counts_no_deal_twice():
    ruff, ten = Mechanism("ruff_given"), Mechanism("card_lost")
    evidence = Evidence([Case(0.1, 300, {ruff: 1, ten: 0.5}), Case(0.5, 20, {ten: 1}), Case(0.2, 50, {})])
    assert evidence.shares() == pytest.approx({ruff: 0.6, ten: 0.5})
    assert (evidence.share([ruff, ten]), evidence.chance(ten)) == pytest.approx((0.8, 0.6))
    assert [tuple(odds(chance).values()) for chance in (0.68, 0.05, 0.004)] == [(7, 10), (1, 20), (1, 100)]


def test_the_deals_picked_stand_for_all_those_of_any_interest():
    interest = np.tile([0, 1, 1, 9.0], 100)
    rows, chances = picked(np.ones(400), interest, 97)
    assert len(rows) <= 97 and chances.sum() == pytest.approx(0.75, abs=0.05)
    assert chances[interest[rows] == 9].sum() == pytest.approx(0.25, abs=0.02)


def test_every_principle_has_its_words_and_no_sentence_speaks_to_the_reader():
    assert {f"principle_{name}" for name in principles.BY_CODE.values()} <= set(EXPLANATIONS) >= set(principles.BY_CODE)
    assert [text for text in EXPLANATIONS.values() if re.search(r"\byour?\b", text, re.IGNORECASE)] == []
    french = json.loads((Path(__file__).parents[2] / "web/src/i18n/fr/explanations.json").read_bytes())
    assert [text for text in french.values() if re.search(r"\b(vous|votre|vos)\b", text, re.IGNORECASE)] == []
