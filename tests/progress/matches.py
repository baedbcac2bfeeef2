"""Ended matches with a player in them, played with no server and then written to a database."""

import asyncio
import json
import time

from coinche.access.tokens import new_id
from coinche.game.seats import Seat
from coinche.progress import noting
from coinche.store.database import open_database, writing
from coinche.store.queries import players
from coinche.store.store import Store
from coinche.tables.commands import seating
from coinche.tables.commands.devices import Device
from coinche.tables.events import Dealt, StandIn, Started
from tests.databases import write_whole
from tests.tables.bench import HOST, Bench, key_of

ANA = "a" * 24
HANDS = {
    "S": "10S 8S 7S 7H 8D 7D AC 7C",
    "E": "AS JH 9H AH 10H KD 8C 9C",
    "N": "9S QS 8H QH 9D JD 10C JC",
    "W": "JS KS KH 10D QD AD QC KC",
}


def seat(bench, place, player, name="Ana", key=None):
    device = player and Device(new_id(), player, None, "")
    bench.do(HOST, seating.join, Seat(place), name, key or key_of(place), None, device=device)
    return bench


def table_of(player=ANA, place="S", format=None, **rules):
    """The player with three beginners. By default the first deal that is played ends the match."""
    bots = [other for other in "SENW" if other != place]
    return seat(Bench("", bots, {"target": 1, **rules}, format=format, id=new_id()), place, player)


def with_a_mistake(player=ANA):
    """South throws a ten under the takers' ace, though the eight or the seven would do. A stand-in plays the rest."""
    bench = seat(Bench("ENW", [], {"target": 1}, id=new_id(), start="host"), "S", player)
    bench.commit([Started(at=1), Dealt(at=1, dealer="S", hands=HANDS, shuffled=True, next_secret="c0" * 32)])
    for move in ["E:100H", "N:pass", "W:pass", "S:pass", "E:AS", "N:9S", "W:JS", "S:10S"]:
        bench.act(*move.split(":"))
    bench.commit([StandIn(at=1, seat=Seat.S, active=True)])
    return bench.finish_match()


def with_a_puzzle(database, player, **changes):
    """Keeps that match, and the puzzle that the coach makes of it. Returns the puzzle's id."""
    keep(database, bench := with_a_mistake(player))
    lesson = {"answers": ["7S", "8S"], "played": "10S", "cost": 31.4, "principle": "spare_high_cards", "reasons": []}
    body = json.dumps({"place": 7, "held": 0, "choices": ["7S", "8S", "10S"], "lesson": lesson, **changes})
    values = f"'{(name := new_id())}', '{player}', '{bench.table.id}', 1, 1, '{body}', {time.time()}, 0, NULL"
    database.query(f"INSERT INTO puzzles VALUES ({values})")
    return name


def keep(database, *benches, known=()):
    """`known` are the ids of players to make first."""
    engine = open_database(database.url)
    with writing(engine) as connection:
        for player in known:
            players.create(connection, player, None, players.NewDevice(new_id(), new_id(), None), 0)
        for bench in benches:
            write_whole(connection, bench.appends)
    engine.dispose()


def with_store(database, work):
    async def run():
        store = Store(database.url)
        try:
            return await work(store)
        finally:
            await store.close()

    return asyncio.run(run())


def noted(database, *benches, known=(ANA,)):
    keep(database, *benches, known=known)
    with_store(database, noting.note_ended_matches)
