"""Views and patches as JSON. What a table's callers share is made once for each version, and encoded once."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal
from weakref import WeakValueDictionary

import msgspec

from coinche.tables.callers import Caller, identify
from coinche.tables.state import Table
from coinche.tables.views.fields import OwnView, PageView
from coinche.tables.views.history import History
from coinche.tables.views.own import own_view
from coinche.tables.views.steps import step_between
from coinche.tables.views.table import joined, public_view

Form = Literal["views", "patches", "page"]
"""What a socket asked for. The last is private to our pages.

Their patches hold only the fields of `page` that differ, and one that ends a deal has its `line` of the scoreboard.
"""
# Cards and bids are subclasses of str, which msgspec hands to the hook. This hook refuses anything else.
encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


class _Version:
    """One version of a table as everyone sees it, and how it differs from the one before."""

    __slots__ = ("_changed", "_ends_deal", "_line", "_patches", "_views", "earlier", "public", "step", "table")

    def __init__(self, table: Table, absence: float, before: _Version | None = None) -> None:
        self.table = table
        self.step = step_between(before.table, table) if before else None
        self.public: PageView = (
            self.step.public_view(before.public) if before and self.step else public_view(table, absence)
        )
        self.earlier: PageView = before.public if before else self.public
        self._changed = _differences(self.earlier, self.public)
        self._ends_deal = before is not None and before.table.turn is not None and table.turn is None
        self._line: msgspec.Raw | None = None
        self._views: dict[Caller, bytes] = {}
        self._patches: dict[Form, bytes] = {}

    def own_view(self, token: str | None) -> OwnView:
        return own_view(self.table, identify(self.table, token), self.public["page"]["absence"])

    def view(self, own: OwnView) -> bytes:
        """A seat's socket and the answer to its request want the same one."""
        if (caller := Caller(own["seat"], own["host"])) not in self._views:
            self._views[caller] = encode(joined(self.public, own))
        return self._views[caller]

    def patch(self, was: OwnView, own: OwnView, form: Form) -> bytes:
        if own is not was or "page" in self._changed:
            return self._write_patch(was, own, form)
        if form not in self._patches:
            self._patches[form] = self._write_patch(was, own, form)
        return self._patches[form]

    def _write_patch(self, was: OwnView, own: OwnView, form: Form) -> bytes:
        changed = self._changed.copy() if own is was else self._changed | _differences(was, own)
        patch: dict[str, object] = {"version": self.table.version, "changed": changed}
        if "page" in changed:
            earlier, page = self.earlier["page"], self.public["page"]
            # Some fields of `page` come and go, and then even our pages get the whole of it.
            if form == "page" and (earlier is page or earlier.keys() == page.keys()):
                del changed["page"]
                patch["page"] = _differences(earlier, page) | _differences(was["page"], own["page"])
            else:
                changed["page"] = {**page, **own["page"]}
        if self._ends_deal and form == "page" and not self.table.abandoned:
            patch["line"] = self._scoreboard_line()
        return encode(patch)

    def _scoreboard_line(self) -> msgspec.Raw:
        """Otherwise each page would ask for it, on a new connection, at the cost of several actions."""
        if self._line is None:
            self._line = msgspec.Raw(encode(History(self.table).scoreboard([self.table.finished_deal()])[0]))
        return self._line


def _differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    if before is after:
        return {}
    return {name: value for name, value in after.items() if value is not before[name] and value != before[name]}


class _Latest:
    """The version that a table's sockets were last sent. It lasts as long as they do."""

    __slots__ = ("__weakref__", "version")

    def __init__(self, version: _Version) -> None:
        self.version = version


class Feed:
    """What one socket is sent for each version of its table."""

    __slots__ = ("_form", "_latest", "_sent", "_token")

    def __init__(self, latest: _Latest, token: str | None, form: Form) -> None:
        self._latest, self._token, self._form = latest, token, form
        self._sent: tuple[_Version, OwnView] | None = None

    def write(self, table: Table) -> bytes:
        """It raises `BadToken` in place of the first version in which the token has ended."""
        version = self._latest.version
        if version.table is not table or (self._sent and version.earlier is not self._sent[0].public):
            before = self._sent[0] if self._sent else version
            version = self._latest.version = _Version(table, before.public["page"]["absence"], before)
        if self._sent is None:
            self._sent = version, version.own_view(self._token)
            return version.view(self._sent[1])
        was = self._sent[1]
        # A step changes nobody's seat or token, so the token need not be looked up again.
        own = version.step.own_view(was) if version.step else version.own_view(self._token)
        self._sent = version, own
        return version.view(own) if self._form == "views" else version.patch(was, own, self._form)


class ViewWriter:
    def __init__(self, absence: float) -> None:
        self._absence = absence
        self._followed = WeakValueDictionary[str, _Latest]()

    def write(self, table: Table, token: str | None) -> bytes:
        latest = self._followed.get(table.id)
        version = latest.version if latest and latest.version.table is table else _Version(table, self._absence)
        return version.view(version.own_view(token))

    def feed(self, table: Table, token: str | None, form: Form) -> Feed:
        if (latest := self._followed.get(table.id)) is None:
            latest = self._followed[table.id] = _Latest(_Version(table, self._absence))
        return Feed(latest, token, form)
