"""Whole concours in every format, from two teams up."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from benchmarks.concours import checked, entered, entry, played
from coinche.concours import stages
from coinche.concours.changes.entries import KeptAt, Withdrew
from coinche.concours.changes.results import Scored
from coinche.concours.changes.rounds import Drawn
from coinche.concours.draw import draw_round, seated
from coinche.concours.errors import OutOfTurn
from coinche.concours.plan import CHOICES, Plan
from coinche.concours.standings import standings

PLANS = [
    *(choice.plan for choice in CHOICES.values()),
    Plan("random", 6, finals=4),
    Plan("standings", 3, finals=2, consolante=True),
    Plan("standings", 5, melee=True),
    Plan("all", finals=4, consolante=True),
]


def drawn(concours, lot):
    return checked(concours, Drawn(draw_round(concours, lot.getrandbits(32))))


def finished(concours, lot):
    while not stages.is_over(concours):
        concours = played(drawn(concours, lot), lot)
    return concours


def tables(concours):
    return [table for each in concours.qualifying for table in each.draw.tables]


def meetings(concours):
    return Counter(frozenset(pair) for table in tables(concours) for pair in product(*table.sides))


def byes(concours):
    return Counter(team for each in concours.qualifying for team in each.draw.byes)


@pytest.mark.parametrize("pairing", ["standings", "random", "all"])
def test_nobody_meets_or_sits_out_twice_even_with_no_round_to_spare(pairing, size, seed):
    lot = Random(seed)
    for teams in size([*range(2, 13), 6, 6, 6, 10, 18], [*range(2, 33)] * 5):
        rounds = teams - 1 + teams % 2
        concours = finished(entered(teams, Plan(pairing, min(rounds, 32))), lot)
        assert len(concours.rounds) == rounds
        assert meetings(concours) == Counter(map(frozenset, combinations(concours.present, 2)))
        assert byes(concours) == Counter(concours.present * (teams % 2))


def test_repeats_are_spread_evenly_once_they_cannot_be_avoided(seed):
    for teams, rounds in [(2, 2), (3, 6), (4, 6), (5, 10), (6, 10)]:
        concours = finished(entered(teams, Plan(rounds=rounds)), Random(seed))
        assert set(meetings(concours).values()) == {2} and set(byes(concours).values()) <= {2}


def test_in_a_melee_nobody_partners_twice_and_all_sit_out_in_turn(size, seed):
    lot = Random(seed)
    for people in range(4, size(14, 33)):
        most = people * (people - 1) // 2 // (people // 4 * 2)
        concours = finished(entered(people, Plan("random", min(most, size(6, 32)), melee=True)), lot)
        partners = Counter(frozenset(side) for table in tables(concours) for side in table.sides)
        assert set(partners.values()) == {1}, people
        rests = [byes(concours)[person] for person in concours.present]
        assert max(rests) - min(rests) <= 1 and sum(rests) == people % 4 * len(concours.rounds)
    assert set(meetings(finished(entered(16, CHOICES["melee"].plan), lot)).values()) == {1}


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: f"{plan.pairing}-{plan.melee}-{plan.finals}")
def test_every_format_ends_whoever_comes_and_goes(plan, size, seed):
    lot = Random(seed)
    for teams in [*range(plan.per_table, size(14, 28))] * size(1, 10):
        concours = entered(teams, plan)
        while not stages.is_over(concours):
            before, concours = concours, drawn(concours, lot)
            draw = concours.rounds[-1].draw
            assert len(set(draw.teams)) == len(draw.teams) and set(draw.teams) <= set(concours.present)
            assert draw.knockout or sorted(draw.teams) == concours.present
            if plan.in_groups and not draw.knockout:
                assert not any(meetings(before)[frozenset(table.teams)] for table in draw.tables)
            concours = played(disturbed(concours, lot), lot)
        assert set(concours.present) <= {placing.team for placing in standings(concours)}
        with pytest.raises(OutOfTurn, match="is over"):
            draw_round(concours, 0)


def disturbed(concours, lot):
    anyone, may_enter = lot.choice(concours.teams), not concours.knockouts or stages.consolante_goes_on(concours)
    match lot.randrange(8):
        case 0 | 1:
            return checked(concours, Withdrew(anyone.id, not anyone.withdrawn))
        case 2 if may_enter and len(concours.rounds) < 5:
            return checked(concours, entry(len(concours.teams) + 1))
        case 3:
            return checked(concours, Scored(len(concours.rounds), 1, lot.choice(["NS", "EW", "both"])))
    return concours


def fresh_pairings(teams, met):
    """Every way to pair them all with no repeat, by brute force."""
    if not teams:
        yield set()
    for other in teams[1:]:
        if (pair := frozenset((teams[0], other))) not in met:
            yield from ({pair, *rest} for rest in fresh_pairings([t for t in teams if t not in pair], met))


def can_last(teams, met, rounds):
    return not rounds or any(can_last(teams, met | each, rounds - 1) for each in fresh_pairings(teams, met))


def test_after_withdrawals_a_repeat_comes_only_if_a_full_search_finds_no_way(size, seed):
    lot, possible = Random(seed), 0
    for _ in range(size(15, 300)):
        concours = played(drawn(played(drawn(entered(8, Plan(rounds=lot.choice([5, 6]))), lot), lot), lot), lot)
        concours = checked(concours, *map(Withdrew, lot.sample(range(1, 9), 2)))
        if can_last(concours.present, set(meetings(concours)), concours.plan.rounds - 2):
            possible += 1
            assert set(meetings(finished(concours, lot)).values()) == {1}
    assert possible


def test_by_the_standings_neighbours_meet_and_the_last_sits_out(seed):
    concours = entered(7, Plan(rounds=2))
    concours = checked(concours, Drawn(seated(concours, [((1,), (4,)), ((2,), (5,)), ((3,), (6,))], (), False)))
    concours = checked(concours, *(Scored(1, table, (3000 - table, 900 - table)) for table in (1, 2, 3)))
    draw = draw_round(concours, seed)
    assert ([table.teams for table in draw.tables], draw.byes) == ([(1, 2), (3, 7), (4, 5)], (6,))


def test_a_lot_can_fall_any_way_and_repeats_with_its_seed():
    concours = entered(5, Plan("random", 1))
    draws = [draw_round(concours, seed) for seed in range(150)]
    assert len({frozenset(frozenset(table.teams) for table in draw.tables) for draw in draws}) == 15
    assert draw_round(concours, 7) == draws[7]


def test_pools_are_of_four_or_three_and_their_winners_go_through(seed):
    lot, plan = Random(seed), Plan("pools", finals=4)
    sizes = {n: sorted(map(len, draw_round(entered(n, plan), seed).groups)) for n in (2, 5, 6, 9, 14)}
    assert sizes == {2: [2], 5: [5], 6: [3, 3], 9: [3, 3, 3], 14: [3, 3, 4, 4]}
    concours = finished(entered(16, plan), lot)
    pools = concours.rounds[0].draw.groups
    assert set(meetings(concours)) == {frozenset(pair) for pool in pools for pair in combinations(pool, 2)}
    ranks = {placing.team: placing.rank for placing in standings(replace(concours, rounds=concours.rounds[:3]))}
    finalists = concours.rounds[3].draw.teams
    assert [[ranks[team] for team in pool if team in finalists] for pool in pools] == [
        [min(map(ranks.get, pool))] for pool in pools
    ]


def test_teams_kept_at_a_table_stay_there_and_so_do_not_meet(seed):
    for plan in (Plan(), Plan("random", 2, melee=True)):
        concours = finished(checked(entered(8, plan), KeptAt(3, 2), KeptAt(8, 9)), Random(seed))
        assert [{table.number for table in tables(concours) if team in table.teams} for team in (3, 8)] == [{2}, {9}]


@pytest.mark.parametrize("late_for", [2, 3, 4])
def test_a_late_entry_does_not_prolong_the_pools(late_for, seed):
    lot, concours = Random(seed), entered(14, Plan("pools", finals=8, consolante=True))
    for _ in range(late_for - 1):
        concours = played(drawn(concours, lot), lot)
    concours = finished(checked(concours, entry(15)), lot)
    assert len(concours.qualifying) == 3 and 15 in concours.round(late_for).draw.teams
    first_pools = concours.rounds[0].draw.groups
    assert all(meetings(concours)[frozenset(pair)] == 1 for pool in first_pools for pair in combinations(pool, 2))


def test_two_teams_of_one_pool_do_not_meet_again_as_the_finals_begin(size, seed):
    lot = Random(seed)
    for teams, finals in [(8, 4), (14, 8), (16, 8)] * size(5, 50):
        concours = finished(entered(teams, Plan("pools", finals=finals)), lot)
        assert not any(meetings(concours)[frozenset(table.teams)] for table in concours.knockouts[0].draw.tables)
