"""The fields of the coach's answers, as types. The coach's own classes would bring NumPy into the server."""

from __future__ import annotations

from typing import Generic, Literal, NotRequired, TypeVar

from typing_extensions import TypedDict

from coinche.game.refusals import Param
from coinche.game.seats import Seat, Team
from coinche.tables.views.fields import CallShape, ContractShape

T = TypeVar("T")


class ProgressShape(TypedDict, Generic[T]):
    state: Literal["warming", "working", "done"]
    fraction: float
    answer: T | None


class Coded(TypedDict):
    """A sentence, as a code and parameters that a page can word in any language."""

    code: str
    params: dict[str, Param]


class Prospect(TypedDict):
    points: int
    made: bool
    litige: NotRequired[bool]


class TrickWon(TypedDict):
    winner: Seat
    points: int


class BetterLine(TypedDict):
    moves: list[CallShape]
    tricks: list[TrickWon]
    ends: Prospect
    gain: int


class Judgement(TypedDict):
    verdict: Literal["sound", "inaccuracy", "mistake", "bad_luck"]
    cost: float
    error: float
    better: str | None
    reason: Coded | None
    open_cost: int | None
    open_best: str | None
    principle: str | None
    explained: float | None
    also: Coded | None
    stakes: Coded | None
    remark: Coded | None
    luck: Coded | None
    line: BetterLine | None


class Step(CallShape):
    judgement: Judgement | None
    prospect: Prospect | None


class Review(TypedDict):
    dealer: Seat
    hands: dict[Seat, list[str]]
    contract: ContractShape | None
    made: bool | None
    scores: dict[Team, int]
    strength: dict[Team, int]
    steps: list[Step]
    stock: NotRequired[list[str]]
    held: NotRequired[int]


class ReviewProgress(TypedDict):
    """It does not extend `ProgressShape[Review]`, since Pydantic would then lose the type of `answer`."""

    state: Literal["warming", "working", "done"]
    fraction: float
    answer: Review | None
    steps: list[Step | None]
    """While the coach works, the steps so far, each in its action's place."""


class Moment(Judgement):
    deal: int
    step: int
    action: str


class PlayerSummary(TypedDict):
    lost_per_deal: float
    mistakes: int
    costliest: list[Moment]


class Summary(TypedDict):
    deals: int
    players: dict[Seat, PlayerSummary]
    luck: dict[Team, int]


class Suggestion(TypedDict):
    action: str
    value: int | None
    error: int | None
    """Both are null where nothing was sampled, as in some of a browser's hints."""


class Hint(TypedDict):
    suggestions: list[Suggestion]
    reason: Coded
    why: Coded | None
    principle: str | None


class Offer(TypedDict):
    bid: str
    chance: float
    score: int
    margin: int


class ReasonedCall(TypedDict):
    action: str
    reason: Coded


class Asked(TypedDict):
    seat: Seat
    hand: list[str]
    calls: list[CallShape]
    standing: Offer | None
    custom: ReasonedCall


class Advice(Asked):
    contracts: list[Offer]


class Take(Offer):
    gain: int | None
    error: int | None


class TakeAdvice(Asked):
    turned: str
    place: int
    round: int
    contracts: list[Take]
    advised: ReasonedCall
