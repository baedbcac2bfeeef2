"""What the pages need to start with no server. It is written to a file, so that they need not wait for the engine."""

from __future__ import annotations

# The setup has the English of each refusal that has been imported, so everything that can refuse is.
import coinche.offline.answering.messages  # noqa: F401
from coinche.bots.levels import IN_A_BROWSER
from coinche.protocol.setup import Setup, usual_setup


def local_setup() -> Setup:
    return {**usual_setup(), "levels": IN_A_BROWSER, "default_level": IN_A_BROWSER[-1]}
