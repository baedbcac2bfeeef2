"""kill -9, again and again, under live matches."""

import random
import time
from functools import partial

from tests.faults.crashing import match_rows, matches_in_play, records_of, rows_due, stored_version
from tests.serving import BOTS, error_of, must_act, new_key, plain_choice, wait_until


def test_every_acknowledged_action_is_there_once_and_bots_and_clocks_resume(new_server, size, seed):
    rng = random.Random(seed)
    with new_server() as server:
        database = server.database
        with matches_in_play(server.open_table, database) as matches:
            for kill in range(size(8, 100)):
                if kill % 4 == 3:
                    matches.kill_as_a_match_ends(server, rng)
                else:
                    matches.kill_at_random(server, rng)
                if kill % 5 == 0:
                    # It is also killed while it starts.
                    server.launch()
                    time.sleep(rng.uniform(0, 0.1))
                    server.kill()
                server.start()
                matches.repeat_last_actions()
        assert matches.kills_in_mid_deal > 0

        unattended = [server.open_table(bots={"S": "club", **BOTS}, pace="fast", rules={"target": 100_000})]
        unattended += [server.seat_four(clock=0.5, pace="fast")[0]]
        server.kill()
        versions = [stored_version(database, table.id) for table in unattended]
        server.start()
        for table, version in zip(unattended, versions, strict=True):
            wait_until(lambda: stored_version(database, table.id) > version + 1)  # noqa: B023
        assert database.query("SELECT DISTINCT log_id FROM matches") == [(matches.short.view["id"],)]
        if database.name == "sqlite":
            assert database.query("PRAGMA integrity_check") == [("ok",)]


def play_until_refused(people):
    """The first action that is not accepted, as a function that sends it again."""
    view = people["S"].view()
    while True:
        assert not view["winner"], "the match ended without its row"
        views = (people[seat].view() for seat in view["turn"] or people)
        view = next(filter(must_act, views))
        request = partial(people[view["seat"]].act, plain_choice(view), view["version"], new_key())
        if (answer := request()).status_code != 200:
            return request
        view = answer.json()


def test_a_match_ends_only_with_its_row_and_only_once_whenever_the_server_dies(new_server):
    with new_server() as server:
        host, people = server.seat_four(rules={"target": 300})
        with server.database.full_for("matches"):
            last_card = play_until_refused(people)
            before = host.view()
            assert error_of(last_card()) == (503, "unavailable")
            server.kill()
        server.start()
        assert (host.view(), match_rows(server.database, host.id)) == (before, [])
        for _ in range(2):
            end = last_card().json()
            server.kill()
            row = (1, end["deal"], end["totals"]["NS"], end["totals"]["EW"], end["winner"])
            assert match_rows(server.database, host.id) == [row]
            server.start()
        assert rows_due(records_of(host)) == [row]
