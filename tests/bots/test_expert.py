import random
from collections import Counter

import numpy as np
import pytest

from coinche import Deal, Rules
from coinche.arena.duplicate import deals
from coinche.bots import create
from coinche.bots.card_bits import bits_of, cards_of
from coinche.bots.conventions import custom
from coinche.bots.expert import Expert, read_cards
from coinche.bots.expert.calls import appraise_calls
from coinche.bots.expert.cards import appraise_layouts
from coinche.bots.expert.layouts import draw_layouts, played_by
from coinche.bots.expert.sampling import calls_likelihood, random_for, sample
from coinche.game.actions import Bid, parse_action
from coinche.game.seats import SEATS
from tests.bots.positions import choice, position, wild_deals, with_whole_hands

PASSED = "S:80H E:pass N:pass W:pass"


def expert(*args, **options):
    return choice(*args, level="expert", **options)


def appraise_cards(view, count, seed):
    return appraise_layouts(view, sample(view, count, random_for(view, seed)))


def share(view, seat, card):
    """Of the sampled deals, in which this seat holds this card."""
    layouts = sample(view, 400, np.random.default_rng(0))
    return layouts.weights @ (layouts.held[:, SEATS.index(seat)] & bits_of([card]) > 0) / layouts.weights.sum()


def test_every_sampled_deal_could_have_been_played_so():
    checked = 0
    for seed in range(25):
        for deal in list(wild_deals(seed, create("club")))[-25::6]:
            view = deal.view(deal.turn)
            if not deal.play or deal.rules.announcements:
                continue
            for dealt in (draw_layouts(view, 4, np.random.default_rng(seed)) | played_by(view)).tolist():
                twin = with_whole_hands(deal, dict(zip(SEATS, map(cards_of, dealt), strict=True)))
                for move in deal.actions:
                    twin = twin.act(*move)
                assert twin.view(deal.turn) == view
                checked += 1
    assert checked > 100


def test_the_true_deal_is_never_ruled_out_however_oddly_people_act():
    for seed in range(25):
        for deal in list(wild_deals(seed, create("club")))[::5]:
            truth = np.array([[bits_of(deal.whole_hands[seat]) for seat in SEATS]])
            assert calls_likelihood(deal.view(deal.turn), truth, truth)[0] > 0
            assert not deal.play or read_cards.likelihood(deal.view(deal.turn), truth)[0] > 0


def test_layouts_are_drawn_evenly():
    deal = Deal.new(Rules(), seed=3).act("S", "80H")
    while not deal.play or len(deal.play.tricks) < 6:
        deal = deal.act(deal.turn, deal.legal(deal.turn)[0])
    counts = Counter(map(tuple, draw_layouts(deal.view(deal.turn), 60_000, np.random.default_rng(0)).tolist()))
    assert len(counts) > 5
    assert max(counts.values()) < 1.3 * min(counts.values())


def test_it_reads_partners_opening_by_the_custom_but_not_as_a_proof():
    view = position("AS 10S 7S 8H 7H AD 8C 7C", "N:90H W:pass", dealer="E").view("S")
    assert 0.8 < share(view, "N", "JH") < 1
    assert 0.8 < share(view, "N", "9H") < 1
    assert share(view, "N", "AH") < 0.3


def test_it_copes_with_a_partner_who_claims_its_own_jack_and_nine():
    hand, lie = "JH 9H AH AS 10S AD 8C 7C", "N:90H W:100C"
    assert expert(hand, lie, dealer="E").endswith("H")
    assert 0.1 < share(position(hand, lie, dealer="E").view("S"), "N", "KH") < 0.9


@pytest.mark.parametrize("preset", ["standard", "annonces"])
def test_its_openings_up_to_100_keep_the_custom(preset):
    bot, openings = Expert(samples=8), 0
    for deal in deals(Rules.preset(preset), range(32)):
        view = deal.view(deal.turn)
        if isinstance(bid := bot.choose(view), Bid) and bid.height <= 100:
            jack, nine, ace = (rank + bid.strain in view.hand for rank in ("J", "9", "A"))
            assert jack or nine
            assert bid.height == (80 if jack != nine else 100 if ace else 90)
            openings += 1
    assert openings >= 8


def test_it_bids_what_is_plainly_there():
    assert expert("JH 9H AH 10H KH AS 10S AD") == "capotH"
    assert expert("JH 9H AH 10H KH AS 10S AD", preset="sa-ta") == "generaleH"
    assert expert("AS 10S AH 10H AD 10D 8C 7C", preset="sa-ta").endswith("NT")
    assert expert("7S 8S QS 7H 8H KD 7D 8C") == "pass"


def test_a_capot_that_needs_partners_ace_does_not_frighten_it_out_of_opening():
    view = position("JH 9H AH 10H AS 10S AD 7C").view("S")
    means = appraise_calls(view, [*map(parse_action, ("pass", "100H", "capotH"))], 160, 0).means()
    assert means["100H"] > max(250, means["pass"])


def test_it_coinches_a_contract_that_must_fail_and_surcoinches_one_that_cannot():
    assert expert("JH 9H AH 7H AS 8D 7D 7C", "W:140H", dealer="N") == "coinche"
    assert expert("7S 8S QS 7H 8H KD 7D 8C", "W:90H", dealer="N") == "pass"
    assert expert("JH 9H AH 10H KH QH AS 7C", "S:100H W:coinche") == "surcoinche"


def test_it_coinches_on_a_long_shot_when_the_match_is_lost_otherwise():
    deal = position("QS 9S 8S 7H KD 8D AC 8C", "E:90H N:pass W:110H", dealer="S")
    bot = create("expert")
    assert bot.choose(deal.view("S", {"NS": 500, "EW": 500})) == "pass"
    assert bot.choose(deal.view("S", {"NS": 1650, "EW": 1950})) == "coinche"


def test_a_calls_value_follows_the_scoring_in_force():
    def worth(**options):
        view = position("JH 9H AH 10H KH AS 8D 7C", **options).view("S")
        return appraise_calls(view, [Bid.of(100, custom.SUIT_STRAINS[1])], 16, 0).means()["100H"]

    assert worth(scoring="bid") == pytest.approx(worth() - 100, abs=50)
    assert 60 < worth(scoring="bid") < 130


def test_in_an_ending_that_it_can_count_a_cards_value_is_the_score():
    deal = Deal.new(Rules(), seed=5).act("S", "80H")
    while not deal.play or len(deal.play.moves) < 31:
        deal = deal.act(deal.turn, create("club").choose(deal.view(deal.turn)) if deal.play else "pass")
    seat = deal.turn
    ((card, value),) = appraise_cards(deal.view(seat), 8, 0).means().items()
    scores = deal.act(seat, card).result.scores
    assert value == scores[seat.team] - scores[seat.team.other]


def test_among_equal_cards_it_plays_the_expected_one():
    assert expert("JH 9H AH 10H AS 10S AD 7C", PASSED) == "JH"
    assert expert("9S 8S 7S 7H 8D 7D 8C 7C", "W:80H S:pass E:pass N:pass W:AS", dealer="N") == "7S"


def test_the_seed_picks_the_samples_and_nothing_else_does():
    view = position("JH 9H 8H 7H AS 10S 8D 7C", PASSED).view("S")
    first = appraise_cards(view, 8, 1).means()
    random.seed(5)
    np.random.seed(5)
    assert appraise_cards(view, 8, 1).means() == first != appraise_cards(view, 8, 2).means()
