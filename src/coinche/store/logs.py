"""What a table or a sheet needs of the place that keeps its log: a server's database, or a browser's storage."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from coinche.store.appends import Append


class Unavailable(Exception):
    """The database is locked, full or gone. Nothing is lost by trying again."""


class Conflict(Exception):
    """Another writer came first."""


class Stored(NamedTuple):
    snapshot: str | None
    events: list[str]
    """The events since the snapshot."""


class Logs(Protocol):
    @property
    def shared(self) -> bool:
        """Whether others may be writing to these logs too."""

    async def append(self, append: Append) -> None:
        """Returns once it is stored. It raises `Conflict` if the log has moved on, or the key is in use."""

    async def load(self, log_id: str) -> Stored: ...

    async def events_after(self, log_id: str, version: int) -> list[str]: ...

    async def event_with_key(self, log_id: str, key: str) -> str | None: ...
