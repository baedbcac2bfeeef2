"""Two nodes serve one concours."""

from dataclasses import replace
from functools import partial

from tests.concours.hall import done, open_concours
from tests.forking import ForkedServer
from tests.serving import at_once


def test_they_draw_once_and_keep_each_others_results(on_postgres, tmp_path):
    with ForkedServer(tmp_path, database=on_postgres) as one, ForkedServer(tmp_path, database=on_postgres) as other:
        here, _ = open_concours(one, 12)
        there = replace(here, server=other)
        assert sorted(answer.status_code for answer in at_once([here.draw, there.draw])) == [200, 409]
        for answer in at_once([partial((here, there)[table % 2].put, 1, table, [table, 0]) for table in range(1, 7)]):
            done(answer)
        assert here.view() == there.view()
        assert [table["scores"][0] for table in here.view()["rounds"][0]["tables"]] == [1, 2, 3, 4, 5, 6]
