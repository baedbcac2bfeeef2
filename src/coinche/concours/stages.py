"""What kind of round comes next, and which teams are in which group for it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal

from coinche.concours.errors import OutOfTurn
from coinche.concours.matching import Past
from coinche.concours.plan import MOST_ROUNDS
from coinche.concours.standings import knocked_out
from coinche.concours.state import Concours, Round, Teams

Stage = Literal["qualifying", "knockout"]
_POOL = 4


def next_stage(concours: Concours) -> Stage | None:
    """What follows the rounds drawn so far, once their results are in."""
    if not concours.rounds:
        return "qualifying"
    if concours.knockouts:
        return "knockout" if any(len(bracket) > 1 for bracket in survivors(concours)) else None
    if len(concours.present) < concours.plan.per_table:
        return None
    if _qualifying_goes_on(concours):
        return "qualifying"
    return "knockout" if concours.plan.finals else None


def is_over(concours: Concours) -> bool:
    return bool(concours.rounds) and all(concours.rounds[-1].results) and next_stage(concours) is None


def due_stage(concours: Concours) -> Stage:
    """The stage of the round to draw now. It refuses if there is none."""
    if concours.rounds and (out := concours.rounds[-1].still_out()):
        raise OutOfTurn("results_missing", table=out[0].number)
    if (stage := next_stage(concours)) is None:
        raise OutOfTurn("concours_over")
    if len(concours.present) < concours.plan.per_table:
        raise OutOfTurn("too_few_teams", count=concours.plan.per_table)
    return stage


def together(rounds: Iterable[Round], melee: bool) -> Past:
    """Who has sat out, and who has been drawn together: as opponents, or in a mêlée as partners."""
    past = Past()
    for each in rounds:
        tables = each.draw.tables
        past.add([side for table in tables for side in (table.sides if melee else [table.teams])], each.draw.byes)
    return past


def pools(concours: Concours, teams: Sequence[int]) -> list[Teams]:
    """The pools of the next round. Those of `teams` that have none are placed in that order."""
    if concours.plan.pairing == "all":
        return [tuple(sorted(teams))]
    # A team that withdraws and comes back returns to its pool.
    pool_of = {team: at for each in concours.rounds for at, pool in enumerate(each.draw.groups) for team in pool}
    found = [[team for team in teams if pool_of.get(team) == at] for at in range(max(pool_of.values(), default=-1) + 1)]
    new = [team for team in teams if team not in pool_of]
    open_pools = [pool for pool in found if pool]
    while new and open_pools and (len(smallest := min(open_pools, key=len)) < _POOL or len(new) < _POOL - 1):
        smallest.append(new.pop())
    # Five teams cannot make pools of three or four.
    count = 1 if len(new) == _POOL + 1 else -(-len(new) // _POOL)
    return [tuple(sorted(pool)) for pool in (*found, *(new[start::count] for start in range(count)))]


def first_brackets(concours: Concours, ranked: Sequence[int]) -> list[Teams]:
    """The finals and any consolante. Out of pools, all their winners come first, then their seconds, and so on."""
    groups = concours.rounds[-1].draw.groups
    order = {team: place for place, team in enumerate(ranked)}
    ranked_pools = (sorted(order.keys() & pool, key=order.__getitem__) for pool in groups)
    in_pool = {team: place for pool in ranked_pools for place, team in enumerate(pool)}
    seeds = tuple(sorted(ranked, key=lambda team: in_pool.get(team, len(ranked))))
    finals = concours.plan.finals
    return [seeds[:finals], seeds[finals:]] if concours.plan.consolante else [seeds[:finals]]


def survivors(concours: Concours) -> list[Teams]:
    """Who is left in each knock-out. Late entries join the consolante."""
    last = concours.rounds[-1]
    left = set(concours.present) - knocked_out(last)
    brackets = [tuple(team for team in bracket if team in left) for bracket in last.draw.groups]
    if consolante_goes_on(concours):
        placed = {team for each in concours.knockouts for bracket in each.draw.groups for team in bracket}
        brackets[1] += tuple(sorted(left - placed))
    return brackets


def consolante_goes_on(concours: Concours) -> bool:
    """Whether it has another round after the knock-out that was drawn last."""
    return any(len(bracket) > 2 for bracket in concours.rounds[-1].draw.groups[1:])


def _qualifying_goes_on(concours: Concours) -> bool:
    if not concours.plan.in_groups:
        return len(concours.rounds) < concours.plan.rounds
    past = together(concours.rounds, melee=False)
    pairs = (pair for pool in pools(concours, concours.present) for pair in combinations(pool, 2))
    return len(concours.rounds) < _most_group_rounds(concours) and any(not past.times(*pair) for pair in pairs)


def _most_group_rounds(concours: Concours) -> int:
    """Pools last as long as those of the first draw need, so the room never waits while a late entry catches up."""
    if concours.plan.pairing == "all":
        return MOST_ROUNDS
    largest = max(_POOL, *map(len, concours.rounds[0].draw.groups))
    return min(largest if largest % 2 else largest - 1, MOST_ROUNDS)
