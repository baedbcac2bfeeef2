"""kill -9 during draws and as results arrive: no round is drawn twice, and no result lost or counted twice."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import httpx

from tests.concours.hall import done, enter_bots, open_concours, open_online
from tests.serving import new_key, wait_until

# Python prints this from a draw's process if the server is killed in the instant of starting it.
ORPHANED = re.compile(r"Traceback .*\n.*\n.*in spawn_main\n(?: .*\n)+EOFError: Ran out of input\n")


def test_a_concours_survives_whenever_the_server_dies(new_server, size, seed):
    rng, rounds = random.Random(seed), size(1, 30)
    with new_server() as server, ThreadPoolExecutor(8) as pool:
        organiser, teams = open_concours(server, size(9, 81), rounds=rounds + 1, bye=1000)

        def through_a_crash(requests):
            """Each is sent until it is answered, and then once more, as if that answer had been lost."""

            def answered(request):
                with suppress(httpx.TransportError):
                    return done(request())

            asked = [pool.submit(wait_until, partial(answered, request), 60, 0.05) for request in requests]
            time.sleep(rng.uniform(0, size(0.03, 0.1)))
            server.kill()
            server.start()
            answers = [each.result() for each in asked]
            before = organiser.view()
            for request in requests:
                wait_until(partial(answered, request))
            assert organiser.view() == before
            return answers

        points = dict.fromkeys(teams, 0)
        for number in range(1, rounds + 1):
            first, twin = through_a_crash([partial(organiser.draw, new_key())] * 2)
            assert first == twin == organiser.view() and len(first["rounds"]) == number
            drawn, requests = first["rounds"][-1], []
            points[drawn["bye"]] += 1000
            for place, table in enumerate(drawn["tables"], 1):
                scores, path = rng.sample(range(3000), 2), f"/rounds/{number}/tables/{place}/report"
                points |= {team: points[team] + score for team, score in zip(table["teams"], scores, strict=True)}
                sent = {"drawn": first["version"], "report": scores, "insist": True}
                by_teams = [partial(teams[team].post, path, new_key(), **sent) for team in table["teams"]]
                requests += by_teams if place % 2 else [partial(organiser.put, number, place, scores)]
            through_a_crash(requests)
            view = organiser.view()
            assert view["version"] == first["version"] + len(requests)
            assert {placing["team"]: placing["points"] for placing in view["standings"]} == points
        server.log.write_text(ORPHANED.sub("", server.log.read_text()))


def test_online_no_table_is_opened_twice_and_no_result_lost(new_server, size, seed):
    rng, rounds = random.Random(seed), size(1, 12)
    with new_server() as server:
        organiser, _ = open_online(server, plan={"rounds": rounds}, duplicate=True, pause=0)
        enter_bots(organiser, *["beginner"] * 3, "club")
        with ThreadPoolExecutor(1) as pool:
            draw = partial(organiser.draw, new_key())
            pool.submit(draw)
            for pause in (0.03, *(rng.uniform(0, 1.5) for _ in range(size(1, 30)))):
                time.sleep(rng.uniform(0, pause))
                server.kill()
                server.start()
                done(draw())
        view = wait_until(lambda: (view := organiser.view())["over"] and view, 120, 0.1)
        ended = {name: ns - ew for name, ns, ew in server.database.query("SELECT log_id, ns, ew FROM matches")}
        assert len(ended) == 2 * rounds == len(server.database.query("SELECT log_id FROM snapshots"))
        for one, other in (each["tables"] for each in view["rounds"]):
            assert one["scores"][0] == other["scores"][1] == (ended[one["id"]] - ended[other["id"]]) / 2
