"""The format of a concours. How long a round lasts, in deals or to a target, is in its rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool

from coinche.concours.errors import Unfit
from coinche.game.rules import Rules

MOST_TEAMS = 512
MOST_LINKS = 4 * MOST_TEAMS
MOST_ROUNDS = 32
"""Before the finals."""

Points = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
Rounds = Annotated[int, Field(strict=True, ge=1, le=MOST_ROUNDS)]
Pairing = Literal["standings", "random", "all", "pools"]
Ranking = Literal["points", "wins"]


@dataclass(frozen=True, slots=True)
class Plan:
    pairing: Pairing = "standings"
    """Under `all` and `pools`, everyone meets everyone in their group, in as many rounds as that takes."""
    rounds: Rounds = 4
    melee: StrictBool = False
    """People enter alone, and change partner each round."""
    ranking: Ranking = "points"
    cap: Annotated[Points, Field(ge=1)] | None = None
    """The most that one round's points count for."""
    bye: Points | None = None
    """The points for a bye, or for the other side's forfeit. By default, about what a winner scores."""
    minutes: Annotated[int, Field(strict=True, ge=1, le=600)] | None = None
    """A round's time limit, after which the deal in hand is finished."""
    finals: Literal[0, 2, 4, 8, 16, 32, 64] = 0
    """How many of the best go on to a knock-out."""
    consolante: StrictBool = False
    """Whether the rest have a knock-out of their own."""

    def check(self) -> None:
        if self.melee and (self.in_groups or self.finals):
            raise Unfit("melee_format")
        if self.consolante and not self.finals:
            raise Unfit("consolante_alone")

    @property
    def in_groups(self) -> bool:
        return self.pairing in ("all", "pools")

    @property
    def per_table(self) -> int:
        return 4 if self.melee else 2

    @property
    def most_teams(self) -> int:
        return MOST_ROUNDS if self.pairing == "all" else MOST_TEAMS

    def bye_points(self, rules: Rules) -> int:
        if self.bye is not None:
            return self.bye
        marks_both = not rules.turns_a_card and rules.scoring == "points-and-bid"
        return rules.deals * (160 if marks_both else 100) or rules.target


class Choice(NamedTuple):
    plan: Plan
    length: Mapping[str, int]
    """The options of the rules that say how long a round is."""


CHOICES = {
    "village": Choice(Plan(), {"deals": 12}),
    "championship": Choice(Plan("pools", ranking="wins", minutes=75, finals=8, consolante=True), {"deals": 0}),
    "league": Choice(Plan("all", ranking="wins"), {"deals": 10}),
    "melee": Choice(Plan("random", melee=True), {"deals": 10}),
}
