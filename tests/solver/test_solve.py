"""`solve` against plain minimax over the engine. One thread's tables stay warm from each case to the next."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import numpy as np
import pytest

from coinche import Deal, Rules
from coinche.game.cards import PACK, Card
from coinche.game.rules import OPTIONS
from coinche.solver import solve
from coinche.solver.batch import card_values, contract_values
from tests.solver.positions import cards, contracted, layouts, minimax, played, random_position, unbeaten_position

OPEN = {"no_trumps": True, "all_trumps": True, "generale": True}
BOTH = (True, False)
KINDS = [
    *(("suit", {"undertrump": under, "raise_over_partner": over}) for under, over in product(BOTH, BOTH)),
    ("NT", {}),
    *(
        ("AT", {"all_trumps_values": values, "raise_over_partner": over})
        for values, over in product(OPTIONS["all_trumps_values"].allows, BOTH)
    ),
]
ONE_LOSER = {
    "S": "KH QH JH 9H AH 10H 8H 7S",
    "E": "9S AS 10S KS QS JS 7D 8D",
    "N": "AD AC KC QC JC 10C 9C 8C",
    "W": "7H 8S 7C 9D 10D JD QD KD",
}
every_kind = pytest.mark.parametrize(("kind", "options"), KINDS, ids=str)


def bid(height, kind, seed):
    return f"{height}{'SHDC'[seed % 4] if kind == 'suit' else kind}"


def best(deal, values):
    return (max if deal.turn.team is deal.contract.takers else min)(values.values())


def in_new_thread(function, *arguments):
    """Which has empty tables."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def test_every_option_of_the_play_is_covered():
    varied = {name for _, options in KINDS for name in options}
    assert {name for name, option in OPTIONS.items() if option.group == "play"} <= varied


@every_kind
def test_endings_from_every_place_in_the_trick(kind, options):
    rules = Rules(**OPEN, **options)
    for seed, left in enumerate([*range(1, 16), *range(9, 15), 12, 12, 12]):
        deal = random_position(rules, bid(80, kind, seed), seed, left)
        assert solve(deal) == minimax(deal), deal


@every_kind
@pytest.mark.parametrize(("height", "leads"), [("80", True), ("capot", True), ("generale", True), ("generale", False)])
def test_endings_with_a_sweep_still_open(kind, options, height, leads):
    rules, seen = Rules(**OPEN, **options, generale_leads=leads), set()
    for seed, left in enumerate([2, 4, 7, 8, 9, 10, 11, 12, 12, 12, 13]):
        deal = unbeaten_position(rules, bid(height, kind, seed), seed + len(height), left)
        values = solve(deal)
        assert values == minimax(deal), deal
        seen |= {value == 252 for value in values.values()}
    assert seen == {True, False}


def test_a_generale_with_a_trick_lost_is_worth_nothing():
    deal = random_position(Rules(**OPEN), "generaleH", 1, 12)
    assert any(trick.winner is not deal.contract.taker for trick in deal.play.tricks)
    assert solve(deal) == minimax(deal) == dict.fromkeys(cards(deal), 0)


def test_a_trick_of_no_points_stops_a_sweep():
    deal = contracted(Deal.new(Rules(), dealer="W", hands=ONE_LOSER), "S", "80H")
    for card in ("7S", "9S", "8C", "8S"):
        deal = deal.act(deal.turn, card)
    assert set(solve(deal).values()) == {162}


@pytest.mark.parametrize(("leads", "value"), [(True, 252), (False, 0)])
def test_a_generale_can_hang_on_the_lead(leads, value):
    hands = {seat: [card for card in PACK if card.suit == suit] for seat, suit in zip("SENW", "SHDC", strict=True)}
    deal = contracted(Deal.new(Rules(**OPEN, generale_leads=leads), dealer="S", hands=hands), "S", "generaleNT")
    assert set(solve(deal).values()) == {value}


@every_kind
def test_each_value_is_the_best_of_the_next_through_whole_deals(kind, options):
    """Minimax cannot reach this deep, but its defining step can be checked at every card."""
    rules = Rules(**OPEN, **options)
    for seed in range(6):
        position = unbeaten_position if seed % 2 else random_position
        deal, draw = position(rules, bid("generale" if seed == 5 else 80, kind, seed), seed, 32), Random(seed)
        while len(deal.play.moves) < 31:
            values = solve(deal)
            after = {card: deal.act(deal.turn, card) for card in cards(deal)}
            assert values == {card: best(each, solve(each)) for card, each in after.items()}, deal
            deal = draw.choice(list(after.values()))


def test_threads_and_warm_tables_change_no_value():
    deals = [
        random_position(Rules(**OPEN, **options), bid(80, kind, seed), seed, 32 - seed)
        for seed in range(10)
        for kind, options in KINDS
    ]
    cold = [in_new_thread(solve, deal) for deal in deals]
    assert [solve(deal) for deal in deals] == cold
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, deals * 2)) == cold * 2


def test_scoring_belotes_and_announcements_count_for_nothing():
    rules = Rules(announcements=True, belote="both", belote_forfeit=True, unbid_capot="none", scoring="bid")
    plain, rich = (contracted(Deal.new(each, dealer="W", hands=ONE_LOSER), "S", "80H") for each in (Rules(), rules))
    rich = rich.act("S", "declare")
    for card in ("KH", "7D", "8C", "7H"):
        plain, rich = plain.act(plain.turn, card), rich.act(rich.turn, card)
    assert "QH/silent" in rich.legal("S")
    assert solve(rich) == solve(plain)
    assert {type(card) for card in solve(rich)} == {Card}


def test_outside_the_play_is_an_error():
    new = passed = Deal.new(Rules(), seed=0)
    while passed.turn:
        passed = passed.act(passed.turn, "pass")
    with pytest.raises(ValueError, match="auction is not over"):
        solve(new)
    with pytest.raises(ValueError, match="auction is not over"):
        solve(new.act(new.turn, "80H"))
    for over in (passed, played(contracted(new, "S", "80H"), 32, Random(0))):
        with pytest.raises(ValueError, match="deal is over"):
            solve(over)
    with pytest.raises(TypeError, match="not a View"):
        solve(contracted(new, "S", "80H").view("S"))


@pytest.mark.parametrize("call", ["80D", "capotNT", "80AT", "generaleC"])
def test_a_batch_gives_what_solve_gives(call):
    rules = Rules(**OPEN)
    deals = [contracted(Deal.new(rules, dealer="N", seed=seed), "E", call) for seed in range(12)]
    play, solved = deals[0].play, [solve(deal) for deal in deals]
    rows = card_values(rules, play.contract, (), play.trick, layouts(*deals))
    assert rows.tolist() == [[values.get(card, -1) for card in PACK] for values in solved]
    totals = contract_values(rules, play.contract, play.turn, layouts(*deals))
    assert totals.tolist() == list(map(best, deals, solved))
    assert contract_values(rules, play.contract, play.turn, layouts(*deals)[:0]).shape == (0,)


def test_a_batch_in_mid_trick_refuses_impossible_layouts():
    deal = random_position(Rules(), "80H", 0, 22)
    play, hands = deal.play, layouts(deal)

    def values(hands):
        return card_values(deal.rules, play.contract, play.tricks, play.trick, hands)

    assert values(hands).tolist() == [[solve(deal).get(card, -1) for card in PACK]]
    for wrong in (np.roll(hands, 1), hands[:, [0, 0, 2, 3]], hands | 1 << 40, -hands):
        with pytest.raises(ValueError, match="Layout 1 does not share out"):
            values(np.concatenate([hands, wrong]))
    for wrong in (hands[0], hands.astype(float), hands.tolist()):
        with pytest.raises(ValueError, match="int64 array"):
            values(wrong)
