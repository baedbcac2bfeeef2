"""Which mistakes make puzzles, and what background reviews cost a live table. Name the parts to run, or run both."""

from __future__ import annotations

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from math import sqrt
from statistics import fmean, geometric_mean, median, stdev
from time import perf_counter, process_time
from typing import Any

from sqlalchemy import Engine, text

from benchmarks.clients import Http
from benchmarks.crowd import Table
from benchmarks.parts import Part, run_parts
from benchmarks.serving import coinche, databases_of, serving
from coinche import Deal, Rules
from coinche.bots import create
from coinche.coach.puzzles import appraisals, pose
from coinche.coach.verdicts import judge
from coinche.game.actions import Move
from coinche.game.seats import SEATS
from coinche.store.database import open_database

_LEVELS = dict(zip(SEATS, ("club", "beginner", "club", "club"), strict=True))
_ACTIONS, _HINTS, _PAUSE = 30, 6, 0.03
_REVIEW_AGAIN = "UPDATE own_deals SET review_at = 0, tries = 0 WHERE review_at IS NULL"


def _choices(seed: int) -> Iterator[tuple[Deal, Move]]:
    """The actions of a club bot and a beginner, each with the deal before it. The two games take turns."""
    deal = Deal.new(Rules.preset("belote" if seed % 2 else "standard"), dealer=SEATS[seed // 2 % 4], seed=seed)
    while seat := deal.turn:
        after = deal.act(seat, str(create(_LEVELS[seat]).choose(deal.view(seat))))
        if seat in SEATS[:2]:
            yield deal, after.actions[-1]
        deal = after


def puzzles(seeds: range) -> None:
    held: dict[str, list[bool | None]] = defaultdict(list)
    seconds = 0.0
    for deal, move in (choice for seed in seeds for choice in _choices(seed)):
        view, start, puzzle = deal.view(move.seat), process_time(), None
        if (judged := judge(deal, move)) and judged.verdict == "mistake" and judged.better:
            puzzle = pose(view, move.action, judged.better)
        seconds += process_time() - start
        if judged and judged.verdict == "mistake":
            holds = puzzle and all(each.best() in puzzle.answers for each in appraisals(view, puzzle.choices, "check"))
            held["cards" if deal.play else "takes" if deal.turned else "bids"].append(holds)
    for kind, found in sorted(held.items()):
        posed = len(found) - found.count(None)
        print(f"{kind}: {len(found)} mistakes make {posed} puzzles, and {found.count(True)} hold with another seed")
    print(f"one seat's review of a deal takes {seconds / len(seeds) / 2:.1f} s of processor time")


def tables(rounds: range) -> None:
    # At this rate the reviews hardly pause, which is the worst case.
    limits = {"HINTS_PER_MINUTE": 100_000, "BACKGROUND_REVIEWS_PER_HOUR": 72_000}
    with databases_of("sqlite") as databases, serving(coinche(url := databases.create()), (), **limits) as server:
        asyncio.run(_compare(Http(server.port), open_database(url), rounds))


async def _compare(http: Http, database: Engine, rounds: range) -> None:
    """One server in turns with a backlog of reviews and with none."""

    def run(sql: str) -> Any:
        with database.connect() as connection:
            result = connection.execute(text(sql))
            return result.returns_rows and result.scalar()

    async def until(sql: str) -> None:
        while not run(sql):  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    await _play_a_match(http)
    await until("SELECT count(bidding) FROM own_deals")
    await (table := Table(http.port, 0)).open({"target": 100_000})
    hint, times = await _hinting(http), defaultdict[tuple[str, bool], list[float]](list)
    for number in range(2 * len(rounds)):
        if busy := number % 4 in (1, 2):
            run(_REVIEW_AGAIN)
            await until("SELECT count(*) FROM own_deals WHERE review_at > 0 AND tries > 0")
        else:
            run("UPDATE own_deals SET review_at = NULL WHERE tries = 0")
            await until("SELECT count(review_at) = 0 FROM own_deals")
        for name, work, count in (("an action", table.act, _ACTIONS), ("an expert's choice", hint, _HINTS)):
            if busy:
                run(_REVIEW_AGAIN)
            times[name, busy].append(median([await _timed(work) for _ in range(count)]))
    for name in dict.fromkeys(name for name, _ in times):
        ratios = [during / without for during, without in zip(times[name, True], times[name, False], strict=True)]
        print(
            f"{name} takes {1000 * fmean(times[name, False]):.1f} ms, and during background reviews"
            f" {geometric_mean(ratios):.2f} ± {stdev(ratios) / sqrt(len(ratios)):.2f} times that"
        )


async def _timed(work: Callable[[], Awaitable[object]]) -> float:
    await asyncio.sleep(_PAUSE)
    start = perf_counter()
    await work()
    return perf_counter() - start


async def _sit_with_bots(http: Http, player: str | None = None) -> tuple[str, str]:
    """A table's path, and South's token."""
    bots = dict.fromkeys("ENW", "beginner")
    opened = await http.request("POST", "/api/tables", {"rules": {"deals": 12}, "bots": bots, "pace": "instant"})
    sitting = {"name": "South", "key": secrets.token_hex(12), "player": player}
    path = f"/tables/{opened['id']}"
    return path, (await http.request("POST", f"/api{path}/seats/S", sitting))["token"]


async def _own_turn(http: Http, path: str, token: str) -> Any:
    while True:
        view = await http.request("GET", f"/api{path}", token=token)
        if view["winner"] or (view["legal"] and view["turn"] in (None, "S")):
            return view
        await asyncio.sleep(0.01)


async def _act(http: Http, path: str, token: str, view: Any) -> None:
    action = {"action": view["legal"][0], "version": view["version"], "key": secrets.token_hex(12)}
    await http.request("POST", f"/api{path}/actions", action, token)


async def _play_a_match(http: Http) -> None:
    player = await http.request("POST", "/api/players", {"name": "South", "key": secrets.token_hex(12)})
    path, token = await _sit_with_bots(http, player["token"])
    while not (view := await _own_turn(http, path, token))["winner"]:
        await _act(http, path, token, view)


async def _hinting(http: Http) -> Callable[[], Awaitable[object]]:
    """A hint is an expert's work in the tables' pool, and the same work each time."""
    path, token = await _sit_with_bots(http)
    while (view := await _own_turn(http, path, token))["phase"] != "play" or len(view["legal"]) < 2:
        await _act(http, path, token, view)

    async def hint() -> Any:
        return await http.request("POST", f"/page{path}/hint", {"version": view["version"]}, token)

    while (await hint())["state"] != "done":  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    return hint


if __name__ == "__main__":
    run_parts(__doc__, Part(puzzles, 120), Part(tables, 30))
