"""Players that turn a seat's view into an action."""

from dataclasses import replace

from coinche.bots import levels
from coinche.bots.bot import Bot
from coinche.bots.reasons import Decision, Reason
from coinche.game.agreements import Agreement, Raises, Signals
from coinche.game.refusals import excerpt

__all__ = ["DEFAULT_LEVEL", "LEVELS", "Bot", "Decision", "Reason", "create"]

LEVELS = levels.ON_A_SERVER
DEFAULT_LEVEL = "expert"


def create(name: str, seed: int = 0, *, signals: Signals | None = None, raises: Raises | None = None) -> Bot:
    """The bot of this level. The same view and seed always give the same action.

    `signals` and `raises` are what its side plays. One that is left out is as the view says.
    """
    if name not in tuple(levels.BY_NAME):
        raise ValueError(f"There is no bot “{excerpt(name)}”. The levels are: {', '.join(levels.BY_NAME)}")
    if isinstance(seed, bool) or not isinstance(seed, int):
        raise ValueError(f"A bot's seed is a whole number, not {type(seed).__name__}")
    usual = Agreement()
    # An agreement refuses a bad value.
    Agreement(usual.signals if signals is None else signals, usual.raises if raises is None else raises)
    return replace(levels.BY_NAME[name].bot(seed), signals=signals, raises=raises)
