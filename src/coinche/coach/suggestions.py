"""What a hint is made of, whichever bot gives it."""

from __future__ import annotations

from dataclasses import dataclass

from coinche.bots import Reason
from coinche.coach.explanations import Explanation
from coinche.game.actions import Action

SHOWN = 3
"""The most actions that a hint lists."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    action: Action
    value: int | None
    """The side's expected score in this deal, less the other's. None where nothing was sampled."""
    error: int | None
    """The standard error of the difference between this value and the first suggestion's."""


@dataclass(frozen=True, slots=True)
class Hint:
    suggestions: tuple[Suggestion, ...]
    """The action advised, then the best of the others."""
    reason: Reason
    """The reason for the action advised, in a bot's words."""
    why: Explanation | None
    """What is wrong with the first of the other cards that is clearly worse."""
    principle: str | None
