"""The fields of a view, as types. `/openapi.json` and the pages' own types are made from them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from coinche.game.agreements import Agreement
from coinche.game.options import Value
from coinche.game.play import Word
from coinche.game.refusals import Param
from coinche.game.seats import Seat, Team
from coinche.tables.formats import FormatKind
from coinche.tables.state import ChatLine, NoticeKind, Pace, Phase

PlaysOn = Literal["tie", "no_trick"]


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
    word: Word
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
    held: int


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


class WaitsShape(TypedDict):
    action: float
    trick: float


class RefusalShape(TypedDict):
    reason: str
    params: Mapping[str, Param]


class UnusualCards(TypedDict, total=False):
    """The sides' partner cards. Most sides play the usual one, which is left out to keep a view small."""

    NS: Agreement
    EW: Agreement


class Choices(TypedDict):
    """The fields of `page` that are filled only for the seat on turn in the play."""

    declarable: list[CombinationShape]
    barred: dict[str, RefusalShape]
    sure_action: str | None
    """What to play next, when the caller is on turn and certain to win every trick left."""


class OwnPage(Choices):
    """The fields of `page` that depend on who is looking."""

    may_take_back: bool
    may_abandon_from: float | None


class PageShape(OwnPage):
    """What only our own pages read. It is no part of the public interface."""

    serial: int
    played: int
    """How many of this match's finished deals count towards the option `deals`."""
    released: dict[Team, int]
    """The held points that the deal of `result` added to the totals, beside its scores."""
    plays_on: PlaysOn | None
    """Why the match has not ended, although its target or its last deal has been reached."""
    next_dealer: Seat | None
    """Who deals next, once a deal is over."""
    code: str
    code_expires: float
    absence: float
    host_away_since: float | None
    rules_name: str | None
    kept_seats: list[Seat]
    """The seats that bots play for people who left, and who may take them back."""
    faces: dict[Seat, str]
    abandoned: bool
    waits: WaitsShape
    chat: tuple[ChatLine, ...]
    yet_to_allow_chat: NotRequired[list[Seat]]
    """Given only among strangers, who have quick phrases alone until it is empty."""
    count: dict[Team, int] | None
    """What each side has counted so far in the play, where hints are allowed."""
    take_backs: int
    format: FormatKind
    fixed: bool
    """Whether seats, bots, partner cards and settings must stay as they are."""
    given: bool
    """Whether the hands were chosen and not shuffled, so that no proof is owed."""
    original: ResultShape | None
    """How the same hands went the first time, once the deal is over."""
    agreements: UnusualCards
    """What the deal in play is read under. Between deals, what the next will be."""
    concours: NotRequired[str]
    """The id of the concours that this is a table of."""
    forfeited: NotRequired[list[Team]]
    """The sides that stayed away from it for too long."""
    next_agreements: NotRequired[UnusualCards]
    """What the next deal will be read under, if a change came too late for the deal in play."""


class _OwnFields(TypedDict):
    seat: Seat | None
    host: bool
    hand: list[str]
    legal: list[str]


class OwnView(_OwnFields):
    """The fields of a view that depend on who is looking."""

    page: OwnPage


class CallsFields(TypedDict):
    calls: list[CallShape]
    contract: ContractShape | None


class PlayFields(TypedDict):
    trick: TrickShape | None
    last_trick: TrickShape | None
    tricks_won: dict[Team, int]
    belotes: list[BeloteShape]
    declarations: list[CombinationShape]
    shown: list[CombinationShape]


class _PublicFields(_OwnFields, CallsFields, PlayFields):
    id: str
    version: int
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
    turned: str | None
    hands: dict[Seat, list[str]] | None
    result: ResultShape | None
    totals: dict[Team, int]
    held: int
    winner: Team | None
    commitment: str
    notices: list[NoticeShape]


class TableView(_PublicFields):
    """What one caller may know of a table."""

    page: dict[str, Any]


class PageView(_PublicFields):
    """The same view, with the fields of `page`, which `/openapi.json` leaves out so that we may change them."""

    page: PageShape


class ListingShape(TypedDict):
    """A public table's line in the list."""

    id: str
    rules: dict[str, Value]
    seats: dict[Seat, SeatShape | None]
    started: bool
    rules_name: NotRequired[str | None]
    """A line that an earlier release stored lacks it."""
