from coinche.coach.puzzles import pose
from coinche.game.actions import parse_action
from tests.bots.positions import belote, position

TAKERS_ACE = "E:100H N:pass W:pass S:pass E:AS"


def posed(view, chosen, better):
    return pose(view, parse_action(chosen), parse_action(better))


def south(hand, actions, **options):
    return position(hand, actions, dealer="S", **options).view("S")


def test_cards_that_touch_are_one_answer():
    view = south("10S 8S 7S 7H 8D 7D AC 7C", f"{TAKERS_ACE} N:9S W:JS")
    assert posed(view, "10S", "7S") == ([*view.legal], ["7S", "8S"])
    assert posed(view, "8S", "7S") is None


def test_two_good_cards_that_differ_make_no_puzzle():
    view = south("10D 7D AC 7C 8C KC QC JC", f"{TAKERS_ACE} N:9S W:JS")
    assert posed(view, "AC", "7C") is None


def test_a_plain_take_is_a_puzzle_and_a_close_one_is_not():
    assert posed(belote("JH 9H AH AS 10S", "10H"), "pass", "takeH") == (["pass", "takeH"], ["takeH"])
    assert posed(belote("9H 8H AS 7C 8D", "KH"), "pass", "takeH") is None
