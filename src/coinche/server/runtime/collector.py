"""When the server collects garbage. Left to itself, Python would stop every table for too long, too often."""

from __future__ import annotations

import gc
import sys

_WEIGH_EVERY = 50
"""Ticks."""
_GROWTH = 1.5
_A_CONNECTION = 500
"""Blocks, with its share of a table: about twice what is usual."""


class Collector:
    def __init__(self) -> None:
        """What exists by now is never looked at again."""
        gc.collect()
        gc.freeze()
        gc.disable()
        self._ticks, self._blocks = 0, sys.getallocatedblocks()

    def tick(self, connections: int) -> None:
        """Ten times a second, which keeps each look at the young objects short.

        A full collection visits every table, so it waits until the heap has grown by half, beyond what the open
        connections account for. A crowd arriving is the worst time for one, and leaves it nothing to find.
        """
        self._ticks += 1
        if self._ticks % _WEIGH_EVERY == 0:
            blocks = sys.getallocatedblocks()
            self._blocks = min(self._blocks, blocks)
            # Some builds of Python count no blocks, and then collect every time.
            if blocks >= _GROWTH * self._blocks + _A_CONNECTION * connections or not blocks:
                gc.collect()
                self._blocks = sys.getallocatedblocks()
                return
        gc.collect(1)
