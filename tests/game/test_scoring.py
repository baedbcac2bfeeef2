import pytest

from tests.game.table import after, dealt, finished, result

CASES = [
    ("90H", 105, {}, (200, 60)),
    ("90H", 104, {}, (190, 60)),
    ("90H", 90, {}, (180, 70)),
    ("90H", 89, {}, (0, 250)),
    ("80H", 81, {}, (0, 240)),
    ("80H", 82, {}, (160, 80)),
    ("80H", 80, {"extra_two": "never"}, (160, 80)),
    ("110H", 111, {"extra_two": "always"}, (0, 270)),
    ("110H", 112, {"extra_two": "always"}, (220, 50)),
    ("90H", 70, {"belote": (20, 0)}, (180, 90)),
    ("90H", 71, {"belote": (20, 0), "must_outscore": True}, (20, 250)),
    ("90H", 72, {"belote": (20, 0), "must_outscore": True}, (180, 90)),
    ("90H", 90, {"belote": (0, 20), "must_outscore": True}, (0, 270)),
    ("90H", 105, {"rounding": False}, (195, 57)),
    ("90H", 89, {"rounding": False}, (0, 252)),
    # Sweeps.
    ("100H", "all", {}, (350, 0)),
    ("100H", 162, {}, (260, 0)),
    ("100H", "all", {"rounding": False}, (352, 0)),
    ("100H", "all", {"unbid_capot": "none"}, (260, 0)),
    ("180H", "all", {}, (430, 0)),
    ("180H", "all", {"unbid_capot": "none"}, (0, 340)),
    ("100H", "none", {}, (0, 260)),
    ("100H", "none", {"unbid_capot": "both"}, (0, 350)),
    ("capotH", "all", {"belote": (20, 0)}, (520, 0)),
    ("capotH", "all", {"unbid_capot": "none", "failed_capot": 410}, (500, 0)),
    ("capotH", 162, {}, (0, 500)),
    ("capotH", 150, {"rounding": False}, (0, 502)),
    ("capotH", 150, {"failed_capot": 410}, (0, 410)),
    ("capotH", 150, {"failed_capot": 410, "rounding": False}, (0, 412)),
    ("capotH", "none", {"failed_capot": 410, "unbid_capot": "both"}, (0, 500)),
    ("generaleH", "all", {"alone": True}, (1000, 0)),
    ("generaleH", "all", {"alone": True, "generale_points": 700, "belote": (20, 0), "said": (50, 0)}, (770, 0)),
    ("generaleH", "all", {}, (0, 1000)),
    # Coinches.
    ("100H", 110, {"doubles": 1}, (310, 50)),
    ("100H", 110, {"doubles": 2}, (510, 50)),
    ("100H", 110, {"doubles": 2, "surcoinche_factor": 3}, (410, 50)),
    ("100H", 110, {"doubles": 1, "coinche_doubles": "total", "belote": (20, 0)}, (440, 50)),
    ("100H", 110, {"doubles": 1, "coinched_takes_all": True}, (360, 0)),
    ("100H", 110, {"doubles": 2, "coinched_takes_all": True}, (560, 0)),
    ("100H", 110, {"coinched_takes_all": True}, (210, 50)),
    ("100H", 60, {"doubles": 1, "belote": (20, 0)}, (20, 360)),
    ("100H", 60, {"doubles": 1, "coinche_doubles": "total"}, (0, 520)),
    ("capotH", "all", {"doubles": 1, "capot_coinche": "bid", "coinche_doubles": "total"}, (750, 0)),
    ("capotH", "all", {"doubles": 1, "capot_coinche": "total"}, (1000, 0)),
    # What is marked.
    ("100H", 110, {"scoring": "bid", "belote": (20, 0), "said": (0, 50)}, (100, 0)),
    ("100H", 60, {"scoring": "bid", "doubles": 1, "coinche_doubles": "total"}, (0, 200)),
    ("100H", 110, {"scoring": "points"}, (110, 50)),
    ("100H", 110, {"scoring": "points", "doubles": 1}, (220, 50)),
    ("100H", 60, {"scoring": "points"}, (0, 160)),
    ("capotH", "all", {"scoring": "points", "doubles": 1, "capot_coinche": "bid"}, (750, 0)),
    # Belote and announcements.
    ("100H", 60, {"belote": (20, 0), "belote_forfeit": True}, (0, 280)),
    ("100H", 110, {"belote": (0, 20), "belote_forfeit": True}, (210, 70)),
    ("100H", 110, {"belote": (0, 20), "belote_forfeit": True, "doubles": 1, "coinched_takes_all": True}, (380, 0)),
    ("100H", 60, {"said": (50, 0)}, (210, 100)),
    ("100H", 40, {"said": (50, 0)}, (0, 310)),
    ("100H", 110, {"said": (0, 50)}, (210, 100)),
    ("100H", 110, {"said": (20, 0), "doubles": 1, "coinche_doubles": "total"}, (460, 50)),
    ("100H", "none", {"said": (200, 0)}, (0, 460)),
    ("100H", 0, {"said": (200, 0)}, (300, 160)),
    ("100H", "all", {"said": (0, 50)}, (350, 50)),
    ("100H", "all", {"said": (0, 50), "swept_announcements": "lost"}, (400, 0)),
    ("280H", "all", {"said": (0, 50), "swept_announcements": "lost"}, (580, 0)),
    ("100H", 162, {"said": (0, 50), "swept_announcements": "lost"}, (260, 50)),
    ("90H", 70, {"belote": (20, 0), "belote_counts": False}, (20, 250)),
    ("90H", 90, {"belote": (0, 20), "belote_counts": False, "must_outscore": True}, (180, 90)),
    ("100H", 110, {"belote": (20, 0), "doubles": 1, "belote_doubled": True}, (350, 50)),
    ("100H", 60, {"belote": (20, 0), "doubles": 1, "belote_doubled": True}, (20, 360)),
    ("100H", 60, {"belote": (20, 0), "doubles": 2, "belote_doubled": True, "belote_forfeit": True}, (0, 640)),
    ("100H", 60, {"belote": (20, 0), "scoring": "bid", "bid_marks_belote": True}, (20, 100)),
    # What concours print.
    ("80H", 85, {"round_five": "down"}, (160, 80)),
    ("80H", 86, {"round_five": "down"}, (170, 80)),
    ("100H", 60, {"doubles": 1, "coinche_doubles": "cards"}, (0, 420)),
    ("100H", 110, {"doubles": 1, "coinche_doubles": "cards"}, (320, 50)),
    ("capotH", "all", {"doubles": 1, "capot_coinche": "bid", "coinche_doubles": "cards"}, (750, 0)),
    ("capotH", "all", {"capot_points": 270}, (520, 0)),
    ("capotH", 150, {"capot_points": 270, "failed_capot": 410}, (0, 430)),
]


@pytest.mark.parametrize(("bid", "took", "given", "scores"), CASES, ids=str)
def test_the_marks(bid, took, given, scores):
    assert tuple(result(bid, took, **given).scores.values()) == scores


@pytest.mark.parametrize(
    ("bid", "took", "given", "verdict"),
    [
        ("80H", 82, {}, "made"),
        ("80H", 81, {}, "short"),
        ("80H", 70, {"belote": (20, 0), "must_outscore": True}, "outscored"),
        ("80H", "none", {"said": (100, 0)}, "no_trick"),
        ("capotH", 162, {}, "trick_lost"),
    ],
)
def test_the_verdict_says_why(bid, took, given, verdict):
    found = result(bid, took, **given)
    assert (found.verdict, found.made, found.winner) == (verdict, verdict == "made", "NS" if found.made else "EW")


@pytest.mark.parametrize(
    ("took", "given", "verdict", "scores", "held"),
    [
        (82, {}, "made", (82, 80), 0),
        (80, {}, "outscored", (0, 162), 0),
        (81, {}, "litige", (0, 81), 81),
        (71, {"belote": (20, 0)}, "litige", (20, 91), 71),
        (90, {"belote": (0, 20)}, "outscored", (0, 182), 0),
        (60, {"belote": (20, 0)}, "outscored", (20, 162), 0),
        ("all", {}, "made", (252, 0), 0),
        ("none", {}, "no_trick", (0, 252), 0),
        pytest.param("none", {"said": (252, 0)}, "no_trick", (0, 504), 0, id="no litige without a trick"),
        (81, {"litige": "fails"}, "outscored", (0, 162), 0),
        (81, {"litige": "makes"}, "made", (81, 81), 0),
        (81, {"rounding": True}, "litige", (0, 80), 80),
        (56, {"said": (50, 0)}, "litige", (0, 106), 106),
        (106, {"said": (0, 50)}, "litige", (0, 106), 106),
        (71, {"belote": (20, 0), "belote_forfeit": True}, "litige", (20, 91), 71),
        (72, {"belote": (20, 0), "belote_counts": False}, "outscored", (20, 162), 0),
    ],
    ids=str,
)
def test_a_take_in_belote(took, given, verdict, scores, held):
    found = result("takeH", took, **given)
    assert (found.verdict, tuple(found.scores.values()), found.held) == (verdict, scores, held)
    assert (found.made, found.needed) == (verdict == "made", None)
    assert found.winner == {"made": "NS", "litige": None}.get(verdict, "EW")


def test_the_working_is_line_by_line():
    found = result("100H", 60, doubles=1, belote=(20, 0))
    assert (found.needed, found.factor) == (100, 2)
    assert found.count == (("cards", 60, 102), ("belote", 20, 0))
    assert found.marks == (("pack", 0, 160), ("stake", 0, 100), ("stake_doubled", 0, 100), ("belote", 20, 0))


@pytest.mark.parametrize(("bidder", "scores"), [("S", {"NS": 1020, "EW": 0}), ("N", {"NS": 20, "EW": 1000})])
def test_a_generale_must_be_won_by_its_bidder(bidder, scores):
    deal = dealt(S="7H 8H 9H 10H JH QH KH AH", generale=True)
    deal = after(deal, "S:generaleH" if bidder == "S" else "S:pass E:pass N:generaleH")
    assert finished(deal).result.scores == scores
