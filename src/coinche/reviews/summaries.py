"""A match's summary, in which a person answers only for what they chose."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from coinche.coach.summary import summarise
from coinche.game.seats import Seat


def sum_up(
    reviews: Sequence[dict[str, Any]], people: Iterable[Seat], bots_places: Callable[[int], Collection[int]]
) -> dict[str, Any]:
    """In the seats of `people`, a bot's actions do not count, nor does a deal that it played from end to end."""
    summary = summarise(reviews)
    for seat in set(people):
        parts = [_own_part(review, seat, bots_places(review["number"])) for review in reviews]
        summary["players"][seat] = summarise([part for part in parts if part])["players"][seat]
    return summary


def _own_part(review: dict[str, Any], seat: Seat, by_bots: Collection[int]) -> dict[str, Any] | None:
    steps = review["steps"]
    if all(place in by_bots for place, step in enumerate(steps) if step["seat"] == seat):
        return None
    unjudged = {"judgement": None}
    return review | {"steps": [step | unjudged if place in by_bots else step for place, step in enumerate(steps)]}
