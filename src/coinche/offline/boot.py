"""What the worker runs in Python before it answers a page."""

from __future__ import annotations

import gc
import random
from importlib import import_module


def load(module: str) -> None:
    gc.disable()  # Nearly all that an import makes is kept, so collecting meanwhile only takes time.
    import_module(module)


def settle() -> None:
    """All is loaded, and the worker is about to keep a snapshot of the memory for later starts."""
    gc.collect()
    gc.freeze()
    gc.enable()


def wake() -> None:
    """Do what must differ at every start: a snapshot holds the state of the random generator too."""
    random.seed()
