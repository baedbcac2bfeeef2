"""The coach's review of each player's own actions, done unasked when the server has nothing better to do.

The coach's modules bring NumPy and the solver, so they are imported only in the worker process.
"""

from __future__ import annotations

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from coinche.access.tokens import new_id
from coinche.game.actions import parse_action
from coinche.game.deal import Deal
from coinche.game.refusals import Refusal
from coinche.live.hub import Hub
from coinche.progress.puzzles import Posed
from coinche.reviews import sources
from coinche.store.queries import own_deals
from coinche.store.queries.own_deals import Waiting
from coinche.tables.stored import WrittenDeal, agreements_of, read_deal
from coinche.workers.worker import WorkerFailure

T = TypeVar("T")

_CLAIM = 900.0
"""Seconds for which a deal is left to the node that began it. If that one dies or fails, any may then begin again."""
_TRIES = 3
_LOOK_AGAIN = 0.25
_log = logging.getLogger(__name__)


class _Verdict(NamedTuple):
    place: int
    part: str
    """`bidding`, `attack` or `defence`."""
    lost: float
    mistake: dict[str, Any] | None
    """The coach's judgement, if it calls the action a mistake."""


async def review_next(hub: Hub) -> None:
    """Review one deal, if any is waiting."""
    store = hub.store
    if not hub.thinkers.has_spare_core or not (deal := await store.read(own_deals.next_waiting, time.time())):
        return
    hopeless = deal.tries >= _TRIES
    if not await store.write(own_deals.claim, deal, None if hopeless else time.time() + _CLAIM) or hopeless:
        return
    try:
        lost, puzzle = await _review(hub, deal)
    except (WorkerFailure, Refusal) as failure:
        _log.warning("A background review failed, in try %d of %d: %s", deal.tries + 1, _TRIES, failure)
    else:
        await store.write(own_deals.save_review, deal, lost, new_id(), puzzle and json.dumps(puzzle), time.time())


async def _review(hub: Hub, deal: Waiting) -> tuple[dict[str, float], Posed | None]:
    """The points lost in each part, and a puzzle. One fault often repeats, so a deal gives only its costliest."""
    source = await sources.find(hub, f"{deal.log_id}-{deal.number}", deal.player_id)
    written = source.written(deal.deal)
    held = (await source.at_stake(hub.thinkers))[deal.deal - 1]
    verdicts = [await _think(hub, partial(_judge, written, int(place), held)) for place in deal.places.split()]
    lost = defaultdict[str, float](float)
    for verdict in verdicts:
        lost[verdict.part] += verdict.lost
    for place, _, _, mistake in sorted(verdicts, key=lambda each: -each.lost):
        if mistake and (puzzle := await _think(hub, partial(_pose, written, place, held, mistake))):
            return lost, puzzle
    return lost, None


async def _think(hub: Hub, work: Callable[[], T]) -> T:
    """Each task is one action, so that the review can stand aside between any two."""
    while not hub.thinkers.has_spare_core:  # noqa: ASYNC110  (the pools signal nothing)
        await asyncio.sleep(_LOOK_AGAIN)
    return await hub.thinkers.background_pool.run(work)


def _judge(written: WrittenDeal, place: int, held: int) -> _Verdict:
    from coinche.coach.verdicts import judge

    deal = read_deal(written)
    judged = judge(deal.rewound(place), deal.actions[place], held=held, agreements=agreements_of(written))
    if not (judged and judged.better):
        return _Verdict(place, _part(deal, place), 0, None)
    return _Verdict(place, _part(deal, place), judged.cost, judged.to_json() if judged.verdict == "mistake" else None)


def _part(deal: Deal, place: int) -> str:
    if place < len(deal.calls) or deal.contract is None:
        return "bidding"
    return "attack" if deal.actions[place].seat.team is deal.contract.takers else "defence"


def _pose(written: WrittenDeal, place: int, held: int, mistake: dict[str, Any]) -> Posed | None:
    from coinche.coach.puzzles import pose

    deal = read_deal(written)
    seat, chosen = deal.actions[place]
    view = deal.rewound(place).view(seat, held=held).under(agreements_of(written))
    if not (puzzle := pose(view, chosen, parse_action(mistake["better"]))):
        return None
    return {
        "place": place,
        "held": held,
        "choices": [*puzzle.choices],
        "lesson": {
            "answers": [*puzzle.answers],
            "played": chosen,
            "cost": mistake["cost"],
            "principle": mistake["principle"],
            "reasons": [mistake[each] for each in ("reason", "also", "stakes") if mistake[each]],
        },
    }
