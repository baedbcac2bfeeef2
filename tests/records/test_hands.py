"""Hands in which ranks share a suit."""

import random

import pytest

from coinche.game.cards import PACK
from coinche.records.questions import read_beginning, read_question
from coinche.records.spelling import BadSpelling
from tests.records.samples import HANDS, document, read


def cards(text, **options):
    return " ".join(read_question(text, "", **options).cards)


@pytest.mark.parametrize(
    "text",
    [
        "Valet-9-As-7 de Cœur, As-10 de Pique, 8 de Carreau, 7 de Trèfle",
        "V 9 A 7 coeur A 10 pique 8 carreau 7 trefle",
        "V 9 AS 7 COEUR, AS 10 PIQUE, 8 CARREAU, 7 TREFLE",
        "V 9 A 7 à cœur, A 10 à pique, 8 à carreau, 7 à trèfle",
        "j'ai le valet, le neuf, l’as et le sept de cœur, l'as et le dix de pique, le 8 de carreau et le 7 de trèfle",
        "♥ V 9 A 7 ♠ A 10 ♦ 8 ♣ 7",
        "♥️V9A7 ♠️A10 ♦️8 ♣️7",
        "V9A7♥ A10♠ 8♦ 7♣",
        "Cœur : V, 9, As, 7 ; Pique : As, 10 ; Carreau : 8 ; Trèfle : 7",
        "cœur V 9 A 7\npique As 10\n8 carreau\n7♣",
        "♥ cœur V 9 A 7 / ♠ pique A 10 / ♦ carreau 8 / ♣ trèfle 7",
        "V 9 1 7 C, 1 10 P, 8 K, 7 T",
        "C: V 9 A 7 P: A 10 K: 8 T: 7",
        "V 9 A 7 co, A 10 pi, 8 car, 7 tr",
        "V 9 A 7 coeur, A 10 pique, 8K 7T",
        "J 9 A 7 of hearts, ace and ten of spades, 8 diamonds, 7 clubs",
        "H J9A7 S AT D 8 C 7",
        "J 9 A 7 hearts AS 10S 8D 7C",
        "سرباز و نُه و آس و هفت دل، آس و ده پیک، هشت خشت، هفت خاج",
        "دل: سرباز ۹ تک ۷؛ پیک: آس ۱۰؛ خشت: ۸؛ گشنیز: ۷",
        "jh 9h ah 7h as 10s 8d 7c",
    ],
)
def test_one_hand_however_it_is_written(text):
    assert cards(text) == HANDS["S"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("As-10 de Cœur", "AH 10H"),
        ("AS-10 de Cœur", "AH 10H"),
        ("as 10 coeur", "AH 10H"),
        ("AS 10 COEUR", "AH 10H"),
        ("As, roi de trèfle", "AC KC"),
        ("As 10♥ V♦ 9♦ 8♦ 7♦ R♣ D♣", "AH 10H JD 9D 8D 7D KC QC"),
        ("AS 10♥ V♦ 9♦ 8♦ 7♦ R♣ D♣", "AS 10H JD 9D 8D 7D KC QC"),
        ("AS 10 de coeur, VP 9P 8P 7P RK DT", "AH 10H JS 9S 8S 7S KD QC"),
        ("AS, 10 de cœur, V♠ 9♠ 8♠ 7♠ R♦ D♣", "AH 10H JS 9S 8S 7S KD QC"),
        ("AS 9♥ 8♥ 7♥ R♦ D♣ 7♣ dix de pique", "AS 9H 8H 7H KD QC 7C 10S"),
        ("As-10 H, J-9 S", "AH 10H JS 9S"),
        ("AS-KH-QD, J 9 clubs", "AS KH QD JC 9C"),
        ("7c 8c as", "7C 8C AS"),
        ("A D 10 cœur", "AH QH 10H"),
        ("A K 10 ♥", "AH KH 10H"),
        ("AK9♠", "AS KS 9S"),
        ("RD coeur, V 9 pique", "KH QH JS 9S"),
        ("AD 10♥", "AD 10H"),
        ("R D 10 P, V 9 K", "KS QS 10S JD 9D"),
        ("♠ AKQT ♥ - ♦ rien ♣ 7", "AS KS QS 10S 7C"),
        ("7♣, ♠ V, 9", "7C JS 9S"),
        ("شاه و بی بی دل", "KH QH"),
    ],
)
def test_a_word_with_two_meanings(text, meant):
    assert cards(text) == meant


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("V♥ 9♥ As", "AS"),
        ("V 9 coeur A 10", "A 10"),
        ("♠ V 9 A 10 coeur", "COEUR"),
        ("V 9 ceour", "CEOUR"),
        ("V 9 x x pique", "X"),
    ],
)
def test_a_hand_in_doubt_is_refused(text, quoted):
    with pytest.raises(BadSpelling, match=f"“{quoted}” is not a card"):
        cards(text)


@pytest.mark.parametrize("ranks", ["V D R A", "V D R As", "J Q K A", "valet dame roi as"])
@pytest.mark.parametrize("layout", ["{ranks} {suit}", "{suit} {ranks}", "{suit}: {ranks}"])
def test_any_hand_written_by_suits_reads_as_itself(ranks, layout):
    draw, names = random.Random(1), dict(zip("JQKA", ranks.split(), strict=True))
    for _ in range(150):
        hand = draw.sample(PACK, 8)
        suits = draw.choice(["♠ ♥ ♦ ♣", "pique cœur carreau trèfle"]).split()
        dash = draw.choice(" -")
        held = [dash.join(names.get(c.rank, c.rank) for c in hand if c.suit == suit) for suit in "SHDC"]
        groups = [layout.format(ranks=each, suit=suit) for each, suit in zip(held, suits, strict=True) if each]
        text = draw.choice([" ", ", "]).join(groups)
        assert set(cards(text).split()) == set(hand), text


def test_a_c_that_no_other_letter_settles_is_a_question_in_french():
    hand = "AC 10C 9C 8C 7C A♠ 7♠ 8♦"
    for text, options in ((hand, {"letter_c": "ask"}), (hand.replace("♠", " de pique"), {})):
        with pytest.raises(BadSpelling, match="Is the C in “AC” clubs or cœur"):
            cards(text, **options)
    assert cards(hand) == cards(hand, letter_c="clubs") == "AC 10C 9C 8C 7C AS 7S 8D"
    assert cards(hand, letter_c="hearts") == "AH 10H 9H 8H 7H AS 7S 8D"
    assert cards(HANDS["S"], letter_c="ask") == HANDS["S"]
    assert cards("VC 9C A♠", letter_c="ask") == "JH 9H AS"


@pytest.mark.parametrize(
    ("text", "read", "rest"),
    [("V 9 coeur, As 10", ("JH", "9H"), "As 10"), ("valet de", (), "valet de"), ("V♥ ", ("JH",), "")],
)
def test_a_half_typed_hand_is_read_as_far_as_it_goes(text, read, rest):
    assert read_beginning(text, 8, "ask") == (read, rest)


@pytest.mark.parametrize(
    "hands",
    [
        {"S": "♥ V 9 A 7 ♠ As 10 ♦ 8 ♣ 7"},
        {"S": "V♥ 9♥ A♥ 7♥ as 10♠ 8♦ 7♣"},
        {"S": "V♥ 9♥ A♥ 7♥ 10♠ as 8♦ 7♣"},
        {"E": "R♥ 8♥ R♠ 7♠ As-10 de Carreau D♣ 8♣"},
    ],
)
def test_in_a_record_the_pack_tells_which_ace_is_meant(hands):
    (deal,) = read(document(hands=HANDS | hands)).deals
    assert {seat: set(hand) for seat, hand in deal.hands.items()} == {s: set(h.split()) for s, h in HANDS.items()}
