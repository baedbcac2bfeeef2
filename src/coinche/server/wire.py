"""A caller's view as JSON. Each is encoded once, however many sockets and answers need it."""

from __future__ import annotations

from collections import OrderedDict
from typing import NamedTuple

import msgspec

from coinche.tables.callers import Caller, identify
from coinche.tables.state import Table
from coinche.tables.views.fields import PageView
from coinche.tables.views.table import public_view, table_view

_RECENT = 256
"""How many versions are kept. A table's sockets, and the answer to its action, all want the same one at once."""
# Cards and bids are subclasses of str, which msgspec hands to the hook. This hook refuses anything else.
_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


class _Version(NamedTuple):
    public: PageView
    written: dict[Caller, bytes]


class ViewWriter:
    def __init__(self, absence: float) -> None:
        self._absence = absence
        self._recent: OrderedDict[tuple[str, int], _Version] = OrderedDict()

    def write(self, table: Table, token: str | None) -> bytes:
        caller, (public, written) = identify(table, token), self._version(table)
        if caller not in written:
            written[caller] = _encode(table_view(table, caller, public))
        return written[caller]

    def _version(self, table: Table) -> _Version:
        if (version := self._recent.get(key := (table.id, table.version))) is None:
            version = self._recent[key] = _Version(public_view(table, self._absence), {})
            if len(self._recent) > _RECENT:
                self._recent.popitem(last=False)
        return version
