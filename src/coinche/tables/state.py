"""A table at one version. It is immutable, and only events make the next one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from coinche.game.deal import Deal
from coinche.game.scoring import Result
from coinche.game.seats import SEATS, Seat, Team
from coinche.game.standing import Standing
from coinche.game.view import View
from coinche.tables.deals import FinishedDeal, TableDeal
from coinche.tables.errors import Forbidden, Stale
from coinche.tables.formats import FullMatch, StoredFormat
from coinche.tables.sitters import Bot, Leaver, Person
from coinche.tables.stakes import Stakes
from coinche.tables.stored import StoredRules

Pace = Literal["slow", "normal", "fast", "instant"]
Phase = Literal["lobby", "auction", "play", "ready", "shuffle", "over"]
NoticeKind = Literal[
    "joined", "joined_mid_deal", "left", "bot_took_over", "seat_opened", "stand_in", "resumed", "hint", "took_back"
]


@dataclass(frozen=True, slots=True)
class Settings:
    pace: Pace = "normal"
    clock: float | None = None
    hints: bool | None = None
    start: Literal["full", "host"] = "full"
    listed: bool = False
    quiet: bool = False
    """No chat during a deal."""


@dataclass(frozen=True, slots=True)
class Notice:
    version: int
    kind: NoticeKind
    seat: Seat
    name: str | None


@dataclass(frozen=True, slots=True)
class ChatLine:
    version: int
    seat: Seat
    person: str
    name: str | None
    text: str | None
    phrase: str | None


@dataclass(frozen=True)
class Table:
    id: str
    rules: StoredRules
    settings: Settings
    code: str
    code_expires: float
    host_token: str
    secret: str
    """The secret that the next deal will be shuffled from."""
    format: StoredFormat = FullMatch()
    version: int = 1
    seats: Mapping[Seat, Person | Bot] = field(default_factory=dict)
    started: bool = False
    match: int = 1
    standing: Standing = Standing()
    current: TableDeal | None = None
    previous: TableDeal | None = None
    """The deal before the current one, in the same match."""
    shuffle: bool | None = None
    """Whether the next dealer has chosen to shuffle, or None until they choose."""
    move_version: int = 0
    """The version of the latest deal, action or take-back. An action chosen before it is stale."""
    bid_version: int = 0
    """The version of the latest deal, bid or take-back. A coinche chosen before it is stale."""
    own_move_version: int = 0
    """The version of the latest deal, take-back, or action in a person's seat. A take-back asked before it is stale."""
    hinted_move_version: int = 0
    """What `move_version` was at the latest hint, so that the table is told of a hint only once a turn."""
    waiting_since: float = 0
    """When the table began to wait for what it waits for now. Clocks and bots' pauses count from here."""
    host_away_since: float | None = None
    watched: bool = True
    """Whether anyone is looking on. It matters only when bots fill every seat."""
    notices: tuple[Notice, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    rules_name: str | None = None
    """What the host calls these rules."""
    seat_versions: Mapping[Seat, int] = field(default_factory=dict)
    """The version at which each seat last changed hands. A request to free or swap it from before then is stale."""
    leavers: Mapping[Seat, Leaver] = field(default_factory=dict)
    unseated_host_away_since: float | None = None
    """Like `host_away_since`, for a host who has never sat down."""
    abandoned: bool = False
    """Whether this match was ended before anyone won it."""
    abandoned_serial: int = 0
    """The serial of the latest deal when a match was last abandoned. That deal may have been dropped unfinished."""
    released: Mapping[Team, int] = field(default_factory=dict)
    """The held points that the latest finished deal added to the totals, beside its own scores."""
    host_player: str | None = None
    host_devices: Mapping[str, str] = field(default_factory=dict)
    """Like a person's `devices`, for the host's token."""
    joined_in_public: bool = False
    """Whether anyone has joined other people here while the table was listed."""
    chat_allowed_by: tuple[str, ...] = ()
    """The ids of the people who allow free chat. It matters only among strangers."""
    stakes: Stakes | None = None
    """None unless people began a match of a rated format."""
    time_called: bool = False
    """Whether the match is to end with the deal in hand."""
    forfeited: tuple[Team, ...] = ()
    """The sides whose absence ended the match."""

    def moved_on(self, **changes: Any) -> Table:
        """As `replace`, at a tenth of its cost, for the steps of every move. It must not change who is seated."""
        table = object.__new__(Table)
        known = vars(table)
        known.update(vars(self), **changes)
        for worked_out in ("turn", "paused", "phase"):
            known.pop(worked_out, None)
        return table

    @property
    def serial(self) -> int:
        """How many deals this table has begun."""
        return max(self.abandoned_serial, self.current.serial if self.current else 0)

    @property
    def host_seat(self) -> Seat | None:
        return next((seat for seat, person in self.people.items() if person.host), None)

    @property
    def has_seated_host(self) -> bool:
        return self.host_seat is not None

    @property
    def host_gone_since(self) -> float | None:
        return self.host_away_since or self.unseated_host_away_since

    @property
    def deal(self) -> Deal | None:
        return self.current.deal if self.current else None

    @property
    def deal_number(self) -> int:
        """The latest deal's place in the match, or 0 in the lobby."""
        return self.current.number if self.current else 0

    @cached_property
    def turn(self) -> Seat | None:
        return self.current.deal.turn if self.current else None

    @cached_property
    def people(self) -> dict[Seat, Person]:
        return {seat: sitter for seat, sitter in self.seats.items() if isinstance(sitter, Person)}

    @cached_property
    def people_playing(self) -> dict[Seat, Person]:
        """The people who play for themselves: no bot stands in for them."""
        return {seat: person for seat, person in self.people.items() if not person.stand_in}

    @property
    def names(self) -> dict[Seat, str]:
        """The name of whoever sits in each seat, as a record file gives it."""
        names = {seat: f"Bot ({s.level})" if isinstance(s, Bot) else s.name for seat, s in self.seats.items()}
        return {seat: name for seat in SEATS if (name := names.get(seat))}

    @property
    def entropy(self) -> dict[Seat, str]:
        """The random values that people have sent for the next shuffle."""
        return {seat: person.entropy for seat, person in self.people.items() if person.entropy}

    @property
    def full(self) -> bool:
        return len(self.seats) == len(SEATS)

    @property
    def allows_hints(self) -> bool:
        if self.format.is_fixed:
            return False
        return len(self.people) <= 1 if self.settings.hints is None else self.settings.hints

    @property
    def among_strangers(self) -> bool:
        return len(self.people) > 1 and (self.format.seats_strangers or self.joined_in_public)

    @property
    def kept_seats(self) -> list[Seat]:
        """The seats that bots play for people who left, and who may take them back."""
        return [*self.leavers] if self.format.keeps_seats else []

    @cached_property
    def paused(self) -> bool:
        """Bots and clocks stop while a seat is empty, and when nobody is there."""
        people = self.people.values()
        watched = self.watched or self.format.plays_unwatched
        present = any(person.away_since is None for person in people) if people else watched
        return not (self.full and present)

    @cached_property
    def phase(self) -> Phase:
        deal = self.deal
        if self.abandoned:
            return "over"
        if deal is None:
            return "lobby"
        if deal.turn:
            return "play" if deal.play else "auction"
        if self.format.is_over(self.standing, self.deal_number) or self._standing_at_time(self.standing):
            return "over"
        playing = self.people_playing
        chooses = self.rules.shuffle == "optional" and self.shuffle is None and deal.next_dealer in playing
        return "shuffle" if chooses and all(person.ready for person in playing.values()) else "ready"

    @property
    def holds_back(self) -> bool:
        """Whether the hands of the latest finished deal, and the secrets of this match, are still hidden."""
        return self.phase != "over" and self.format.holds_back(self.rules)

    def scored(self, result: Result) -> Table:
        """The table with this result added to its totals."""
        standing = self.format.standing_after(self.rules, self.standing, result)
        released = standing.released_since(self.standing, result.scores)
        return replace(self, standing=self._standing_at_time(standing) or standing, released=released)

    def _standing_at_time(self, standing: Standing) -> Standing | None:
        return self.format.standing_at_time(standing) if self.time_called else None

    def view_of(self, seat: Seat) -> View:
        """All that a bot or a hint is given of the latest deal."""
        assert self.current is not None
        standing = self.format.standing_for_bots(self.standing)
        return self.current.deal.view(seat, standing.totals, standing.held).under(self.current.agreements)

    def finished_deal(self) -> FinishedDeal:
        """The latest deal, which must be over."""
        assert self.current is not None and self.turn is None
        return FinishedDeal(self.current, self.standing, self.names, self.released)

    def require_fresh(self, version: int, since: int) -> None:
        """Refuse a request made while looking at `version`, if that is older than `since` or does not exist yet."""
        if version > self.version:
            raise Stale("future_version")
        if version < since:
            raise Stale("stale")

    def require_same_sitters(self, version: int | None, *seats: Seat) -> None:
        """Refuse a request about these seats if one has changed hands since `version`, where that is given."""
        if version is not None and any(version < self.seat_versions.get(seat, 0) for seat in seats):
            raise Stale("seat_changed")

    def require_unfixed(self) -> None:
        if self.format.is_fixed:
            raise Forbidden("table_fixed")

    def seat_of(self, person_id: str) -> Seat | None:
        return next((seat for seat, person in self.people.items() if person.id == person_id), None)

    def seat_of_player(self, player: str) -> Seat | None:
        return next((seat for seat, person in self.people.items() if person.player == player), None)

    def seat_kept_for(self, player: str) -> Seat | None:
        """The seat that the player is in, or else one that they left to a bot and may take back."""
        seat = self.last_seat_of(player)
        return seat if seat in self.people or seat in self.kept_seats else None

    def last_seat_of(self, player: str) -> Seat | None:
        """The same, even if they may not take it back."""
        holders: list[tuple[Seat, Person | Leaver]] = [*self.people.items(), *self.leavers.items()]
        return next((seat for seat, holder in holders if holder.player == player), None)

    @property
    def players(self) -> set[str]:
        """Those who have a seat, or one kept for them, or the host's token."""
        seated, left = (each.player for each in self.people.values()), (each.player for each in self.leavers.values())
        return {player for player in (*seated, *left, self.host_player) if player}

    def is_hosted_by(self, token_digest: str) -> bool:
        return token_digest == self.host_token or token_digest in self.host_devices.values()

    def legal(self, seat: Seat) -> tuple[str, ...]:
        """What this seat may send as an action now."""
        deal, phase = self.deal, self.phase
        if deal is None or not self.full or phase == "over":
            return ()
        if self.turn:
            return deal.legal(seat)
        if phase == "shuffle" and seat is deal.next_dealer:
            return ("shuffle", "keep")
        person = self.people.get(seat)
        return ("ready",) if person and not person.ready else ()
