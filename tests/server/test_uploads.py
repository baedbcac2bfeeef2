"""What the pages are told of the files that they upload."""

import pytest

from coinche import Deal, Rules
from coinche.coach import review
from coinche.records.record import DealRecord, Record
from tests.records.samples import proven
from tests.serving import error_of


def upload(server, record):
    return server.http.post("/page/records", json=record)


def test_an_uploads_warnings_are_kept_with_it(server):
    record = proven().to_json() | {"preset": "contree"}
    record["deals"][1]["proof"]["secret"] = "ab" * 32
    record["deals"][2]["actions"] = ""
    assert server.http.get(f"/page/reviews/{upload(server, record).json()['source']}").json()["warnings"] == [
        {"cause": "option_outside_rules", "text": "preset", "field": "rules"},
        {"cause": "false_proof", "at_deal": 2},
        {"cause": "left_unfinished", "at_deal": 3},
    ]


def test_an_unfinished_second_deal_is_named(server):
    record = proven().to_json()
    record["deals"][1]["action"] = record["deals"][1].pop("actions")
    answer = upload(server, record)
    assert error_of(answer) == (422, "invalid") and "Deal 2: It stops at" in answer.json()["message"]


def test_an_empty_rules_file_is_not_taken_for_the_standard_rules(server):
    answer = server.http.post("/page/rules/read", content=b"# nothing\n")
    assert error_of(answer) == (422, "invalid") and answer.json()["message"] == "The file sets no option"


@pytest.fixture(scope="module")
def longest():
    options = {"no_trumps": True, "all_trumps": True, "generale": True, "ranked_suits": True}
    deal = Deal.new(Rules(coinche="open", max_bid=650, capot_coinche="bid", **options), seed=1)
    while not deal.play:
        others = sorted(deal.legal(deal.turn)[1:], key=lambda action: "coinche" not in action)
        deal = deal.act(deal.turn, others[0] if others and deal.calling.passes == 2 else "pass")
    while deal.turn:
        deal = deal.act(deal.turn, deal.legal(deal.turn)[0])
    return deal


def test_the_longest_auction_is_accepted_and_laid_out(server, longest):
    source = upload(server, Record(longest.rules, {}, (DealRecord.of(longest),)).to_json()).json()["source"]
    laid = server.http.get(f"/page/reviews/{source}/deals/1").json()
    assert laid["calls"] > 3000 and len(laid["positions"]) == len(longest.actions) + 1
    assert [position["contract"] and position["contract"]["bid"] for position in laid["positions"][2:4]] == [
        None,
        "80C",
    ]


def test_the_longest_auction_gives_the_coach_no_more_tasks_than_a_short_one(longest):
    tasks = review.tasks(longest)
    assert len(tasks) == review.MAX_CALLS + 32
    steps = review.assemble(longest, [tasks[-1]()] * len(tasks)).steps
    assert [step.move for step in steps[: -len(tasks)]] == list(longest.actions[: -len(tasks)])
    assert review.task(longest, len(longest.actions) - 1)() == steps[-1]
