from dataclasses import fields, replace
from functools import cached_property

from coinche.tables.deals import TableDeal
from coinche.tables.state import Table
from tests.tables.bench import Bench


def test_nothing_that_was_worked_out_for_one_version_is_stale_in_the_next():
    worked_out = [name for name, value in vars(Table).items() if isinstance(value, cached_property)]
    bench, phases = Bench(rules={"deals": 2}), set()
    while (table := bench.table).phase != "over":
        assert [getattr(table, name) for name in worked_out] == [getattr(replace(table), name) for name in worked_out]
        phases.add(table.phase)
        seat = table.turn or next(seat for seat in table.people if table.legal(seat))
        bench.act(seat, table.legal(seat)[table.phase == "auction" and not table.deal.contract])
    assert phases == {"auction", "play", "ready"}


def test_a_move_keeps_every_other_field_of_the_deal():
    before = TableDeal(*(field.name for field in fields(TableDeal)))
    assert before.with_deal("next", {}) == replace(before, deal="next", reasons={})
