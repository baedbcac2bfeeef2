"""Compiles the search, or loads it from the cache."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np

from coinche.solver import cache
from coinche.solver.board import BOARD, POINTS
from coinche.solver.compiling import OPTIONS, F
from coinche.solver.values import value_layouts

_numba: Any = numba
_PATIENCE = 60.0
"""The seconds to wait for another process's compile, which may be stopped or starved, before doing without it."""


def load() -> Callable[..., None]:
    """`value_layouts` as machine code that releases the GIL. A cache that cannot be used only costs a compile."""
    if folder := cache.folder():
        with suppress(OSError), cache.locked(folder, _PATIENCE):
            return through_cache(folder)
    return _build(None)


def through_cache(folder: Path) -> Callable[..., None]:
    """Load the search from a folder whose lock is held, or compile it and leave it there."""
    if not cache.is_sealed(folder):
        shutil.rmtree(cache.code(folder), ignore_errors=True)
        cache.remove_old(folder)
    kernel = _build(cache.code(folder))
    cache.seal(folder)
    return kernel


def _build(folder: Path | None) -> Callable[..., None]:
    kernel = jit(value_layouts, folder)
    # The first call compiles or loads the code, so make it now, with no layouts and the types that batch.py passes.
    hands, played, values = np.zeros((0, 4), np.int64), np.zeros(0, np.int64), np.zeros((1, 1), np.int64)
    kernel(np.zeros(1, BOARD), hands, 0, 0, played, 0, POINTS, values)
    return kernel


def jit(function: F, folder: Path | None) -> F:
    """The function as Numba will compile it at its first call, and keep it in `folder` if there is one."""
    if folder is None:
        return cast(F, _numba.njit(nogil=True, **OPTIONS)(function))
    folder.mkdir(exist_ok=True)
    # Numba has no option for one function's cache folder. It reads its global setting only as it decorates, so we
    # put that back at once for the other users of Numba in this process.
    theirs, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder)
    try:
        return cast(F, _numba.njit(nogil=True, cache=True, **OPTIONS)(function))
    finally:
        _numba.config.CACHE_DIR = theirs
