"""Players that turn a seat's view into an action."""

from coinche.bots import levels
from coinche.bots.bot import Bot
from coinche.bots.reasons import Decision, Reason
from coinche.game.refusals import excerpt

__all__ = ["DEFAULT_LEVEL", "LEVELS", "Bot", "Decision", "Reason", "create"]

LEVELS = tuple(levels.BY_NAME)
DEFAULT_LEVEL = "expert"


def create(name: str, seed: int = 0) -> Bot:
    """The bot of this level. The same view and seed always give the same action."""
    if name not in LEVELS:
        raise ValueError(f"There is no bot “{excerpt(name)}”. The levels are: {', '.join(LEVELS)}")
    if isinstance(seed, bool) or not isinstance(seed, int):
        raise ValueError(f"A bot's seed is a whole number, not {type(seed).__name__}")
    return levels.BY_NAME[name].bot(seed)
