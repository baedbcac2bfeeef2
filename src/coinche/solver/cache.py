"""Where the compiled search is kept between runs, and how processes share it."""

from __future__ import annotations

import hashlib
import os
import shutil
import sys
import tempfile
from contextlib import AbstractContextManager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

KEPT = 8
"""How many folders are kept, the most recently used. Each version and installation has its own."""
_PACKAGE = Path(__file__).parent


def _name() -> str:
    """Numba only notices a change to the file of the function it caches, so every source goes in the folder's name."""
    digest = hashlib.sha256(ascii((_PACKAGE, sys.version, version("numba"))).encode())
    for source in (*sorted(_PACKAGE.glob("*.py")), _PACKAGE.parent / "game" / "cards.py"):
        digest.update(source.read_bytes())
    return f"solver-{digest.hexdigest()[:16]}"


def _in_user_cache() -> Path:
    return user_cache_path("coinche", appauthor=False)


def _in_temporary() -> Path:
    """A folder among the temporary files. It must be private, because we run the code that we find in it."""
    if sys.platform == "win32":
        return Path(tempfile.gettempdir(), "coinche")
    path = Path(tempfile.gettempdir(), f"coinche-{os.getuid()}")
    path.mkdir(0o700, exist_ok=True)
    status = path.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(f"{path} is not private")
    return path


@cache
def folder() -> Path | None:
    """This solver's folder: in the user's cache, or else among the temporary files. None if neither is writable."""
    for parent in (_in_user_cache, _in_temporary):
        with suppress(OSError, RuntimeError):  # A user with no home folder gets a RuntimeError.
            path = parent() / _name()
            path.mkdir(parents=True, exist_ok=True)
            (path / "lock").touch()
            tempfile.TemporaryFile(dir=path).close()
            os.utime(path)
            return path
    return None


def remove_old(folder: Path) -> None:
    with suppress(OSError):
        for old in sorted(folder.parent.glob("solver-*"), key=lambda path: path.stat().st_mtime)[:-KEPT]:
            shutil.rmtree(old, ignore_errors=True)


def code(folder: Path) -> Path:
    """The subfolder that Numba writes to."""
    return folder / "code"


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, code(folder).rglob("*"))):
        digest.update(path.read_bytes())
    return digest.digest()


def seal(folder: Path) -> None:
    """Record a checksum of the compiled code, to show later that it is whole."""
    if not is_sealed(folder):
        (folder / "seal").write_bytes(_checksum(folder))


def is_sealed(folder: Path) -> bool:
    """Whether a compile finished, and its files are unchanged. Numba would run damaged machine code unchecked."""
    try:
        return (folder / "seal").read_bytes() == _checksum(folder)
    except OSError:
        return False


def locked(folder: Path, patience: float) -> AbstractContextManager[object]:
    """Keep other processes out, or raise `TimeoutError` after `patience` seconds. A dead process's lock is freed."""
    return FileLock(folder / "lock", timeout=patience)
