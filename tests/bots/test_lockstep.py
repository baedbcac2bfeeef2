"""The expert's model of other players: the deals that it plays in step, and what it sees of them."""

import random

import numpy as np
import pytest

from coinche import Deal, Rules
from coinche.bots import create, sight
from coinche.bots.card_bits import PLACES, bits_of, cards_of
from coinche.bots.expert import instinct, lockstep, playouts
from coinche.bots.expert.cards import card_of
from coinche.bots.expert.layouts import by_extras, draw_layouts, draw_leaning, played_by
from coinche.bots.extras import extras
from coinche.game.actions import Call
from coinche.game.cards import PACK
from coinche.game.seats import SEATS
from coinche.solver import solve
from tests.bots.positions import position, wild_deals


def in_step(deal):
    steps = lockstep.replay(deal.public_view()).columns(np.array([-1]))
    hands = np.array([[bits_of(deal.play.hands[seat])] for seat in deal.turn.round])
    steps.seats[:, sight.HAND] = steps.pack.sets(hands)
    return steps


def plays(seeds):
    """The positions in the play of deals under random rules."""
    return [[deal for deal in wild_deals(seed, create("beginner")) if deal.play] for seed in seeds]


def test_deals_in_step_keep_the_engines_rules():
    played = [positions for positions in plays(range(30)) if positions]
    assert len({positions[0].contract.bid.strain for positions in played}) == 6
    for positions in played:
        steps = in_step(positions[0])
        end = positions[-1].act(positions[-1].turn, positions[-1].play.hands[positions[-1].turn][0])
        deal = positions[0]
        for seat, action in end.actions[len(deal.actions) :]:
            if action is not Call.DECLARE:
                legal = {card_of(each) for each in deal.legal(seat) if each is not Call.DECLARE}
                assert steps.legal()[0] == sum(1 << steps.pack.numbers[card] for card in legal)
                assert not (steps.seats[:, sight.DENIED] & steps.seats[:, sight.HAND]).any()
                steps.play(np.array([steps.pack.numbers[card_of(action)]]))
            deal = deal.act(seat, action)
        tally = end.play.tally(end.contract.takers)
        assert steps.takers_points()[0] == (252 if tally.swept else tally.trick_points)


def test_a_seat_that_does_not_follow_or_trump_is_denied_both_suits():
    played = "S:80H E:pass N:pass W:pass S:AS E:7D N:8D W:JS"
    deal = position("AS 10S 9S 8S 7S KS QS 7C", played, others={"E": "9D 10D JD QD KD AD 8C"})
    steps = in_step(deal)
    east, north = ({c for c in PACK if steps.seats[n, sight.DENIED, 0] >> steps.pack.numbers[c] & 1} for n in (1, 2))
    assert {card.suit for card in east} == {"S", "H"}
    assert {card.suit for card in north} == {"S"}


def test_instinct_sees_no_hand_but_its_own():
    for deal in (deal for positions in plays(range(6)) for deal in positions[::7]):
        steps = in_step(deal)
        seen = instinct.scores(steps)
        steps.seats[1:, sight.HAND] = 0
        assert np.array_equal(instinct.scores(steps), seen)


def test_instincts_sums_are_exact_so_no_machine_rounds_them_its_own_way(monkeypatch):
    steps = [in_step(deal) for positions in plays(range(6)) for deal in positions[::7]]
    single = [instinct.scores(each) for each in steps]
    doubles = [tuple(array.astype(np.float64) for array in layer) for layer in instinct._layers()]
    monkeypatch.setattr(instinct, "_layers", lambda: doubles)
    assert all(np.array_equal(instinct.scores(each), known) for each, known in zip(steps, single, strict=True))


def test_instinct_loses_far_less_than_a_random_card():
    draw, lost, by_chance = random.Random(0), 0, 0
    for seed in range(12):
        deal = Deal.new(Rules(), seed=seed)
        while deal.turn:
            if deal.play:
                steps, sign = in_step(deal), 1 if deal.turn.team is deal.contract.takers else -1
                values = {card: sign * min(value, 162) for card, value in solve(deal).items()}
                worth = instinct.scores(steps)[0, 0]
                lost += max(values.values()) - values[max(values, key=lambda card: worth[steps.pack.numbers[card]])]
                by_chance += max(values.values()) - values[draw.choice(list(values))]
            deal = deal.act(deal.turn, create("club").choose(deal.view(deal.turn)))
    assert 0 < lost < by_chance / 2


def test_a_play_out_with_no_choice_left_ends_where_the_solver_does():
    checked = 0
    for deal in (positions[-5] for positions in plays(range(30)) if positions):
        if len(deal.legal(deal.turn)) > 1 and deal.contract.bid.height < 1000:
            values, held = solve(deal), np.array([[bits_of(deal.play.hands[seat]) for seat in SEATS]])
            points = playouts.after_cards(deal.view(deal.turn), held, list(values))[0]
            assert {card: points[PLACES[card]] for card in values} == values
            checked += 1
    assert checked > 3


@pytest.mark.parametrize("seed", range(12))
def test_layouts_are_grouped_by_the_extras_that_each_has(seed):
    for deal in plays([seed])[0][:7:3]:
        view = deal.view(deal.turn)
        dealt = draw_layouts(view, 30, np.random.default_rng(0)) | played_by(view)
        grouped = {row: counted for counted, rows in by_extras(view, view.contract, dealt) for row in rows.tolist()}
        assert grouped == {row: extras(view, view.contract, layout) for row, layout in enumerate(dealt.tolist())}


def test_a_leaning_multiplies_the_odds_of_a_cards_place():
    view = position("AS 10S 7S 8H 7H AD 8C 7C").view("S")
    leanings = np.array([[float(seat != "S" and card not in view.hand) for card in PACK] for seat in SEATS])
    leanings[SEATS.index("N"), PLACES["JH"]] = 6
    layouts = draw_leaning(view, leanings, 4000, np.random.default_rng(0)).tolist()
    assert all(sorted(map(len, map(cards_of, hands))) == [8] * 4 and sum(hands) == 2**32 - 1 for hands in layouts)
    assert np.mean(["JH" in cards_of(hands[2]) for hands in layouts]) == pytest.approx(6 / 8, abs=0.03)
