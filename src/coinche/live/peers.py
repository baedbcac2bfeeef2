"""Keeping this node's rooms in step with the other nodes on the same database."""

from __future__ import annotations

import time
from collections.abc import Mapping

from coinche.live.room import Room
from coinche.store.store import Store

_PATIENCE = 5.0
"""Seconds without the database after which this node's rooms may be well behind."""


class Peers:
    def __init__(self, store: Store, rooms: Mapping[str, Room]) -> None:
        self._store, self._rooms = store, rooms
        self._failing_since: float | None = None

    @property
    def cut_off(self) -> bool:
        return self._failing_since is not None and time.monotonic() > self._failing_since + _PATIENCE

    def listen(self) -> None:
        self._store.listen(self._announce)

    async def exchange_news(self) -> None:
        """Report who is here, ask who is elsewhere, and find any change whose notice was lost. It runs every second."""
        # It counts as failing from the start, since a database that has gone silent gives no error for a while.
        self._failing_since = self._failing_since or time.monotonic()
        now, rooms = time.time(), dict(self._rooms)
        # Going through everyone holds up a crowded node for some milliseconds, which a lone one is spared.
        shared = {} if self._store.alone else rooms
        here = {
            f"{key}:{name}": connected
            for key, room in shared.items()
            for name, connected in room.attendance.here(now).items()
        }
        await self._store.report_visitors(here)
        if rooms:
            self._announce(await self._store.versions(rooms))
        if doubtful := [
            f"{key}:{name}" for key, room in shared.items() for name in room.attendance.unconnected(room.table)
        ]:
            for visitor, connected in (await self._store.visitors_elsewhere(doubtful)).items():
                key, _, name = visitor.partition(":")
                rooms[key].seen_elsewhere(name, connected)
        self._failing_since = None

    def _announce(self, versions: Mapping[str, int]) -> None:
        for key, version in versions.items():
            if room := self._rooms.get(key):
                room.announce(version)
