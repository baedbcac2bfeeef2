"""The fields of a view, as types. `/openapi.json` is made from them, so their names are public."""

from __future__ import annotations

from typing import Any, Literal

from typing_extensions import TypedDict

from coinche.game.options import Value
from coinche.game.seats import Seat, Team
from coinche.tables.state import NoticeKind, Pace, Phase


class SeatShape(TypedDict):
    name: str | None
    bot: str | None
    host: bool
    ready: bool
    away_since: float | None
    stand_in: bool


class CallShape(TypedDict):
    seat: Seat
    action: str


class ContractShape(TypedDict):
    taker: Seat
    bid: str
    coinched: bool
    surcoinched: bool


class TrickShape(TypedDict):
    leader: Seat
    cards: list[str]
    winner: Seat | None


class BeloteShape(TypedDict):
    seat: Seat
    word: str
    card: str


class CombinationShape(TypedDict):
    seat: Seat
    kind: str
    points: int
    cards: list[str]


class LineShape(TypedDict):
    code: str
    NS: int
    EW: int


class ResultShape(TypedDict):
    deal: int
    contract: ContractShape | None
    made: bool | None
    verdict: str
    needed: int | None
    factor: int
    count: list[LineShape]
    counts: dict[Team, int]
    marks: list[LineShape]
    scores: dict[Team, int]


class NoticeShape(TypedDict):
    version: int
    kind: NoticeKind
    seat: Seat
    name: str | None


class SettingsShape(TypedDict):
    pace: Pace
    clock: float | None
    hints: bool
    start: Literal["full", "host"]
    listed: bool
    quiet: bool


class TableView(TypedDict):
    """What one caller may know of a table."""

    id: str
    version: int
    seat: Seat | None
    host: bool
    rules: dict[str, Value]
    settings: SettingsShape
    seats: dict[Seat, SeatShape | None]
    phase: Phase
    paused: bool
    match: int
    deal: int
    dealer: Seat | None
    turn: Seat | None
    deadline: float | None
    hand: list[str]
    legal: list[str]
    calls: list[CallShape]
    contract: ContractShape | None
    trick: TrickShape | None
    last_trick: TrickShape | None
    tricks_won: dict[Team, int]
    belotes: list[BeloteShape]
    declarations: list[CombinationShape]
    shown: list[CombinationShape]
    hands: dict[Seat, list[str]] | None
    result: ResultShape | None
    totals: dict[Team, int]
    winner: Team | None
    commitment: str
    notices: list[NoticeShape]
    page: dict[str, Any]
