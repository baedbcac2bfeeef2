"""The points that a match's litiges hold, deal by deal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coinche.game.rules import Rules
from coinche.game.scoring import Result
from coinche.game.seats import Team
from coinche.game.standing import Standing


class Held(NamedTuple):
    at_stake: int
    """What was held as the deal began."""
    released: dict[Team, int]
    """The held points that went to a side as it ended. They are no part of its scores."""


def held_in(rules: Rules, results: Iterable[Result]) -> Iterator[Held]:
    """One for each of a match's results, which must start with its first deal's."""
    standing = Standing()
    for result in results:
        before, standing = standing, standing.after(rules, result)
        yield Held(before.held, standing.released_since(before, result.scores))
