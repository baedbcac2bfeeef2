"""The bots that enter the arena: one of our levels, or anyone's `module:factory`. Private."""

from __future__ import annotations

import inspect
import pkgutil
import sys
import traceback
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from coinche.arena.duplicate import Player
from coinche.bots import create, levels
from coinche.game.refusals import excerpt

MAX_NAME = 200
_MAX_CAUSE = 200


class BotFailure(Exception):
    """What a bot did wrong, and in which deal. `number` is None while it is being loaded."""

    def __init__(self, name: str, number: int | None, cause: str) -> None:
        super().__init__(name, number, cause)
        self.name, self.number, self.cause = name, number, cause

    def __str__(self) -> str:
        return f"{self.name}, {'while loading' if self.number is None else f'deal {self.number}'}: {self.cause}"


def check_name(name: str) -> None:
    """Refuse a name that no bot could have. It imports nothing, so no outside code runs."""
    module, _, factory = name.partition(":")
    words = f"{module}.{factory}".split(".")
    if name not in levels.BY_NAME and not (len(name) <= MAX_NAME and all(word.isidentifier() for word in words)):
        raise ValueError(
            f"There is no bot “{excerpt(name)}”. Give a level ({', '.join(levels.BY_NAME)}), "
            "or module:factory, as in mybot:make for the function make in mybot.py"
        )


@cache
def load(name: str) -> Callable[[int], Player]:
    """The function that makes this bot from a seed. Any error from importing the bot is raised."""
    if name in levels.BY_NAME:
        return partial(create, name)
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    module, _, attribute = name.partition(":")
    if Path(module).is_file():
        module = module.removesuffix(".py")
    factory: Callable[..., Player] = pkgutil.resolve_name(f"{module}:{attribute}")
    if not callable(factory):
        raise TypeError(f"{attribute} is not a function or a class")
    if _takes_seed(factory):
        return lambda seed: factory(seed=seed)
    return lambda seed: factory()


def describe(error: BaseException) -> str:
    """An exception in one short line, with the place that raised it unless that is the arena's own."""
    text = " ".join(traceback.format_exception_only(error)[-1].split())
    text = text if len(text) <= _MAX_CAUSE else text[: _MAX_CAUSE - 1] + "…"
    if isinstance(error, SyntaxError) and error.filename:
        return f"{text} ({Path(error.filename).name}, line {error.lineno})"
    ours = {__name__, "coinche.arena.duel", "contextlib", "pkgutil", "importlib"}
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__") not in ours and not frame.f_code.co_filename.startswith("<"):
            return f"{text} ({Path(frame.f_code.co_filename).name}, line {line})"
    return text


def _takes_seed(factory: Callable[..., Player]) -> bool:
    try:
        inspect.signature(factory).bind_partial(seed=0)
    except (TypeError, ValueError):  # A compiled class may have no signature, which raises ValueError.
        return False
    return True
