"""How the expert does from South. One node plays its deals, once someone has begun them."""

from __future__ import annotations

import asyncio
import json
import logging
import time
from contextlib import suppress

from pydantic_core import to_json

from coinche.daily import deals
from coinche.game.deal import Deal
from coinche.live.hub import Hub
from coinche.store.logs import Unavailable
from coinche.store.queries import daily
from coinche.tables.views.deals import describe_outcome
from coinche.tables.views.fields import ResultShape

_PATIENCE = 120.0
"""Seconds after which the node that began is taken to have died. If it has not, both come to the same results."""
_log = logging.getLogger(__name__)


class ExpertInSouth:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._playing: dict[tuple[int, str], asyncio.Task[None]] = {}

    async def results(self, day: int, game: str) -> list[ResultShape] | None:
        """None until they are worked out, which asking sets going."""
        if stored := await self._hub.store.read(daily.expert_results, day, game):
            results: list[ResultShape] = json.loads(stored)
            return results
        if (day, game) not in self._playing:
            self._playing[day, game] = asyncio.create_task(self._play_unless_claimed(day, game))
        return None

    async def aclose(self) -> None:
        for task in self._playing.values():
            task.cancel()
        await asyncio.gather(*self._playing.values(), return_exceptions=True)

    async def _play_unless_claimed(self, day: int, game: str) -> None:
        store = self._hub.store
        try:
            with suppress(Unavailable):
                if secret := await store.write(daily.claim_expert, day, game, time.time(), _PATIENCE):
                    format = deals.format_of(day, game, secret)
                    played = [await self._play(deal, format.seed) for deal in format.deals]
                    results = [describe_outcome(deal, number) for number, deal in enumerate(played, 1)]
                    await store.write(daily.keep_expert_results, day, game, to_json(results).decode())
        except Exception:
            _log.exception("The expert could not play the deals of the day")
        finally:
            del self._playing[day, game]

    async def _play(self, deal: Deal, seed: int) -> Deal:
        """Each choice is made as at a table, so a player who chooses as the expert does gets the same score."""
        while seat := deal.turn:
            action, _ = await self._hub.thinkers.think(deals.LEVEL, deal.view(seat), seed)
            deal = deal.act(seat, action)
        return deal
