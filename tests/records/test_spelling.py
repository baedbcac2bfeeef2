import pytest

from coinche.game.actions import ACTIONS
from coinche.game.cards import PACK
from coinche.records.questions import read_question
from coinche.records.spelling import BadSpelling, read_seat, scan_action, split_moves


def read_hand(text):
    return read_question(text, "")[0]


@pytest.mark.parametrize(
    "text",
    [
        "JH", "jh", "Jh", "J H", "V♥", "v ♥️", "J♡", "V❤", "VC", "V cœur", "valet de cœur", "VALET DE COEUR",
        "jack of hearts", "V\u00a0♥", "\u200fJH\u200e", "ＪＨ", "سرباز دل",
    ],
)  # fmt: skip
def test_the_jack_of_hearts(text):
    assert read_hand(text) == ("JH",)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("1P 10P 1♥ ۱۰♦ ٩♣", "AS 10S AH 10D 9C"),
        ("R pique, dame de trèfle; as de carreau\nsept de coeur", "KS QC AD 7H"),
        ("V♥9♥A♥10♠", "JH 9H AH 10S"),
        ("As♥ As K, as P", "AH AD AS"),
        ("AS KH AD", "AS KH AD"),
        ("AS K♥", "AS KH"),
        ("AS D cœur", "AH QH"),
        ("AS D♥", "AS QH"),
        ("DD KK TT", "QD KD 10C"),
        ("بی‌بی پيك، آس خشت", "QS AD"),
        pytest.param("7C 8C AC", "7C 8C AC", id="canonical when all of it is"),
        pytest.param("7C 8D KH", "7C 8D KH", id="canonical with other suits"),
        pytest.param("7C 8C AP", "7H 8H AS", id="French by a suit"),
        pytest.param("7C DC 8♠", "7H QH 8S", id="French by a rank"),
        pytest.param("V♦ 9C", "JD 9H", id="French by a rank on a sign"),
        pytest.param("V♥ 9C AS", "JH 9C AS", id="a suit letter outweighs a rank on a sign"),
        pytest.param("JC QP", "JH QS", id="English ranks on French suits"),
        pytest.param("VC DH", "JC QH", id="French ranks on English suits"),
        pytest.param("VH 9P J♣", "JH 9S JC", id="mixed but with no C"),
    ],
)
def test_a_typed_hand(text, cards):
    assert read_hand(text) == tuple(cards.split())


def test_every_canonical_spelling_reads_as_itself():
    assert all(read_hand(f"{a} {b}") == (a, b) for a in PACK for b in PACK if a != b)
    assert all(scan_action(action.lower()).english == action for action in ACTIONS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7C 8H 9P", "C is ambiguous, clubs or cœur: “8H” has English letters and “9P” French ones"),
        ("VC 9H", "C is ambiguous"),
        ("JC VC", "C is ambiguous"),
        ("JH 6H", "“6H” is not a card"),
        ("JH 11H", "“11H” is not a card"),
        ("JH valet", "“VALET” is not a card"),
        ("7 house", "“HOUSE” is not a card"),
        ("JH V♥", "JH is given twice"),
        ("JH " * 400, "longer than the limit of 1000"),
    ],
    ids=lambda text: text[:12],
)
def test_a_hand_that_cannot_be_read(text, message):
    with pytest.raises(BadSpelling, match=message):
        read_hand(text)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Passe", "pass"), ("contre", "coinche"), ("Contré !", "coinche"), ("sur-coinche", "surcoinche"),
        ("surcontre", "surcoinche"), ("annonce", "declare"), ("۹۰♥", "90H"), ("٩٠ h", "90H"), ("90 cœur", "90H"),
        ("100 à pique", "100S"), ("100P", "100S"), ("100K", "100D"), ("100T", "100C"), ("100 SA", "100NT"),
        ("100 sans-atout", "100NT"), ("120TA", "120AT"), ("120 all trumps", "120AT"), ("CAPOT ♠", "capotS"),
        ("capotT", "capotC"), ("Générale cœur", "generaleH"), ("D♥ / Silent", "QH/silent"), ("10 de pique", "10S"),
    ],
)  # fmt: skip
def test_a_typed_action(text, action):
    (seat, typed), _ = split_moves(f"Ouest : {text}, S:pass")
    assert (read_seat(seat), scan_action(typed).english) == ("W", action)


@pytest.mark.parametrize(("seat", "names"), [("S", "s Sud SOUTH"), ("E", "e est east"), ("N", "nord"), ("W", "O west")])
def test_a_typed_seat(seat, names):
    assert {read_seat(name) for name in names.split()} == {seat}
