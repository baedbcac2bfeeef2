"""The draw of the next round, in each format."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, count, product
from random import Random

from coinche.concours import stages
from coinche.concours.matching import Past, cheapest, next_meetings, pair_off
from coinche.concours.melee import melee_games
from coinche.concours.standings import standings
from coinche.concours.state import Concours, Draw, Sides, Table, Teams


def draw_round(concours: Concours, seed: int) -> Draw:
    """The same concours and seed give the same draw."""
    stage, lot = stages.due_stage(concours), Random(seed)
    shuffled = lot.sample(concours.present, len(concours.present))
    ranks = {placing.team: placing.rank for placing in standings(concours)}
    ranked = sorted(shuffled, key=ranks.__getitem__)
    groups: list[Teams] = []
    if stage == "knockout":
        groups = stages.survivors(concours) if concours.knockouts else stages.first_brackets(concours, ranked)
        byes = Counter(team for each in concours.knockouts for team in each.draw.byes)
        out_of_pools = concours.plan.pairing == "pools" and not concours.knockouts
        past = stages.together(concours.rounds if out_of_pools else [], melee=False)
        games = [game for bracket in groups for game in _knockout(bracket, byes, past)]
    elif concours.plan.in_groups:
        groups, past = stages.pools(concours, shuffled), stages.together(concours.rounds, melee=False)
        games = [((one,), (other,)) for pool in groups for one, other in next_meetings(pool, past, lot)]
    else:
        order = ranked if concours.plan.pairing == "standings" else shuffled
        games = (_melee if concours.plan.melee else _teams)(concours, order, lot)
    return seated(concours, games, groups, stage == "knockout")


def seated(concours: Concours, games: Sequence[Sides], groups: Sequence[Teams], knockout: bool) -> Draw:
    """The games at their tables, in order but for teams that are kept at one. Whoever else could play has a bye."""
    kept: dict[int, Sides] = {}
    others = []
    for game in games:
        numbers = (concours.team(team).kept_at for team in game[0] + game[1])
        if wanted := [number for number in numbers if number and number not in kept]:
            kept[min(wanted)] = game
        else:
            others.append(game)
    numbered = kept | dict(zip((number for number in count(1) if number not in kept), others, strict=False))
    tables = tuple(Table(number, numbered[number]) for number in sorted(numbered))
    byes = field(concours, groups, knockout).difference(*(table.teams for table in tables))
    return Draw(tables, tuple(sorted(byes)), tuple(groups), knockout)


def field(concours: Concours, groups: Sequence[Teams], knockout: bool) -> set[int]:
    """Who takes part in a round with these groups. The winner of a knock-out that has ended does not."""
    present = set(concours.present)
    if not groups:
        return present
    return present & {team for group in groups if len(group) > 1 or not knockout for team in group}


def _teams(concours: Concours, order: Sequence[int], lot: Random) -> list[Sides]:
    past = _keeping_apart(concours, stages.together(concours.rounds, melee=False))
    paired = pair_off(order, len(order) % 2, past, _later(concours), lot)
    return [((one,), (other,)) for one, other in paired.pairs]


def _melee(concours: Concours, order: Sequence[int], lot: Random) -> list[Sides]:
    partners, opponents = stages.together(concours.rounds, melee=True), Past()
    opponents.add(pair for each in concours.rounds for table in each.draw.tables for pair in product(*table.sides))
    pasts = _keeping_apart(concours, partners), _keeping_apart(concours, opponents)
    return melee_games(order, *pasts, _later(concours), lot)


def _knockout(seeds: Teams, byes: Counter[int], past: Past) -> list[Sides]:
    """The best meets the worst that it has not met in `past`.

    The best that have not yet sat out do so, until a power of two goes through.
    """
    if len(seeds) < 2:
        return []
    spare = 2 ** (len(seeds) - 1).bit_length() - len(seeds)
    idle = sorted(seeds, key=byes.__getitem__)[:spare]
    playing = [team for team in seeds if team not in idle]
    last, half = len(playing) - 1, len(playing) // 2
    costs = [
        (high, low, past.times(playing[high], playing[low]) * half**3 + (high + low - last) ** 2)
        for high, low in product(range(half), range(half, len(playing)))
    ]
    return [((playing[high],), (playing[low],)) for high, low in cheapest(len(playing), costs)]


def _keeping_apart(concours: Concours, past: Past) -> Past:
    """Two teams that are each kept at a table cannot both stay there, so the draw takes them to have met."""
    past.add(combinations([team.id for team in concours.teams if team.kept_at], 2))
    return past


def _later(concours: Concours) -> int:
    return concours.plan.rounds - len(concours.rounds) - 1
