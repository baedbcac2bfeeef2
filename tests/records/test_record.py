import json
import re

import pytest

from coinche import Deal, Rules
from coinche.game.rules import PRESETS
from coinche.records.document import MAX_RECORD_BYTES
from coinche.records.errors import FailedCheck, UnreadableRecord
from coinche.records.record import MAX_ACTIONS, MAX_DEALS, MAX_RECORD_ACTIONS, DealRecord, Record, read_record
from tests.records.samples import AUCTION, HANDS, PLAY, SAVINGS, document, proven, read, saved

CLEAN = read(document())
DEAL = document()["deals"][0]


def test_a_record_replays_to_its_match():
    match = CLEAN.replay()
    assert (match.rules, match.totals, match.winner) == (Rules(target=1000), {"NS": 350, "EW": 0}, None)
    assert match.next_deal(seed=1).deal.dealer == "S"


def test_a_record_is_written_with_every_option():
    assert CLEAN.to_json() == document() | {"rules": Rules(target=1000).options()}


@pytest.mark.parametrize("preset", PRESETS)
def test_what_is_written_reads_back(preset):
    record = proven(Rules.preset(preset, target=100_000))
    assert read(record.to_json()) == record
    assert [deal.actions for deal in record.replay().deals] == [deal.actions for deal in record.deals]


def test_a_secret_that_is_held_back_is_null():
    proof = {"commitment": "ab", "secret": None, "entropy": {"N": "Case Matters"}, "shuffled": False}
    assert read(document(proof=proof)).to_json()["deals"][0]["proof"] == proof


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_it_is_saved(saving):
    assert read_record(SAVINGS[saving](saved(document()).decode())) == CLEAN


def respelt(text, ranks="JQKA", suits="SHDC"):
    rank, suit = dict(zip("JQKA", ranks, strict=True)), dict(zip("SHDC", suits, strict=True))
    return re.sub(r"\b(\d+|[JQKA])([SHDC])\b", lambda card: rank.get(card[1], card[1]) + suit[card[2]], text)


def french(text):
    return respelt(text, "VDR1", "PCKT")


@pytest.mark.parametrize(
    ("ranks", "suits"),
    [
        ("VDR1", "PCKT"),
        ("JQKA", "PCKT"),
        ("VDR1", "SHDC"),
        ("VDRA", "♠♥♦♣"),
        ("JQK1", [f"{sign}\ufe0f" for sign in "♠♥♦♣"]),
        (["valet", "dame", "roi", "as"], [" de pique", " de cœur", " de carreau", " de trèfle"]),
        (["V", "D", "R", "As"], [" P", " C", " K", " T"]),
        (["jack", "queen", "king", "ace"], [" spades", " hearts", " diamonds", " clubs"]),
    ],
)
def test_however_the_cards_are_typed(ranks, suits):
    assert read_record(respelt(saved(document()).decode(), ranks, suits).encode()) == CLEAN


@pytest.mark.parametrize(
    "deal",
    [
        {"hands": {seat: hand.split() for seat, hand in HANDS.items()}, "actions": DEAL["actions"].split()},
        {"hands": {seat: hand.replace(" ", ",") for seat, hand in HANDS.items()}},
        {"actions": DEAL["actions"].replace(" ", ";\n").replace("W:", "Ouest : ").replace("pass", "passe")},
        {"dealer": "O", "hands": dict(zip(["sud", "Est", "N", "o"], HANDS.values(), strict=True))},
        {"hands": {seat: french(hand) for seat, hand in HANDS.items()}},
        {"hands": HANDS | {"S": french(HANDS["S"])}},
        {"hands": HANDS | {"S": HANDS["S"].replace("JH", "V♥"), "note": 1}, "note": 1, "Note": 2, "proof": None},
    ],
)
def test_however_a_deal_is_laid_out(deal):
    assert read(document(**deal)) == CLEAN


def test_a_lone_c_takes_its_meaning_from_the_whole_record():
    hands = {seat: french(hand) for seat, hand in HANDS.items()}
    assert read(document(actions="S:90C")).deals[0].actions == (("S", "90C"),)
    assert read(document(actions="S:90C", hands=hands)).deals[0].actions == (("S", "90H"),)
    with pytest.raises(UnreadableRecord, match="Deal 1, actions: C is ambiguous"):
        read(document(actions="S:90C", hands=HANDS | {"S": hands["S"]}))


def test_comments_and_last_commas_are_let_through_and_names_are_left_alone():
    name = 'ＺＯÉ ۱, ] // "True" /* \u00a0'
    text = saved(document() | {"players": {"S": name}}).decode().replace("1000", "1.000,")
    record = read_record(f"// Friday\n/* at\nhome */{text}".encode())
    assert (record.players, record.rules, record.deals) == ({"S": name}, CLEAN.rules, CLEAN.deals)


def test_the_last_deal_may_be_unfinished():
    match = read(document(actions=AUCTION)).replay()
    assert (match.turn, match.totals) == ("S", {"NS": 0, "EW": 0})


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (b" \n", "The file is empty"),
        (b'{"format": 1,\n"deals": [', "Not JSON at line 2, column 11: Expecting value"),
        (b"\x00\x01\x02", "The file is not text"),
        (b'{"format": 1, "format": 1}', "“format” is given twice"),
        (b"[" * 100_000, "The file nests deeper than the limit of 32 levels"),
        (b"[" * 33 + b"]" * 33, "The file nests deeper than the limit of 32 levels"),
        (b"[" * 32 + b"]" * 32, "Not a record: Expected an object in { }, not a list"),
        (b" " * (MAX_RECORD_BYTES + 1), "The file is larger than the limit of 16384 KiB"),
        (b'{"format": ' + b"9" * 5000 + b"}", "Format: Expected 1"),
        ({}, "Not a record: “format” is missing"),
        ({"format": 2}, "Format: Expected 1, the only one that this version reads, not 2"),
        ({"format": True}, "Format: Expected 1"),
        ({"format": 1}, "Not a record: “deals” is missing"),
        (document() | {"DEALS": []}, "Not a record: “deals” is given twice"),
        (document() | {"deals": {}}, "Deals: Expected a list in [ ], not an object"),
        (document() | {"deals": [0] * (MAX_DEALS + 1)}, "Deals: There are 10001, more than the limit of 10000"),
        (document() | {"deals": [DEAL, None]}, "Deal 2: Expected an object in { }, not null"),
        (document() | {"rules": {"targt": 1}}, "Rules: There is no option “targt”. Did you mean target?"),
        (document() | {"players": {"S": 1}}, "Players, South: Expected a string, not 1"),
        (document() | {"players": {"S": "x" * 201}}, "Players, South: The name is longer than the limit of 200"),
        (b"[" + b"1," * 1_000_000, "The file has more items than the limit of 1000000"),
        (document() | {"deals": [DEAL | {"actions": "S:7H " * 4000}] * 126}, "The record has more actions than"),
        (document(hands=HANDS | {"N": "JH"}), "Deal 1, hands, North: Expected 8 cards, not 1"),
        (document(dealer="X"), "Deal 1, dealer: “X” is not a seat"),
        (document(hands=HANDS | {"O": ""}), "Deal 1, hands: “West” is given twice"),
        (document(hands=HANDS | {"N": None}), "Deal 1, hands: North's is missing"),
        (document(hands=HANDS | {"N": "JH 6H"}), "Deal 1, hands, North: “6H” is not a card"),
        (document(hands=HANDS | {"N": "7C 7P 7H 8C 8P 8H 9C 9P"}), "Deal 1, hands, North: C is ambiguous"),
        (document(hands=HANDS | {"N": HANDS["S"]}), "Deal 1: JH is dealt twice, to South and to North"),
        (document(actions="90H"), "Deal 1, actions: “90H” is not an action"),
        (document(actions="S:pass E:banana"), "Deal 1, action 2: “BANANA” is not an action"),
        (document(actions="S:pass pass"), "Deal 1, action 1: “PASS PASS” is not an action"),
        (document(actions="S:pass X:pass"), "Deal 1, action 2: “X” is not a seat"),
        (document(actions=[1]), "Deal 1, actions: Expected a string, not 1"),
        (document(actions="S:pass " * 4001), "Deal 1, actions: There are 4001, more than the limit of 4000"),
        (document(proof={"shuffled": True}), "Deal 1, proof: “commitment” is missing"),
        (document(proof={"commitment": "", "shuffled": 1}), "Deal 1, proof, shuffled: Expected true or false, not 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(value, message):
    with pytest.raises(UnreadableRecord) as raised:
        read_record(value if isinstance(value, bytes) else saved(value))
    assert str(raised.value).startswith(message)
    assert raised.value.coded()["cause"]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (document(actions=f"{AUCTION} S:JH E:AD"), "Deal 1, action 10 (E:AD): You must follow hearts"),
        (document(actions="S:pass E:95H"), "Deal 1, action 2 (E:95H): Bids go up in tens, from 80"),
        (document(actions=f"{AUCTION} {PLAY} S:pass"), "Deal 1, action 41 (S:pass): The deal is over"),
        (document() | {"deals": [DEAL, DEAL]}, "Deal 2: It is South's deal"),
        (
            document() | {"deals": [DEAL | {"actions": ""}, DEAL]},
            "Deal 1: It stops at South's turn, but only the last deal may be unfinished",
        ),
        (document() | {"deals": [DEAL, DEAL], "rules": {"target": 350}}, "Deal 2: The match is over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_breaks_the_rules_is_named_with_its_place(value, message):
    with pytest.raises(FailedCheck) as raised:
        read(value).replay()
    assert str(raised.value) == message
    assert message.startswith(f"Deal {raised.value.coded()['at_deal']}")


def test_the_longest_match_fits_the_limits():
    # The slowest scoring is 80 a deal, to each side in turn; the largest deal has four long values, in UTF-16.
    deals = 2 * 100_000 // 80
    deal = proven().to_json()["deals"][0]
    deal["proof"]["entropy"] = dict.fromkeys("SENW", "x" * 128)
    assert 2 * deals <= MAX_DEALS
    assert 2 * deals * 60 <= MAX_RECORD_ACTIONS
    assert 2 * deals * len(json.dumps(deal, indent=2).encode("utf-16")) < MAX_RECORD_BYTES


def test_the_longest_auction_fits_the_limits():
    options = {"no_trumps": True, "all_trumps": True, "generale": True, "ranked_suits": True}
    deal = Deal.new(Rules(coinche="open", max_bid=650, capot_coinche="bid", **options), seed=1)
    while not deal.play:
        # Pass until the last chance; then double if possible, else make the lowest bid.
        others = sorted(deal.legal(deal.turn)[1:], key=lambda action: "coinche" not in action)
        deal = deal.act(deal.turn, others[0] if others and deal.calling.passes == 2 else "pass")
    assert 3000 < len(deal.actions) < MAX_ACTIONS - 36
    record = Record(deal.rules, {}, (DealRecord.of(deal),))
    assert read(record.to_json()) == record
