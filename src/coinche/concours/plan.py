"""The format of a concours. How long a round lasts, in deals or to a target, is in its rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool

from coinche.concours.errors import Unfit
from coinche.game.rules import Rules
from coinche.tables.state import Pace

MOST_TEAMS = 512
MOST_LINKS = 4 * MOST_TEAMS
MOST_ROUNDS = 32
"""Before the finals."""

Points = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
Rounds = Annotated[int, Field(strict=True, ge=1, le=MOST_ROUNDS)]
Pairing = Literal["standings", "random", "all", "pools"]
Ranking = Literal["points", "wins"]
LAST_TIME = 1e11
Time = Annotated[float, Field(ge=0, le=LAST_TIME)]


@dataclass(frozen=True, slots=True)
class Online:
    """The terms of a concours that is played at this server's tables."""

    duplicate: StrictBool = False
    pace: Pace = "normal"
    clock: Annotated[float, Field(ge=0.1, le=600)] = 30
    """Seconds a turn, after which a bot stands in."""
    patience: Annotated[float, Field(ge=0.1, le=3600)] = 600
    """Seconds for which a whole team may be away before it forfeits."""
    starts_at: Time | None = None
    """When the first round is drawn by itself, or as soon after as there are enough teams."""
    pause: Annotated[float, Field(ge=0, le=7 * 86_400)] | None = None
    """Seconds from a round's end until the next is drawn by itself. With none, the organiser draws it."""
    listed: StrictBool = False
    """Whether it is in the public list until its first draw."""
    weekly: StrictBool = False
    """Whether its end opens the same concours for the same time next week."""
    zone: Annotated[str, Field(pattern=r"^[A-Za-z0-9_+/-]{1,64}$")] | None = None
    """The time zone in which a weekly concours keeps its hour, such as `Europe/Paris`. With none, it is UTC."""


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
    online: Online | None = None
    """None with real cards."""

    def check(self) -> None:
        if self.melee and (self.in_groups or self.finals):
            raise Unfit("melee_format")
        if self.consolante and not self.finals:
            raise Unfit("consolante_alone")
        if self.online and (self.online.listed or self.online.weekly) and self.online.starts_at is None:
            raise Unfit("needs_start_time")

    @property
    def in_groups(self) -> bool:
        return self.pairing in ("all", "pools")

    @property
    def duplicate(self) -> bool:
        return self.online is not None and self.online.duplicate

    @property
    def listed(self) -> bool:
        return self.online is not None and self.online.listed

    @property
    def per_table(self) -> int:
        return 4 if self.melee else 2

    @property
    def most_teams(self) -> int:
        return MOST_ROUNDS if self.pairing == "all" else MOST_TEAMS

    def bye_points(self, rules: Rules) -> int:
        if self.bye is not None:
            return self.bye
        if self.duplicate:
            return 0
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
