import random
from itertools import combinations

import pytest

from coinche.game.seats import Seat
from coinche.quick.matching import BOTS_AFTER, GATHERING, Party, seatings, window

NOW = 1000.0


def alone(name, strength=1500, waited=0, accepted=None):
    return Party((name,), strength, NOW - waited, None if accepted is None else NOW - accepted)


def tables(parties, *blocks, now=NOW):
    found = seatings(parties, {frozenset(pair) for pair in blocks}, now)
    return ["".join(seating.get(Seat(seat), "-") for seat in "SNEW") for seating in found]


def test_the_nearest_four_are_seated_and_the_strongest_partners_the_weakest():
    strengths = {"a": 1500, "b": 1900, "c": 1520, "d": 1480, "e": 1550}
    assert tables([alone(name, strength, waited=25) for name, strength in strengths.items()]) == ["edac"]


def test_the_window_widens_until_people_far_apart_are_seated_before_bots_are_offered():
    parties = [alone("a", 1200), alone("b", 1400), alone("c", 1600), alone("d", 1800)]
    assert [len(tables(parties, now=NOW + wait)) for wait in (0, 20, BOTS_AFTER)] == [0, 0, 1]


def test_whoever_accepts_bots_waits_a_little_only_for_someone_who_could_join():
    first, second = alone("a", 1000, accepted=0), alone("b", 2000)
    assert tables([first]) == tables([first, second], "ab") == ["a---"]
    assert tables([first, second]) == []
    assert tables([first, second], now=NOW + GATHERING) == ["a---"]
    assert tables([first, second._replace(bots_since=NOW)]) == ["ba--"]


def crowd(draw):
    """Up to eight parties, so that the search for company is never cut short."""
    parties = []
    for number in range(draw.randint(1, 8)):
        players = (f"{number}a", f"{number}b")[: draw.choice([1, 1, 2])]
        accepted = draw.choice([None, None, NOW - draw.uniform(0, 2 * GATHERING)])
        parties.append(Party(players, draw.gauss(1500, 250), NOW - draw.uniform(0, 40), accepted))
    pairs = (pair for one, other in combinations(parties, 2) for pair in zip(one.players, other.players, strict=False))
    return parties, {frozenset(pair) for pair in pairs if draw.random() < 0.1}


def may_play(group, blocks):
    players = [player for party in group for player in party.players]
    return len(players) <= 4 and not any(frozenset(pair) in blocks for pair in combinations(players, 2))


def is_four_alike(group, blocks):
    strengths, longest = [party.strength for party in group], NOW - min(party.since for party in group)
    full = sum(len(party.players) for party in group) == 4
    return full and may_play(group, blocks) and max(strengths) - min(strengths) <= window(longest)


@pytest.fixture
def crowds(seed, size):
    draw = random.Random(seed)
    return [crowd(draw) for _ in range(size(300, 30_000))]


def test_every_table_is_one_that_its_people_asked_for(crowds):
    kinds = set()
    for parties, blocks in crowds:
        found = [*seatings(parties, blocks, NOW)]
        seated = [player for seating in found for player in seating.values()]
        assert len(seated) == len(set(seated))
        assert found == [*seatings(parties[::-1], blocks, NOW)]
        for seating in found:
            seats = {player: seat for seat, player in seating.items()}
            group = [party for party in parties if seats.keys() & party.players]
            assert all(len({seats[player].team for player in party.players}) == 1 for party in group)
            assert may_play(group, blocks)
            assert is_four_alike(group, blocks) or all(party.bots_since for party in group)
            kinds.add(len(seating))
    assert kinds == {1, 2, 3, 4}


def test_nobody_is_left_waiting_who_could_have_a_table(crowds):
    for parties, blocks in crowds:
        seated = {player for seating in seatings(parties, blocks, NOW) for player in seating.values()}
        left = [party for party in parties if seated.isdisjoint(party.players)]
        assert not any(is_four_alike(group, blocks) for count in (2, 3, 4) for group in combinations(left, count))
        assert all(party.bots_since is None or party.bots_since + GATHERING > NOW for party in left)
