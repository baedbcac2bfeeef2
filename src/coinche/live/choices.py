"""From a bot's decision to what its table stores."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable

from coinche.bots import Decision
from coinche.game.view import View
from coinche.live.driver import Choice
from coinche.tables.deals import BotReason

_log = logging.getLogger(__name__)


async def choice_of(level: str, view: View, decide: Callable[[], Awaitable[Decision | None]]) -> Choice:
    try:
        decision = await decide()
        assert decision is not None and decision.action in view.legal
    except Exception:
        _log.exception("The %s bot failed; it plays its first legal action so that the table goes on", level)
        return str(view.legal[0]), None
    return str(decision.action), BotReason(decision.reason.code, decision.reason.params)
