import random
from dataclasses import replace

import pytest

from coinche import Rules, score
from coinche.game.actions import GENERALE
from coinche.game.seats import TEAMS
from tests.bots.positions import random_rules
from tests.game.test_every_option import choose, first_deal

STANDARD, SA_TA, ANNONCES, BELOTE = (Rules.preset(name) for name in ("standard", "sa-ta", "annonces", "belote"))


@pytest.mark.parametrize(
    ("bid", "entry", "scores"),
    [
        (90, {"points": {"NS": 105}}, (200, 60)),
        ("90H", {"points": {"EW": 57}}, (200, 60)),
        ("80", {"points": {"NS": 81, "EW": 81}}, (0, 240)),
        (100, {"swept": "NS"}, (350, 0)),
        (100, {"points": {"NS": 162}, "swept": False}, (260, 0)),
        ("capot", {"swept": "NS", "belotes": {"NS": 20}}, (520, 0)),
        ("capot", {"swept": False}, (0, 500)),
        (100, {"points": {"NS": 70}, "coinched": True, "belotes": {"NS": 20}}, (20, 360)),
        (100, {"points": {"NS": 70}, "surcoinched": True}, (0, 560)),
    ],
)
def test_the_worked_examples(bid, entry, scores):
    assert tuple(score(STANDARD, "NS", bid, **entry).scores.values()) == scores


@pytest.mark.parametrize("take", [(), ("take",), ("takeS",), ("S",)])
def test_a_take_needs_no_suit(take):
    result = score(BELOTE, "NS", *take, points={"EW": 91}, belotes={"NS": 20})
    assert (result.scores, result.held) == ({"NS": 20, "EW": 91}, 71)


def test_any_deal_really_played_is_accepted_and_scores_the_same():
    entered = 0
    for seed in range(400):
        chance = random.Random(seed)
        deal = first_deal(random_rules(seed), chance)
        while deal.turn:
            deal = deal.act(*choose(deal, chance))
        if contract := deal.contract:
            tallies = {team: deal.play.tally(team) for team in TEAMS}
            side = chance.choice(TEAMS)
            result = score(
                deal.rules,
                contract.takers,
                contract.bid,
                {side: tallies[side].trick_points},
                coinched=contract.coinched,
                surcoinched=contract.surcoinched,
                swept=next((team for team in TEAMS if tallies[team].swept), False),
                alone=contract.bid.height == GENERALE and tallies[contract.takers].alone,
                belotes={team: tally.belote for team, tally in tallies.items()},
                announcements={team: tally.announcements for team, tally in tallies.items()},
            )
            assert replace(result, contract=contract, count=deal.result.count) == deal.result
            entered += 1
    assert entered > 300


@pytest.mark.parametrize(
    ("rules", "bid", "entry", "code"),
    [
        (STANDARD, "pass", {}, "not_a_contract"),
        (STANDARD, 10**5000, {}, "not_a_contract"),
        (STANDARD, "take", {}, "take_not_played"),
        (BELOTE, 90, {}, "not_a_take"),
        (BELOTE, "takeNT", {}, "no_trumps_not_played"),
        (BELOTE, "take", {"coinched": True}, "bid_not_played"),
        (BELOTE, "take", {"points": None, "swept": False}, "points_missing"),
        (STANDARD, 85, {}, "bid_in_tens"),
        (STANDARD, 190, {}, "bid_too_high"),
        (STANDARD, "90NT", {}, "no_trumps_not_played"),
        (STANDARD, "generale", {}, "generale_not_played"),
        (STANDARD, "capot", {"coinched": True}, "capot_not_coinched"),
        (SA_TA, "capot", {"coinched": True}, "capot_not_coinched"),
        (STANDARD, 90, {"points": None}, "points_missing"),
        (STANDARD, 90, {"points": {"NS": 163}}, "points_out_of_range"),
        (STANDARD, 90, {"points": {"NS": -2}}, "not_a_count"),
        (STANDARD, 90, {"points": {"NS": 90.5}}, "not_a_count"),
        (STANDARD, 90, {"points": {"NS": 100, "EW": 60}}, "points_not_162"),
        (STANDARD, 90, {"points": {"NS": 161}}, "one_point"),
        (STANDARD, 90, {"points": {"NS": 162}}, "sweep_unknown"),
        (STANDARD, 90, {"points": {"NS": 0}}, "sweep_unknown"),
        (STANDARD, 90, {"swept": "NS"}, "sweep_without_162"),
        (SA_TA, "generale", {"points": None, "swept": "NS"}, "alone_unknown"),
        (SA_TA, "generale", {"alone": True}, "alone_without_sweep"),
        (STANDARD, 90, {"belotes": {"EW": 20}}, "belote_takers_only"),
        (STANDARD, 90, {"belotes": {"NS": 1}}, "belote_not_20"),
        (Rules.preset("contree"), 90, {"belotes": {"NS": 20}}, "belote_not_played"),
        (SA_TA, "90NT", {"belotes": {"NS": 20}}, "belote_at_no_trumps"),
        (SA_TA, 90, {"belotes": {"NS": 20, "EW": 20}}, "too_many_belotes"),
        (SA_TA, "90AT", {"belotes": {"NS": 60, "EW": 40}}, "too_many_belotes"),
        (STANDARD, 90, {"announcements": {"NS": 20}}, "announcements_not_played"),
        (ANNONCES, 90, {"announcements": {"NS": 20, "EW": 50}}, "announcements_both_sides"),
        (ANNONCES, 90, {"announcements": {"NS": 30}}, "announcements_impossible"),
        (ANNONCES, 90, {"announcements": {"NS": 600}}, "announcements_impossible"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_entry_is_refused_with_its_reason(rules, bid, entry, code):
    with pytest.raises(ValueError) as refused:
        score(rules, "NS", bid, **{"points": {"NS": 100}, **entry})
    assert refused.value.code == code


def test_a_queen_alone_is_one_point_at_all_trumps():
    assert score(SA_TA, "EW", "90AT", {"NS": 1}).scores == {"NS": 0, "EW": 250}
