"""Writing a file so that nobody reads half of it."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from coinche.offline.packing.errors import PackingError


def unwritable(path: Path, error: OSError) -> PackingError:
    return PackingError(f"Could not write {path}: {error.strerror or error}")


def write_whole(path: Path, data: bytes) -> None:
    """The caller holds the cache's lock, so one temporary name will do."""
    with suppress(OSError):
        if path.read_bytes() == data:
            return
    part = path.with_name(f"{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        part.write_bytes(data)
        part.replace(path)
    except OSError as error:
        with suppress(OSError):
            part.unlink()
        raise unwritable(path, error) from error
