"""Putting a field in pairs, with as few repeats as can be.

One round is a maximum-weight matching. But a good round can leave no good one for later: after three rounds, six teams
may have two triangles left to play. So in a small field, a round is kept only once the later ones have been rehearsed.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

SMALL_FIELD = 64
"""In a larger one, everyone still has half the field left to meet at the last round, so a fresh draw always exists."""
_EFFORT = 1500
"""About the most rounds that are rehearsed for one draw."""
_TRIES_A_TEAM = 12
_EXACT_TRIES = 6

Pair = tuple[int, int]


class Past:
    """How often each two have been together, and how often each has sat out."""

    def __init__(self) -> None:
        self.met: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self.byes: Counter[int] = Counter()

    def times(self, one: int, other: int) -> int:
        return self.met[one].get(other, 0)

    def add(self, pairs: Iterable[Sequence[int]], byes: Iterable[int] = ()) -> None:
        for one, other in pairs:
            self.met[one][other] = self.met[other][one] = self.times(one, other) + 1
        self.byes.update(byes)

    def copy(self) -> Past:
        copy = Past()
        copy.met.update((team, dict(others)) for team, others in self.met.items())
        copy.byes = self.byes.copy()
        return copy


class Paired(NamedTuple):
    pairs: list[Pair]
    byes: list[int]


def pair_off(
    order: Sequence[int],
    idle: int,
    past: Past,
    later: int,
    lot: Random,
    improve: Callable[[Paired], Paired] = lambda same: same,
) -> Paired:
    """Pair neighbours in `order`, with the last `idle` sitting out, as nearly as avoiding repeats allows.

    Of the `later` rounds, as many as can be are left possible without a repeat. A small field's first tries go
    through `improve`.
    """
    if len(order) > SMALL_FIELD:
        return _nearest(order, idle, past)
    fewest = min(past.times(*pair) for pair in combinations(order, 2))
    horizon = min(later, _most_fresh_rounds(order, idle, past, fewest) - 1)
    found: dict[int, Paired] = {}
    for attempt in range(min(_TRIES_A_TEAM * len(order), _EFFORT // max(horizon, 1))):
        # The order is followed exactly at first, since a rehearsal can fail by bad luck, and then ever more loosely.
        blur = (attempt // _EXACT_TRIES) ** 2 / 2
        places = {team: lot.gauss(place, blur) for place, team in enumerate(order)}
        paired = _nearest(sorted(order, key=places.__getitem__), idle, past)
        if attempt < _EXACT_TRIES:
            paired = improve(paired)
        rehearsed = _rehearse(order, paired, past.copy(), fewest, horizon, lot)
        if rehearsed >= horizon:
            return paired
        found.setdefault(rehearsed, paired)
    return found[max(found)]


def next_meetings(group: Sequence[int], past: Past, lot: Random) -> list[Pair]:
    """The next round of a group in which everyone meets everyone, chosen so that it ends as soon as it can."""
    owed = [pair for pair in combinations(group, 2) if not past.times(*pair)]
    if not owed:
        return []
    games = Counter(team for pair in owed for team in pair)
    shortest = max(*games.values(), -(-len(owed) // (len(games) // 2)))
    found: dict[int, list[Pair]] = {}
    for _ in range(min(_TRIES_A_TEAM * len(group), _EFFORT // shortest)):
        schedule = _schedule(owed, past.byes, lot)
        found.setdefault(len(schedule), schedule[0])
        if len(schedule) == shortest:
            break
    return found[min(found)]


def cheapest(count: int, costs: Sequence[tuple[int, int, int]]) -> list[Pair]:
    """As many pairs of the numbers below `count` as `costs` allows, at the least cost in all, in order."""
    import rustworkx  # Here, so that a server that never draws never loads it.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(costs)
    top = max(cost for *_, cost in costs) + 1
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=top.__sub__)
    return sorted((min(pair), max(pair)) for pair in pairs)


def _nearest(order: Sequence[int], idle: int, past: Past) -> Paired:
    """Each bye is one more opponent. A repeat costs more than any choice of byes, and that more than any distances."""
    count = len(order)
    step, repeat = count**3, 4 * count**4
    costs = []
    for place, team in enumerate(order):
        met = past.met[team]
        costs += [(at, place, met.get(order[at], 0) * repeat + (place - at) ** 2) for at in range(place)]
        costs += [(place, count + bye, past.byes[team] * repeat + (count - place) * step) for bye in range(idle)]
    pairs = cheapest(count + idle, costs)
    return Paired(
        [(order[one], order[other]) for one, other in pairs if other < count],
        [order[one] for one, other in pairs if other >= count],
    )


def _most_fresh_rounds(field: Sequence[int], idle: int, past: Past, fewest: int) -> int:
    """A bound on the rounds that can be made of the pairs who have met least."""
    fresh = [sum(past.times(team, other) == fewest for other in field if other != team) for team in field]
    return sum(fresh) // (len(field) - idle) if idle else min(fresh)


def _rehearse(field: Sequence[int], paired: Paired, past: Past, fewest: int, horizon: int, lot: Random) -> int:
    """How many rounds by lot, up to the horizon, follow this one before a pair or a bye comes round too soon."""
    idle = len(paired.byes)
    for rehearsed in range(horizon):
        past.add(*paired)
        paired = _nearest(lot.sample(field, len(field)), idle, past)
        fair = sorted(past.byes[team] for team in paired.byes) == sorted(past.byes[team] for team in field)[:idle]
        if not fair or any(past.times(*pair) > fewest for pair in paired.pairs):
            return rehearsed
    return horizon


def _schedule(owed: Sequence[Pair], byes: Counter[int], lot: Random) -> list[list[Pair]]:
    """Rounds that hold all these games. Those with most left to play go first, then those who have sat out."""
    rounds = []
    while owed:
        games = Counter(team for pair in owed for team in pair)
        teams = lot.sample([*games], len(games))
        place = {team: at for at, team in enumerate(teams)}
        need = {team: 10**7 * games[team] + 10**4 * byes[team] for team in teams}
        costs = [(place[one], place[other], lot.getrandbits(7) - need[one] - need[other]) for one, other in owed]
        rounds.append([(teams[one], teams[other]) for one, other in cheapest(len(teams), costs)])
        against = dict(rounds[-1])
        owed = [(one, other) for one, other in owed if against.get(one) != other and against.get(other) != one]
    return rounds
