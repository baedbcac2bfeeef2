"""Whether a profile, "My game" and the leaderboard cost more with a million stored matches than with a thousand."""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import uvloop
from sqlalchemy import ColumnElement, Connection, Integer, Table, Text, case, cast, column, insert, literal, select
from sqlalchemy import table as named

from benchmarks.clients import Http
from benchmarks.growth import bring_to_rest
from benchmarks.serving import Databases, Family, coinche, databases_of, serving
from coinche.access.tokens import digest
from coinche.store.database import lift_time_limits, open_database, writing
from coinche.store.schema.players import devices, played, players, sittings
from coinche.store.schema.progress import own_deals, puzzles
from coinche.store.schema.ratings import rating_changes, ratings
from coinche.store.schema.tables import logs, matches

_FEW = 1000
_MATCHES_A_PLAYER = 5
"""So that even the small database has more players than the leaderboard shows."""
_DEALS = 10
_ROUNDS = 80
_REGULAR, _VETERAN = 0, 1
"""The two players who ask. The regular has 100 matches in either database, and the veteran a tenth of them all."""
_ID_PREFIX, _FIRST_ID = "0" * 15, 10**8
_NUMBERS = named("numbers", column("n", Integer))
_N = _NUMBERS.c.n


def _id(number: Any) -> ColumnElement[str]:
    return literal(_ID_PREFIX) + cast(number + _FIRST_ID, Text)


def _token(player: int) -> str:
    return f"the token of player {player}"


def _fill(connection: Connection, table: Table, where: Any, **values: Any) -> None:
    """A row for each number `_N` that meets the condition."""
    columns = [value if isinstance(value, ColumnElement) else literal(value) for value in values.values()]
    connection.execute(insert(table).from_select([*values], select(*columns).select_from(_NUMBERS).where(where)))


def _fill_players(connection: Connection, count: int) -> None:
    fill, now = partial(_fill, connection, where=count > _N), time.time()
    tokens = case({each: digest(_token(each)) for each in (_REGULAR, _VETERAN)}, value=_N, else_=_id(_N))
    fill(players, id=_id(_N), name="Camille", created_at=now)
    fill(devices, id=_id(_N), player_id=_id(_N), token=tokens, created_at=now, seen_at=now)
    rating = {"mu": 1000 + _N * 37 % 997, "sigma": 50, "matches": 30, "stage": 2, "listed": _N % 4 > 0}
    fill(ratings, player_id=_id(_N), game="coinche", **rating)


def _fill_matches(connection: Connection, count: int) -> None:
    """Each is one player's with three bots, rated and reviewed. Its events, which are not read here, are left out."""
    regulars, veterans = _N % (count // 100) == 0, _N % 10 == 1
    others = count // _MATCHES_A_PLAYER - 2
    owner = case((regulars, _REGULAR), (veterans, _VETERAN), else_=2 + _N % others)
    fill, when = partial(_fill, connection, where=count > _N), _N + (time.time() - count)
    seats = json.dumps({"S": {"person": "", "name": "Camille"}} | {seat: {"bot": "club"} for seat in "ENW"})
    match, theirs = {"log_id": _id(_N), "number": 1}, {"player_id": _id(owner), "seat": "S"}
    fill(logs, id=_id(_N), version=0)
    result = {"deals": _DEALS, "ns": 2010, "ew": _N % 2000, "winner": "NS"}
    fill(matches, **match, ended_at=when, format="match", rules='{"game": "coinche"}', seats=seats, **result)
    fill(sittings, log_id=_id(_N), player_id=_id(owner), sat_at=when - 1)
    fill(played, **match, **theirs, ended_at=when, noted_at=when)
    fill(rating_changes, **match, **theirs, outcome="won", game="coinche", length=1, bots="{}", rating=1500, change=5)
    deal = {"game": "coinche", "places": "0", "took": "90", "coinched": False, "made": _N % 3 > 0, "tries": 1}
    # Only the two who ask have a row for every deal. Ten million rows would take too long to make.
    for number in range(1, _DEALS + 1):
        whose = (count > _N) if number == 1 else regulars | veterans
        fill(own_deals, **match, **theirs, **deal, where=whose, deal=number, ended_at=when, bidding=_N % 9, attack=3)
    puzzle = {"deal": 1, "body": "{}", "attempts": 0, "due_at": when}
    fill(puzzles, **match, **puzzle, id=_id(_N), player_id=_id(owner), where=_N % 10 < 2)


def _stored(databases: Databases, count: int) -> str:
    engine = open_database(url := databases.create())
    with writing(engine) as connection:
        if engine.name == "postgresql":
            lift_time_limits(connection)
            # This skips the checks of foreign keys, which would take most of the time.
            connection.exec_driver_sql("SET LOCAL session_replication_role = replica")
        else:
            connection.exec_driver_sql("PRAGMA cache_size = -500000")
        counting = f"WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < {count - 1})"
        connection.exec_driver_sql(f"CREATE TEMPORARY TABLE numbers AS {counting} SELECT n FROM up")
        _fill_players(connection, count // _MATCHES_A_PLAYER)
        _fill_matches(connection, count)
    bring_to_rest(engine)
    return url


def _questions(player: int) -> dict[str, tuple[str, Callable[[Any], object]]]:
    """Each request, with the part of its answer that would be empty if the rows above were wrong."""
    return {
        "profile": (
            f"/api/players/{_ID_PREFIX}{_FIRST_ID + player}",
            lambda answer: answer["matches"] and answer["ratings"],
        ),
        "history": ("/page/history", lambda answer: answer["matches"]),
        "figures": ("/page/figures/coinche", lambda answer: answer["contracts"]),
        "puzzles": ("/page/puzzles", lambda answer: answer["due"]),
        "ratings": ("/page/me/ratings", lambda answer: answer["ratings"]),
        "leaderboard": ("/page/leaderboard/coinche", lambda answer: len(answer["leaders"]) == 100),
    }


class _Site(NamedTuple):
    http: Http
    processes: list[Family]

    def seconds(self) -> float:
        return sum(family.seconds() for family in self.processes)


@contextmanager
def _site(kind: str, count: int) -> Iterator[_Site]:
    """Each has a PostgreSQL of its own, so that their processor times can be told apart."""
    with databases_of(kind) as databases, serving(coinche(_stored(databases, count))) as server:
        yield _Site(Http(server.port), [server.family, *filter(None, [databases.server])])


async def _compare(sites: Sequence[_Site], title: str, player: int) -> None:
    """The two servers take turns, and take turns to go first."""
    for name, (path, filled) in _questions(player).items():
        for site in sites:
            assert filled(await site.http.request("GET", path, token=_token(player))), path
        delays: tuple[list[float], ...] = [], []
        before = [site.seconds() for site in sites]
        for turn in range(_ROUNDS):
            for which in (turn % 2, 1 - turn % 2):
                start = perf_counter()
                await sites[which].http.request("GET", path, token=_token(player))
                delays[which].append(perf_counter() - start)
        # On a busy machine the wait for a core pulls the delays' ratio towards 1, but not that of processor times.
        costs = [(site.seconds() - used) / _ROUNDS for site, used in zip(sites, before, strict=True)]
        print(f"{title}, {name}: delay {_ratio(*map(median, delays))}; processor {_ratio(*costs)}", flush=True)


def _ratio(few: float, many: float) -> str:
    return f"{many / few:.2f} of {1000 * few:.1f} ms"


async def _measure(kind: str, many: int) -> None:
    with _site(kind, _FEW) as small, _site(kind, many) as large:
        for title, player in (("a player with 100 matches", _REGULAR), ("a player with a tenth of them", _VETERAN)):
            await _compare((small, large), title, player)


def main() -> None:
    kinds = ("sqlite", "postgresql")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=kinds)
    parser.add_argument("--thousands", type=int, default=1000, help="of matches in the large database")
    args = parser.parse_args()
    if not 1 <= args.thousands <= 10_000:
        parser.error("--thousands is from 1 to 10,000")
    for kind in [args.database] if args.database else kinds:
        print(f"== {1000 * args.thousands:,} stored matches, to {_FEW:,}, on {kind}", flush=True)
        uvloop.run(_measure(kind, 1000 * args.thousands))


if __name__ == "__main__":
    main()
