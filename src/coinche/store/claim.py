"""Keeping an SQLite file to one server. Two would not hear of each other's commits, and would drift apart."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from coinche.store.database import BadDatabase, explaining, is_postgres, sqlite_path


class Claim:
    """The sole use of a database, while this object lives. The system frees the lock of a process that is killed."""

    def __init__(self, url: str) -> None:
        """Raises `BadDatabase` if a server has it. PostgreSQL may be shared, so nothing is claimed there."""
        self._address: Path | None = None
        if is_postgres(url):
            return
        # Every name for one file must lead to the same lock.
        path = Path(os.path.realpath(sqlite_path(url)))
        self._lock, self._address = FileLock(path.parent / f".{path.name}.lock"), path.parent / f".{path.name}.address"
        with explaining(url):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise BadDatabase(
                    f"Coinche is already running{self._whereabouts()} with the database {path}. "
                    "Use that one or stop it. A second server needs a --database of its own"
                ) from None
            self._address.unlink(missing_ok=True)

    def publish(self, address: str) -> None:
        """Leave this server's address for any other that tries the same file."""
        if self._address:
            with suppress(OSError):
                self._address.write_text(address, encoding="utf-8")

    def _whereabouts(self) -> str:
        assert self._address
        try:
            return f" at {self._address.read_text(encoding='utf-8')}"
        except OSError:  # The other server has only just started.
            return ""
