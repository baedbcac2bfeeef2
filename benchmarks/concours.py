"""The slowest draw of each format, and how long a draw at the limit holds up the event loop."""

from __future__ import annotations

import argparse
import asyncio
from random import Random
from time import perf_counter, process_time

from coinche.access.tokens import digest
from coinche.concours import stages
from coinche.concours.changes import AnyChange, after
from coinche.concours.changes.entries import Entered, KeptAt, Withdrew
from coinche.concours.changes.organising import Planned
from coinche.concours.changes.results import Scored
from coinche.concours.changes.rounds import Drawn
from coinche.concours.draw import draw_round
from coinche.concours.drawing import Drawer
from coinche.concours.matching import SMALL_FIELD
from coinche.concours.plan import MOST_ROUNDS, MOST_TEAMS, Plan
from coinche.concours.state import Concours
from coinche.game.rules import Rules

LIMIT_SECONDS = 3
FORMATS = {
    "by the standings": (MOST_TEAMS, Plan(rounds=MOST_ROUNDS)),
    "by lot, with finals and a consolante": (MOST_TEAMS, Plan("random", MOST_ROUNDS, finals=64, consolante=True)),
    "pools, with finals": (MOST_TEAMS, Plan("pools", finals=64)),
    "mêlée": (MOST_TEAMS, Plan("standings", MOST_ROUNDS, melee=True)),
    "everyone meets everyone": (MOST_ROUNDS, Plan("all")),
    "by the standings, until all have met": (MOST_ROUNDS, Plan(rounds=MOST_ROUNDS)),
    "mêlée, at the most that looks ahead": (SMALL_FIELD - 1, Plan("random", MOST_ROUNDS, melee=True)),
    "mêlée, until all have been partners": (MOST_ROUNDS, Plan("random", MOST_ROUNDS, melee=True)),
}


def checked(concours: Concours, *changes: AnyChange) -> Concours:
    for change in changes:
        change.check(concours)
        concours = after(concours, change)
    return concours


def entry(number: int) -> Entered:
    return Entered(f"Team {number}", digest(str(number)))


def entered(teams: int, plan: Plan) -> Concours:
    return checked(Concours(), Planned("Concours", Rules(deals=12), plan), *map(entry, range(1, teams + 1)))


def played(concours: Concours, lot: Random) -> Concours:
    """With a result at each table that lacks one. Low numbers tend to win, so that the standings settle."""
    last = concours.rounds[-1]
    for place, table in enumerate(last.draw.tables, 1):
        if not last.results[place - 1]:
            margin = 20 * (table.sides[1][0] - table.sides[0][0] + lot.randint(-8, 8))
            margin = max(-1800, min(1800, margin)) or 10 * last.draw.knockout
            concours = checked(concours, Scored(len(concours.rounds), place, (1900 + margin, 1900 - margin)))
    return concours


def draw_times(teams: int, plan: Plan) -> list[float]:
    """A tenth of the teams are kept at a table, and one withdraws after each of the first three rounds."""
    concours, lot, times = entered(teams, plan), Random(0), []
    concours = checked(concours, *(KeptAt(team, team) for team in range(1, teams + 1, 10)))
    while not stages.is_over(concours):
        start = process_time()
        draw = draw_round(concours, lot.getrandbits(32))
        times.append(process_time() - start)
        concours = played(checked(concours, Drawn(draw)), lot)
        if len(times) <= 3:
            concours = checked(concours, Withdrew(lot.choice(concours.present)))
    return times


async def loop_pause() -> tuple[float, float]:
    """How long the server's own way of drawing takes from cold, and the longest that its event loop stands still."""
    concours, drawer, longest = entered(MOST_TEAMS, Plan()), Drawer(), 0.0
    start = perf_counter()
    drawing = asyncio.create_task(drawer.draw(concours))
    while not drawing.done():
        before = perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, perf_counter() - before)
    drawing.result()
    await drawer.aclose()
    return perf_counter() - start, longest


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    slowest, pause = asyncio.run(loop_pause())
    print(f"a first draw, from cold: {slowest:.2f} s, and the loop's longest pause {pause * 1000:.0f} ms")
    for name, (teams, plan) in FORMATS.items():
        times = draw_times(teams, plan)
        print(f"{name}, {teams} entries, {len(times)} rounds: at most {max(times):.2f} s of processor time")
        slowest = max(slowest, *times)
    if slowest > LIMIT_SECONDS:
        raise SystemExit(f"A draw took more than {LIMIT_SECONDS} s")


if __name__ == "__main__":
    main()
