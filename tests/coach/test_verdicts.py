import json

import pytest

from coinche import Deal, Rules
from coinche.coach import review
from coinche.coach.hints import hint
from coinche.coach.summary import summarise
from coinche.coach.verdicts import judge
from coinche.solver import solve
from tests.bots.positions import position, random_rules
from tests.game.table import after, dealt, finished

TAKEN = "S:80H E:pass N:pass W:pass"


def judged(deal, move, **options):
    return judge(deal, after(deal, move).actions[-1], **options)


def reviewed(deal):
    return review.assemble(deal, (task() for task in review.tasks(deal)))


def test_a_forced_card_is_never_judged():
    deal = position("7S JH 9H 8D 7D 8C 7C 9C", "W:80H S:pass E:pass N:pass W:AS", dealer="N")
    assert judged(deal, "S:7S") is None


def test_giving_a_ten_to_the_opponents_is_a_mistake_with_its_reason():
    deal = position("10S 8S 7S 7H 8D 7D AC 7C", "E:100H N:pass W:pass S:pass E:AS N:9S W:JS", dealer="S")
    judgement = judged(deal, "S:10S")
    assert (judgement.verdict, judgement.better in ("7S", "8S")) == ("mistake", True)
    assert judgement.cost > 2 * judgement.error > 0
    assert (
        str(judgement.reason)
        == f"The takers were sure of this trick, and 10S gave them 10 more in trick points than {judgement.better}"
    )
    assert (judgement.principle, judgement.explained > 0.5) == ("spare_high_cards", True)
    end = deal
    for move in judgement.line.moves:
        if end is not deal:
            values = solve(end)
            assert values[move.action] == (max if move.seat in "EW" else min)(values.values())
        end = end.act(*move)
    ends = judgement.line.ends
    assert judgement.line.moves[0] == ("S", judgement.better)
    assert (ends.points, ends.made) == (end.play.tally(end.contract.takers).trick_points, end.result.made)
    assert sum(points for winner, points in judgement.line.tricks if winner in "EW") == ends.points


def test_an_ace_trumped_by_a_void_that_nobody_could_see_is_bad_luck():
    hands = {"S": "7H 9C 10D 7S 7D 8D AC 10S", "E": "KH KC QC 9D KD JC JS AD", "W": "JH AH JD QD AS 9H KS QH"}
    deal = after(dealt(**hands), "S:pass E:pass N:pass W:100H S:pass E:110H N:pass W:pass S:pass")
    judgement = judged(deal, "S:AC")
    assert (judgement.verdict, judgement.better, judgement.reason) == ("bad_luck", None, None)
    assert (judgement.open_cost, judgement.open_best) == (150, "10D")
    assert (judgement.luck.params["better"], judgement.line) == ("10D", None)
    assert 0 < judgement.luck.params["percent"] < judgement.luck.params["other"]


def test_what_a_player_could_know_does_not_depend_on_the_other_hands():
    mine = "JH 9H 7H AS 10S 8D 7D 7C"
    one, other = (judged(position(mine, TAKEN, others={seat: "AH 10H KH QH"}), "S:7H") for seat in "EN")
    assert one.cost > 0
    assert (one.cost, one.error, one.better) == (other.cost, other.error, other.better)


@pytest.mark.parametrize(
    ("hand", "auction", "dealer", "call", "code"),
    [
        ("7S 8S QS 7H 8H KD 7D 8C", "", "W", "140S", "overbid"),
        ("JH 9H AH 10H AS 10S AD 7C", "E:pass N:pass W:pass", "S", "pass", "missed_bid"),
        ("7S 8S QS 7H 8H KD 7D 8C", "W:90H", "N", "coinche", "rash_coinche"),
        ("JH 9H AH 7H AS 8D 7D 7C", "E:140H N:pass W:pass", "S", "pass", "missed_coinche"),
    ],
)
def test_calls_are_judged_too_but_never_with_open_hands(hand, auction, dealer, call, code):
    judgement = judged(position(hand, auction, dealer=dealer), f"S:{call}")
    assert (judgement.verdict, judgement.open_cost, judgement.line) == ("mistake", None, None)
    assert (judgement.stakes or judgement.reason).code == code and judgement.explained > 0.5


def test_a_coinche_out_of_turn_is_compared_with_saying_nothing():
    deal = after(dealt(W="7S 8S QS 7H 8H KD 7D 8C"), "S:100H")
    assert (judged(deal, "W:coinche").verdict, judged(deal, "W:coinche").better) == ("mistake", "pass")


def test_forgetting_to_declare_costs_the_announcement():
    deal = position("JH JS JD JC 9H AH AS 7C", TAKEN, "annonces")
    judgement = judged(deal, "S:JH")
    assert (judgement.better, judgement.reason.params) == ("declare", {"points": 200})
    assert 200 <= judgement.cost < 280
    assert judged(deal, "S:declare").verdict == "sound"


def test_an_undeclared_carre_has_its_value_at_no_trumps():
    options = {"no_trumps": True, "no_trumps_carres": "aces-tens"}
    deal = position("AH AS AD AC 10H 10S 8D 7C", TAKEN.replace("80H", "80NT"), "annonces", **options)
    assert judged(deal, "S:AH").reason.params == {"points": 200}


def test_a_deal_in_play_cannot_be_reviewed():
    with pytest.raises(ValueError, match="still in play"):
        review.tasks(Deal.new(Rules(), seed=1))


@pytest.mark.parametrize(("seed", "game"), [*enumerate(["coinche", "belote"] * 2)])
def test_a_review_under_any_rules_ends_at_the_real_result(seed, game, monkeypatch):
    monkeypatch.setattr("coinche.coach.weighing._CALL_ROUNDS", (4,))
    monkeypatch.setattr("coinche.coach.weighing._CARD_ROUNDS", (4,))
    deal = finished(Deal.new(Rules(**random_rules(seed).options() | {"game": game}), seed=seed), seed)
    steps = json.loads(json.dumps(reviewed(deal).to_json()))["steps"]
    assert [(step["seat"], step["action"]) for step in steps] == list(deal.actions)
    points = deal.play.tally(deal.contract.takers).trick_points
    assert steps[-1]["prospect"] == steps[-5]["prospect"] == {"points": points, "made": deal.result.made}
    assert [step["prospect"] is None for step in steps[: len(deal.calls)]] == [True] * (len(deal.calls) - 1) + [False]
    assert steps[-1]["judgement"] is None


def test_the_open_costs_add_up_to_the_distance_from_best_play(monkeypatch):
    monkeypatch.setattr("coinche.coach.weighing._CARD_ROUNDS", (2,))
    rules = Rules(scoring="points", rounding=False, belote="none")
    deal = after(Deal.new(rules, hands=dealt(S="JH 9H AH 10H AS 10S 8D 7C").hands), TAKEN)
    steps = reviewed(finished(deal, 1)).steps[3:]
    gifts = sum(
        (step.judgement.open_cost if step.judgement else 0) * (-1) ** (step.move.seat in "NS") for step in steps[1:]
    )
    assert all(step.prospect.made and step.prospect.points < 162 for step in steps)
    assert gifts == 2 * (steps[-1].prospect.points - steps[0].prospect.points) != 0


def test_a_summary_has_each_players_three_costliest_and_the_luck():
    def step(seat, cost, verdict="mistake"):
        better = None if verdict in ("sound", "bad_luck") else "7S"
        return {"seat": seat, "action": "AS", "judgement": {"verdict": verdict, "cost": cost, "better": better}}

    first = [step("S", 20), step("S", 6, "inaccuracy"), step("E", 9, "bad_luck"), {"judgement": None}]
    summary = summarise(
        [
            {"number": 1, "steps": first, "strength": {"NS": 150, "EW": 70}},
            {"number": 2, "steps": [step("S", 50), step("S", 30)], "strength": {"NS": 100, "EW": 120}},
        ]
    )
    south = summary["players"]["S"]
    assert [(moment["deal"], moment["step"]) for moment in south["costliest"]] == [(2, 0), (2, 1), (1, 0)]
    assert (south["lost_per_deal"], south["mistakes"], summary["players"]["E"]["lost_per_deal"]) == (53, 3, 0)
    assert summary["luck"] == {"NS": 15, "EW": -15}


def test_a_hint_ranks_a_few_actions_and_says_why():
    given = hint(position("JH 9H AH 7H AS 10S 8D 7C", TAKEN).view("S"), samples=24)
    first, *others = given.suggestions
    assert (first.action, given.reason.code, len(others)) == ("JH", "draw_trumps", 2)
    worried = hint(
        position("10S 8S 7S 7H 8D 7D AC 7C", "E:100H N:pass W:pass S:pass E:AS N:9S W:JS", dealer="S").view("S"), 96
    )
    assert (worried.why.params["card"], worried.principle) == ("10S", "spare_high_cards")
    assert others[0].value >= others[1].value > 0
    assert hint(position("JH 9H AH 7H AS 10S 8D 7C").view("S"), samples=24).suggestions[0].action == "100H"
    with pytest.raises(ValueError, match="on turn"):
        hint(position("JH 9H AH 7H AS 10S 8D 7C").view("E"))


def test_the_raise_that_custom_owes_is_not_faulted_for_being_thin():
    deal = position("10C 9D AD AH JS KC JD QS", "E:pass N:80S W:pass", dealer="S")
    assert judged(deal, "S:120S").verdict == "sound"
    assert judged(deal, "S:pass").remark.code == "raise_withheld"
