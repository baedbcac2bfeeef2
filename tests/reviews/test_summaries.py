from coinche.game.seats import Seat
from coinche.reviews.summaries import sum_up


def review(number, *costs):
    """South and East each make these mistakes, in turn."""
    faults = [{"verdict": "mistake", "better": "7C", "cost": cost} for cost in costs]
    steps = [{"seat": seat, "action": "AS", "judgement": fault} for fault in faults for seat in "SE"]
    return {"number": number, "steps": steps, "strength": {"NS": 0, "EW": 0}}


def test_a_person_answers_for_their_own_actions_and_deals_and_a_bot_for_all_of_its():
    by_bots = {1: [0, 1, 2, 3], 2: [0, 1, 3]}
    players = sum_up([review(1, 100, 200), review(2, 70, 30)], [Seat.S], by_bots.get)["players"]
    south, east = players["S"], players["E"]
    assert (south["lost_per_deal"], south["mistakes"]) == (30, 1)
    assert [(moment["deal"], moment["step"]) for moment in south["costliest"]] == [(2, 2)]
    assert (east["lost_per_deal"], east["mistakes"]) == (200, 4)
