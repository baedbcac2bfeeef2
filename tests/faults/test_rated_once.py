"""kill -9 as rated matches end: each moves the rating once."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from coinche.ratings.scale import NEWCOMER, after_match, anchor
from tests.faults.crashing import Players
from tests.serving import new_player, wait_until

BEGINNERS = dict.fromkeys("ENW", "beginner")


def rating_due(database):
    """The rating that the stored matches give, each taken once."""
    bot, rating = anchor("coinche", "beginner"), NEWCOMER
    for (winner,) in database.query("SELECT winner FROM matches ORDER BY number"):
        rating = after_match(rating, bot, [bot, bot], winner == "NS", 2 / 12)
    return {"coinche": {"rating": round(rating.mu), "provisional": rating.sigma > 200, "matches": rating.matches}}


def test_each_match_is_counted_once_whenever_the_server_dies(new_server, size, seed):
    rng, stopping = random.Random(seed), threading.Event()
    with new_server() as server, ThreadPoolExecutor() as pool:
        database, player = server.database, new_player(server)
        table = Players({"S": server.open_table(bots=BEGINNERS, rules={"deals": 2}).join("S", player=player.token)})

        def ended():
            return len(database.query("SELECT number FROM matches"))

        def ending():
            return table.view["turn"] and table.view["page"]["played"] and len(table.view["hand"]) <= 1

        try:
            # The first kill finds a match whose counting keeps failing halfway, after it has been marked as counted.
            with database.full_for("ratings"):
                playing = pool.submit(table.keep_playing, stopping)
                wait_until(ended, 60)
                assert player.request("GET", f"/api/players/{player.id}").json()["ratings"] == {}
                server.kill()
            server.start()
            for _ in range(size(1, 60)):
                wait_until(ending, 60, every=0.001)
                time.sleep(rng.uniform(0, 0.03))
                server.kill()
                before = table.view["version"]
                server.start()
                wait_until(lambda: table.view["version"] > before and not ending(), 60)  # noqa: B023
            wait_until(lambda: ended() >= 2, 60)
        finally:
            stopping.set()
        playing.result()
        wait_until(lambda: database.query("SELECT matches FROM ratings") == [(ended(),)])
        assert player.request("GET", f"/api/players/{player.id}").json()["ratings"] == rating_due(database)
