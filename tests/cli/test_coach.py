import json
import re

import pytest

from coinche import Deal, Rules
from coinche.coach.advice import advise
from coinche.coach.questions import ask
from coinche.records.record import DealRecord, Record
from tests.browser.laying import CLASSIC_BELOTE, FIVES, LITIGE
from tests.cli.running import coinche, coinche_here
from tests.game.table import after, dealt, finished

HAND = "JH 9H AH 7H AS 10S 8D 7C"


@pytest.fixture
def record(tmp_path):
    """South passes a sound opening and the deal is thrown in; the next is still being played."""
    thrown = after(Deal.new(Rules(), "S", dealt(S="JH 9H 8H AS 7S 8D 7D 7C").hands), "E:pass N:pass W:pass S:pass")
    deals = DealRecord.of(thrown), DealRecord.of(Deal.new(Rules(), "E", seed=1).act("N", "80H"))
    (path := tmp_path / "match.json").write_text(json.dumps(Record(Rules(), {"S": "Ana\x1b[2J"}, deals).to_json()))
    return path


def test_review_names_the_mistake_and_leaves_out_a_deal_in_play(record):
    code, out, err = coinche("review", record)
    assert (code, err) == (0, "")
    assert out.startswith("Deal 1: passed out\n") and "\n  Auction, Ana?[2J, pass: mistake. " in out
    assert "times in 100" in out and "Luck of the cards" in out and "Deal 2" not in out
    assert coinche("review", record, "--deal", 2) == (2, "", "coinche: There is no finished deal 2: the record has 1\n")


def test_review_as_json(tmp_path):
    deal = finished(Deal.new(Rules(), seed=4))
    (path := tmp_path / "match.json").write_text(json.dumps(Record(Rules(), {}, (DealRecord.of(deal),)).to_json()))
    code, out, err = coinche("review", path, "--json")
    report = json.loads(out)
    assert (code, err, report["deals"][0]["scores"]) == (0, "", deal.result.scores)
    assert sum(player["lost_per_deal"] for player in report["summary"]["players"].values()) > 50


def test_review_follows_a_litige_to_whoever_gets_its_points(tmp_path):
    hands = {seat: FIVES[seat] for seat in "SENW"}
    litige = after(Deal.new(CLASSIC_BELOTE, "W", hands, stock=FIVES["stock"]), LITIGE)
    won = finished(Deal.new(CLASSIC_BELOTE, "S", seed=1))
    record = Record(CLASSIC_BELOTE, {}, (DealRecord.of(litige), DealRecord.of(won)))
    (path := tmp_path / "match.json").write_text(json.dumps(record.to_json()))
    code, out, err = coinche("review", path)
    assert (code, err) == (0, "")
    assert out.startswith(
        "Deal 1 (AH turned): takeS by S, litige, 91 held: NS 0, EW 91\n  First round, South, pass: mistake."
    )
    assert "the jack and the nine of hearts" in out and f"; {won.result.winner} get the 91 held\n" in out


def test_advise_on_a_take_shows_the_question_as_it_was_read():
    code, out, err = coinche("advise", "VP 9P 1P 1C 7T", "--turned", "7C", "--rules", "belote", "--auction", "deux")
    assert (code, err) == (0, "")
    assert "The turned card is 7H (7 of hearts)\nYou are second to speak, in the second round\n" in out
    assert re.search(r"Against passing\ntakeS +9\d% .* \+\d+ ± \d+\n", out) and "The coach says takeS: " in out
    assert coinche("advise", "JH 9H AS 8D 7C", "--turned", "7H")[2].endswith("(give --rules belote)\n")


def test_advise_gives_chances_that_fall_as_the_bids_rise():
    code, out, err = coinche("advise", *HAND.split(), "--json")
    advice = json.loads(out)
    hearts = [offer for offer in advice["contracts"] if offer["bid"].endswith("H")]
    assert (code, err, advice["custom"]["action"], hearts[0]["bid"]) == (0, "", "100H", "80H")
    chances = [offer["chance"] for offer in hearts]
    assert chances == sorted(chances, reverse=True) and chances[0] > 0.9 and chances[-1] < 0.6
    assert "Custom says 100H: I show the jack, nine and ace of hearts." in coinche("advise", HAND)[1]


@pytest.mark.parametrize(
    ("hand", "auction"),
    [
        (HAND, "N:80S W:pass"),
        (HAND.lower(), "80S pass"),
        ("VC 9C 1C 7C 1P 10P 8K 7T", "80 à pique, passe"),
        ("V♥ 9♥ As de cœur, 7♥ A♠ ۱۰♠ 8♦ 7♣", "Nord : 80 ♠ ; Ouest : passe"),
    ],
)
def test_a_question_reads_the_same_however_it_is_typed(hand, auction):
    view = ask(hand, auction, Rules())
    assert (view.seat, set(view.hand), view.calls) == ("S", set(HAND.split()), (("N", "80S"), ("W", "pass")))


def test_a_french_hand_makes_the_auctions_c_a_heart():
    assert ask("VP 9P 1P 7P 1T 10T 8K 7K", "80C", Rules()).contract.bid == "80H"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["JH JH AH 7H AS 10S 8D 7C"], "JH is given twice"),
        (["JH 9H AH"], "has 8 cards in the auction, and this one has 3"),
        (["JH 9H AH 7H AS 10S 8D 6C"], "“6C” is not a card"),
        ([HAND, "--auction", "90S 80H"], "You must bid higher than 90S"),
        ([HAND, "--auction", "90S pass pass pass"], "This auction is over"),
        ([HAND, "--auction", "90S banco"], "“BANCO” is not a call"),
        ([HAND, "--auction", "80 pass"], "a level with its suit"),
        ([HAND, "--auction", "pass " * 150], "at most 100 calls"),
    ],
)
def test_a_bad_question_names_its_fault(arguments, message):
    code, out, err = coinche_here("advise", *arguments)
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert message in err


def test_two_stages_take_six_cards():
    rules = Rules(two_stage=True)
    assert advise(ask("JH 9H AH AS 8D 7C", "", rules)).offers[0].bid == "80H"
    with pytest.raises(ValueError, match="has 6 cards in the auction, and this one has 8"):
        ask(HAND, "", rules)


def test_after_a_coinche_only_the_standing_contract_is_left():
    advice = advise(ask(HAND, "100H coinche pass", Rules()))
    assert (advice.offers, advice.standing.bid) == ((), "100H")
    assert advice.standing.chance > 0.5
