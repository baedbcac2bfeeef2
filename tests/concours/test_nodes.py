"""Two nodes serve one concours."""

from dataclasses import replace
from functools import partial

from tests.concours.hall import done, open_concours, sit
from tests.forking import ForkedServer
from tests.serving import Client, at_once


def test_they_draw_once_and_keep_each_others_results(on_postgres, tmp_path):
    with ForkedServer(tmp_path, database=on_postgres) as one, ForkedServer(tmp_path, database=on_postgres) as other:
        here, _ = open_concours(one, 12)
        there = replace(here, server=other)
        assert sorted(answer.status_code for answer in at_once([here.draw, there.draw])) == [200, 409]
        for answer in at_once([partial((here, there)[table % 2].put, 1, table, [table, 0]) for table in range(1, 7)]):
            done(answer)
        assert here.view() == there.view()
        assert [table["scores"][0] for table in here.view()["rounds"][0]["tables"]] == [1, 2, 3, 4, 5, 6]

        here, teams = open_concours(one, 2, duplicate=True)
        there = replace(here, server=other)
        answers = at_once([partial(each.draw, "k" * 16) for each in (here, there)])
        (table,), (same,) = (done(answer)["rounds"][0]["tables"] for answer in answers)
        assert table == same and on_postgres.query("SELECT log_id FROM snapshots") == [(table["id"],)]
        south = Client(other, table["id"], done(sit(teams[table["teams"][0]], table, "S"))["token"])
        done(here.put(1, 1, [0, 0]))
        assert south.view()["phase"] == south.spectator().view()["phase"] == "over"
