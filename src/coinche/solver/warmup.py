"""Gets the search compiled, or loaded from its cache. Private."""

from __future__ import annotations

import faulthandler
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_LONGEST_COMPILE = 300.0
"""The seconds after which a child process that is still compiling ends itself."""
_ATTEMPTS = 3
_NICENESS = 10

_loading = threading.Lock()
_kernel: Callable[..., None] | None = None


def kernel() -> Callable[..., None]:
    """The compiled search, waited for if need be."""
    global _kernel
    with _loading:
        if _kernel is None:
            from coinche.solver.kernel import load

            _kernel = load()
        return _kernel


def prepare() -> None:
    """Load the search as `kernel` does, but compile it in a child process, which goes on if this one ends first."""
    from coinche.solver import cache

    if folder := cache.folder():
        with suppress(OSError):
            # Our child exits if another process is compiling, and that process may be killed, so we try several times.
            for _ in range(_ATTEMPTS):
                with cache.locked(folder, _LONGEST_COMPILE):
                    if _kernel or cache.is_sealed(folder):
                        break
                _run_child(folder)
    kernel()


def _run_child(folder: Path) -> None:
    """Compile in a child process, and wait for it.

    If we exit first the child finishes alone, so that short runs fill the cache too. It holds none of our pipes, so
    whoever reads our output does not wait for it.
    """
    # The child must import what we import, and nothing that happens to lie in the current folder.
    command = [sys.executable, "-P", "-m", __name__, str(folder)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    quiet, priority = subprocess.DEVNULL, getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    subprocess.run(command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet, creationflags=priority)


def _fill(folder: Path) -> None:
    """Compile into the cache at low priority, unless another process is doing so. The child process runs this."""
    from coinche.solver import cache

    faulthandler.dump_traceback_later(_LONGEST_COMPILE, exit=True)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(TimeoutError), cache.locked(folder, 0):
        from coinche.solver.kernel import through_cache

        through_cache(folder)


if __name__ == "__main__":
    _fill(Path(sys.argv[1]))
