"""When the server collects garbage. Left to itself, Python would stop every table for too long, too often."""

from __future__ import annotations

import gc
import sys

_WEIGH_EVERY = 50
"""Ticks between two looks at the size of the heap."""
_GROWTH = 1.5
_BLOCKS_A_CONNECTION = 500
"""The memory blocks allowed for one connection with its share of a table. That is about twice what it takes."""
_CROWD = 400
"""Connections from which the young objects are mostly tables' latest moves, and only a sample is collected."""
_SAMPLE_EVERY = 10
_LITTER = 300
"""Objects. If a collection finds this much garbage, the next tick collects too."""


class Collector:
    def __init__(self) -> None:
        """Whatever exists at start-up lasts for good, so it is frozen out of collections, until a crowd thaws it."""
        gc.collect()
        gc.freeze()
        gc.disable()
        self._ticks, self._blocks = 0, sys.getallocatedblocks()
        self._littered = False

    def tick(self, connections: int) -> None:
        """Collect the young objects. It is called ten times a second, which keeps each collection short.

        A full collection visits every table, so it waits until the heap has grown by half, beyond what the open
        connections account for. A heap that grows because people are arriving holds no garbage.
        """
        self._ticks += 1
        if self._ticks % _WEIGH_EVERY == 0:
            blocks = sys.getallocatedblocks()
            self._blocks = min(self._blocks, blocks)
            # Some builds of Python count no blocks, and then collect every time.
            if blocks >= _GROWTH * self._blocks + _BLOCKS_A_CONNECTION * connections or not blocks:
                gc.collect()
                self._blocks = sys.getallocatedblocks()
                return
        if connections < _CROWD or self._littered or self._ticks % _SAMPLE_EVERY == 1:
            self._littered = gc.collect(1) >= _LITTER
        else:
            # Moves leave no cycles, and looking at them would take a tenth of the loop. This makes them old, unseen.
            # It also thaws the start-up's objects, which are few beside a crowd's.
            gc.freeze()
            gc.unfreeze()
