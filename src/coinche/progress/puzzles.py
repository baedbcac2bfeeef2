"""A player's puzzles: setting one, and taking its answer."""

from __future__ import annotations

import json
import time
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from typing_extensions import TypedDict

from coinche.access.tokens import is_id
from coinche.game.refusals import Refusal
from coinche.game.seats import Seat
from coinche.live.hub import Hub
from coinche.reviews import sources
from coinche.reviews.answers import Coded
from coinche.reviews.positions import LaidOutDeal, lay_out
from coinche.store.queries import puzzles
from coinche.store.queries.puzzles import Kept
from coinche.store.store import Store
from coinche.tables.errors import NotFound
from coinche.tables.stored import agreements_of, read_deal
from coinche.tables.views.deals import describe_combination
from coinche.tables.views.fields import CombinationShape

RETURNS_AFTER = 3 * 24 * 3600
_MOST_COUNTED = 99


class NoSuchPuzzle(NotFound):
    MESSAGES: ClassVar[Mapping[str, str]] = {"no_such_puzzle": "You have no such puzzle"}


class BadAnswer(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {"not_an_answer": "This is not one of the puzzle's choices"}


class Lesson(TypedDict):
    answers: list[str]
    played: str
    """What the player did at the table. The cost and the reasons are about that."""
    cost: float
    principle: str | None
    reasons: list[Coded]


class Posed(TypedDict):
    """A puzzle as it is stored."""

    place: int
    held: int
    choices: list[str]
    lesson: Lesson


class Solution(Lesson):
    given: str
    returns_at: float | None
    """None if the answer was right."""
    table: str
    match: int
    deal: int


class Puzzle(TypedDict):
    attempt: int
    """How many times it has been answered."""
    seat: Seat
    players: Mapping[Seat, str]
    deal: LaidOutDeal
    """Up to the choice, as that seat saw it."""
    shown: list[CombinationShape]
    held: int
    choices: list[str]
    solution: Solution | None
    """Only once it is answered, and until it is due again."""


class DuePuzzles(TypedDict):
    due: int
    """It stops at 99."""
    next: str | None
    returns_at: float | None
    """If none is due, when a missed one will be."""


async def due(store: Store, player_id: str) -> DuePuzzles:
    now = time.time()
    if ids := await store.read(puzzles.due, player_id, now, _MOST_COUNTED):
        return {"due": len(ids), "next": ids[0], "returns_at": None}
    return {"due": 0, "next": None, "returns_at": await store.read(puzzles.next_return, player_id, now)}


async def set_out(hub: Hub, player_id: str, puzzle_id: str) -> Puzzle:
    kept = await _find(hub.store, player_id, puzzle_id)
    source = await sources.find(hub, f"{kept.log_id}-{kept.number}", player_id)
    return await hub.thinkers.run_record_job(partial(_describe, kept, source))


async def answer(store: Store, player_id: str, puzzle_id: str, attempt: int, action: str) -> Solution:
    """Only the first answer to an attempt counts. A repeat, or a second device, is told how that one went."""
    posed: Posed = json.loads((await _find(store, player_id, puzzle_id)).body)
    if action not in posed["choices"]:
        raise BadAnswer("not_an_answer")
    now = time.time()
    again = None if action in posed["lesson"]["answers"] else now + RETURNS_AFTER
    await store.write(puzzles.answer, puzzle_id, attempt, action, now, again)
    kept = await _find(store, player_id, puzzle_id)
    if not kept.attempts:
        raise NoSuchPuzzle("no_such_puzzle")
    return _solution(kept, posed)


async def _find(store: Store, player_id: str, puzzle_id: str) -> Kept:
    if not (is_id(puzzle_id) and (kept := await store.read(puzzles.find, player_id, puzzle_id))):
        raise NoSuchPuzzle("no_such_puzzle")
    return kept


def _describe(kept: Kept, source: sources.Source) -> Puzzle:
    posed: Posed = json.loads(kept.body)
    written = source.written(kept.deal)
    deal = read_deal(written)
    seat, before = deal.actions[posed["place"]].seat, deal.rewound(posed["place"])
    answered = kept.attempts > 0 and (kept.due_at is None or kept.due_at > time.time())
    return {
        "attempt": kept.attempts,
        "seat": seat,
        "players": source.players,
        "deal": lay_out(before, agreements_of(written), seen_from=seat),
        "shown": [
            describe_combination(each.seat, each.kind, each.points, each.cards) for each in before.public_view().shown
        ],
        "held": posed["held"],
        "choices": posed["choices"],
        "solution": _solution(kept, posed) if answered else None,
    }


def _solution(kept: Kept, posed: Posed) -> Solution:
    assert kept.last_answer is not None
    return {
        **posed["lesson"],
        "given": kept.last_answer,
        "returns_at": kept.due_at,
        "table": kept.log_id,
        "match": kept.number,
        "deal": kept.deal,
    }
