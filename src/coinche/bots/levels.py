"""The levels of bot, where each one plays, and what its choices cost."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from coinche.bots.beginner import Beginner
from coinche.bots.bot import Bot
from coinche.bots.club import Club
from coinche.bots.expert import SAMPLES, Expert
from coinche.bots.seasoned import Seasoned


class Cost(NamedTuple):
    """The price of a level that solves sampled deals. It needs the compiled solver, and a process to think in."""

    samples: int
    """How many deals it solves for a choice, at full strength."""
    fewest_samples: int
    """A busy server may give it fewer deals, down to this many."""
    stand_in: str
    """The level that plays for it when even that is too much, or the solver is not ready."""


class Level(NamedTuple):
    bot: Callable[..., Bot]
    """Makes the bot from a seed. If the level has a cost, it also takes a number of samples."""
    cost: Cost | None = None
    """None for a level that is plain Python."""


BY_NAME: Mapping[str, Level] = {
    "beginner": Level(Beginner),
    "club": Level(Club),
    "seasoned": Level(Seasoned),
    "expert": Level(Expert, Cost(SAMPLES, fewest_samples=8, stand_in="club")),
}
"""Every level, the weakest first. Any may be created, enter the arena, or be named in a stored match."""
ON_A_SERVER = ("beginner", "club", "expert")
"""The levels of a server's tables. `seasoned` would hold the server's GIL while it thinks, and has no rating."""
IN_A_BROWSER = ("beginner", "club", "seasoned")
"""The levels of a table with no server, where NumPy and Numba do not run."""
