"""What the worker runs in Python before it hands over to the host."""

from __future__ import annotations

import gc
import random
from collections.abc import Iterable
from importlib import import_module


def prepare(modules: Iterable[str]) -> None:
    """Do all that is the same at every start. The worker then keeps a snapshot of the memory, for later starts."""
    gc.disable()  # Nearly all that an import makes is kept, so collecting meanwhile only takes time.
    for name in modules:
        import_module(name)
    gc.collect()
    gc.freeze()
    gc.enable()


def wake() -> None:
    """Do what must differ at every start: a snapshot holds the state of the random generator too."""
    random.seed()
