"""Every size and rate that the server bounds, and the counters that enforce the rates."""

from __future__ import annotations

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields

from coinche.game.refusals import excerpt
from coinche.protocol import sizes
from coinche.protocol.errors import Busy, TooMany

_PREFIX = "COINCHE_LIMIT_"
_OFF_AT_ZERO = ("background_reviews_per_hour",)


@dataclass(frozen=True, slots=True)
class Limits:
    """The defaults leave room for a club of 100 behind one address."""

    body_bytes: int = sizes.BODY_BYTES
    record_bytes: int = sizes.RECORD_BYTES
    record_deals: int = 200
    record_deal_actions: int = 4000
    body_seconds: int = 20
    connection_seconds: int = 60
    json_depth: int = 8
    socket_message_bytes: int = 1024
    socket_hello_seconds: int = 10
    ping_seconds: int = 10
    unread_bytes: int = 262_144
    name_characters: int = sizes.NAME_CHARACTERS
    chat_characters: int = sizes.CHAT_CHARACTERS
    chat_lines_per_minute: int = 20
    seat_changes_per_minute: int = 120
    wrong_codes_per_hour: int = 300
    new_players_per_hour: int = 600
    downloads_per_hour: int = 10
    player_changes_per_minute: int = 120
    devices_per_player: int = 10
    new_tables_per_hour: int = 1000
    queue_entries_per_hour: int = 1000
    queue_reports_per_minute: int = 600
    blocks: int = 200
    uploads_and_shares_per_hour: int = 300
    new_sheets_per_hour: int = 300
    sheet_lines: int = sizes.SHEET_LINES
    sheet_changes_per_minute: int = 120
    new_concours_per_hour: int = 300
    concours_changes_per_minute: int = 3000
    concours_bytes: int = 8_388_608
    hints_per_minute: int = 300
    reviews_per_minute: int = 120
    reviews: int = 16
    cached_reviews: int = 10_000
    background_reviews_per_hour: int = 3600
    live_tables: int = 2200
    lag_milliseconds: int = 150
    sockets_per_address: int = 500
    sockets: int = 12_000
    connections_per_address: int = 1000
    connections: int = 20_000
    absence_seconds: int = sizes.ABSENCE_SECONDS
    idle_seconds: int = 120

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Limits:
        known = {_PREFIX + field.name.upper(): field.name for field in fields(cls)}
        values = {}
        for variable, text in environment.items():
            if not variable.startswith(_PREFIX):
                continue
            if variable not in known:
                raise ValueError(f"There is no limit {excerpt(variable)}. The limits are: {', '.join(known)}")
            may_be_zero = known[variable] in _OFF_AT_ZERO
            if not (text.strip().isdecimal() and len(text) < 13 and (int(text) > 0 or may_be_zero)):
                wanted = "a whole number" if may_be_zero else "a whole number above 0"
                raise ValueError(f"{variable} must be {wanted}, not “{excerpt(text)}”")
            values[known[variable]] = int(text)
        return cls(**values)


def network_of(host: str) -> str:
    """Whom a limit counts against. One IPv6 subscriber has a whole /64 to draw addresses from."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if address.version == 4:
        return host
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))


class Rate:
    """Allows each name `count` uses in a `period`. They may come all at once, and are earned back evenly."""

    def __init__(self, refusal: str, count: int, period: float) -> None:
        self._refusal, self._period, self._cost = refusal, period, period / count
        self._clear_at: dict[str, float] = {}
        self._pruned = time.monotonic()

    def take(self, name: str, uses: int = 1) -> None:
        """Several uses are taken together or not at all. More than a period allows take the whole period."""
        now = time.monotonic()
        if now > self._pruned + self._period:
            self._clear_at = {other: when for other, when in self._clear_at.items() if when > now}
            self._pruned = now
        clear_at = max(now, self._clear_at.get(name, now)) + min(uses * self._cost, self._period)
        # Half a cost of slack, so that rounding never refuses the last of a full burst.
        if (wait := clear_at - now - self._period) > self._cost / 2:
            raise TooMany(self._refusal, seconds=math.ceil(wait))
        self._clear_at[name] = clear_at

    @contextmanager
    def unless_right(self, name: str) -> Iterator[None]:
        """A try is counted first, and given back if nothing is raised, so that parallel guesses cannot outrun it."""
        self.take(name)
        yield
        if name in self._clear_at:
            self._clear_at[name] -= self._cost


class Crowd:
    """Counts open connections, and refuses those past the limit for one address or for all."""

    def __init__(self, per_address: int, most: int) -> None:
        self._per_address, self._most = per_address, most
        self._from: Counter[str | None] = Counter()
        self._open = 0

    def __len__(self) -> int:
        return self._open

    @contextmanager
    def admit(self, address: str | None) -> Iterator[None]:
        """With no address, it counts only towards the total."""
        if address is not None and self._from[address] >= self._per_address:
            raise TooMany("too_many_sockets", seconds=5)
        if self._open >= self._most:
            raise Busy("server_full")
        self._from[address] += 1
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1
            self._from[address] -= 1
            if not self._from[address]:
                del self._from[address]


class Guards:
    """The running counts of one server."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.chat = Rate("chat_too_fast", limits.chat_lines_per_minute, 60)
        self.seat_changes = Rate("too_many_changes", limits.seat_changes_per_minute, 60)
        self.wrong_codes = Rate("too_many_codes", limits.wrong_codes_per_hour, 3600)
        self.new_players = Rate("too_many_players", limits.new_players_per_hour, 3600)
        self.downloads = Rate("too_many_downloads", limits.downloads_per_hour, 3600)
        self.player_changes = Rate("too_many_player_changes", limits.player_changes_per_minute, 60)
        self.new_tables = Rate("too_many_tables", limits.new_tables_per_hour, 3600)
        self.queue_entries = Rate("too_many_waits", limits.queue_entries_per_hour, 3600)
        self.queue_reports = Rate("too_many_reports", limits.queue_reports_per_minute, 60)
        self.uploads_and_shares = Rate("too_many_keepsakes", limits.uploads_and_shares_per_hour, 3600)
        self.new_sheets = Rate("too_many_sheets", limits.new_sheets_per_hour, 3600)
        self.sheet_changes = Rate("too_many_entries", limits.sheet_changes_per_minute, 60)
        self.new_concours = Rate("too_many_concours", limits.new_concours_per_hour, 3600)
        self.concours_changes = Rate("too_many_concours_changes", limits.concours_changes_per_minute, 60)
        self.hints = Rate("too_many_reviews", limits.hints_per_minute, 60)
        self.reviews = Rate("too_many_reviews", limits.reviews_per_minute, 60)
        self.sockets = Crowd(limits.sockets_per_address, limits.sockets)
