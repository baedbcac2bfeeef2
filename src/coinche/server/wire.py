"""A caller's view as JSON."""

from __future__ import annotations

from collections import OrderedDict
from functools import partial
from typing import NamedTuple, cast

import orjson

from coinche.tables.callers import Caller, identify
from coinche.tables.state import Table
from coinche.tables.views.fields import TableView
from coinche.tables.views.table import public_view, table_view

_RECENT = 256
"""Versions kept. A table's sockets, and the answer to its action, all want the same one at the same moment."""
_LONG_PARTS = ("rules", "seats", "calls", "result", "notices")
_dumps = partial(orjson.dumps, option=orjson.OPT_NON_STR_KEYS)


class _Version(NamedTuple):
    public: TableView
    written: dict[Caller, bytes]


class ViewWriter:
    def __init__(self, absence: float) -> None:
        self._absence = absence
        self._recent: OrderedDict[tuple[str, int], _Version] = OrderedDict()

    def write(self, table: Table, token: str | None) -> bytes:
        caller, (public, written) = identify(table, token), self._version(table)
        if caller not in written:
            written[caller] = _dumps(table_view(table, caller, public))
        return written[caller]

    def _version(self, table: Table) -> _Version:
        if (version := self._recent.get(key := (table.id, table.version))) is None:
            public: dict[str, object] = {**public_view(table, self._absence)}
            for name in _LONG_PARTS:
                public[name] = orjson.Fragment(_dumps(public[name]))
            version = self._recent[key] = _Version(cast(TableView, public), {})
            if len(self._recent) > _RECENT:
                self._recent.popitem(last=False)
        return version
