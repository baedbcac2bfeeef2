"""Score sheets for real cards. Each is a log, read afresh at every request, so any process can serve any sheet."""

from __future__ import annotations

import hmac
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from coinche.access.local import as_local, is_local
from coinche.access.tokens import derive_token, digest, is_id, new_secret
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.sheets.errors import Clash, NoSuchSheet, NotAWriter, SheetFull, SheetUnfinished
from coinche.sheets.events import (
    EVENT,
    SNAPSHOT,
    Entry,
    Event,
    Headed,
    Meeting,
    Names,
    Opened,
    Relinked,
    Rematched,
    Ruled,
    Sheet,
    Written,
)
from coinche.sheets.turns import turns_of
from coinche.sheets.view import sheet_view
from coinche.store.appends import Append
from coinche.store.logs import Conflict, Logs
from coinche.tables.errors import KeyReused

_SNAPSHOT_EVERY = 16
_ECHO_SECONDS = 120
"""The same entry from another writer within this time is taken for the same deal."""


@dataclass(frozen=True, slots=True)
class Change:
    """What a writer asks for, and what they knew when they began to enter it."""

    key: str
    writer: str
    seen: int
    entry: Entry | None
    line: str | None = None
    """The line to correct or remove. A new line takes the key as its id."""
    ahead: int = 0
    """How many of this writer's new lines came before this one, and were not yet in the version seen."""
    insist: bool = False
    """The writer has been told of a clash, and still means it."""


@dataclass(frozen=True, slots=True)
class Seating:
    """What a writer says of the players. Whatever is left out stays as it is, and an empty name is removed."""

    names: Names
    first_dealer: Seat | None = None
    clockwise: bool | None = None

    def over(self, sheet: Sheet, now: float) -> Headed:
        names = {who: text for who, text in (sheet.names | self.names).items() if text}
        clockwise = sheet.clockwise if self.clockwise is None else self.clockwise
        return Headed(now, names, self.first_dealer or sheet.first_dealer, clockwise)


def id_and_token(key: str, local: bool = False) -> tuple[str, str]:
    """What `create` gives for this key. A browser with no network can thus know them before the server does."""
    return _id_from("sheet", key, local=local), derive_token(key, "sheet")


async def create(
    store: Logs,
    key: str,
    rules: Rules,
    rules_name: str,
    seating: Seating,
    admit: Callable[[], None],
    local: bool = False,
) -> tuple[str, str]:
    """Open a sheet. Returns its id, which lets anyone follow it, and the token that lets them write.

    The same key gets the same sheet again. `admit` may refuse a sheet that is really new.
    """
    name, token = id_and_token(key, local)
    try:
        await load(store, name)
    except NoSuchSheet:
        admit()
        await _begin(store, name, Opened(time.time(), rules, digest(token), rules_name), seating)
    return name, token


async def open_rematch(store: Logs, name: str, admit: Callable[[], None]) -> Sheet:
    """Open the one sheet that follows this one, with the same names, rules and writers. Returns the old sheet."""
    sheet, following = await load(store, name), _id_from("rematch", name, local=is_local(name))
    if sheet.rematch:
        return sheet
    view = sheet_view(sheet)
    if not view["winner"]:
        raise SheetUnfinished("sheet_unfinished")
    admit()
    # The new sheet comes first, so that a crash in between leaves no link to a sheet that does not exist.
    opened = Opened(time.time(), sheet.rules, sheet.link.token, sheet.rules_name, previous=name)
    await _begin(store, following, opened, Seating(sheet.names, view["dealer"], sheet.clockwise))
    sheet = await _append_once(store, name, "rematch", Rematched, lambda _: Rematched(opened.at, following))
    # The link may have been withdrawn meanwhile, by a request that could not yet see the new sheet.
    if sheet.relinked and sheet.relinked.token != (await load(store, following)).link.token:
        await _relink(store, following, sheet.relinked.token)
    return sheet


def id_of_meeting(meeting: Meeting) -> str:
    """It leaves out the table's number, so two teams keep their sheet when the rest of the draw is altered."""
    return _id_from("meeting", meeting.concours, str(meeting.round), str(meeting.sides))


async def open_meeting(store: Logs, meeting: Meeting, rules: Rules, names: Names) -> str:
    """Open that game's one sheet if it has none, and bring it to the concours's present rules. Returns its id."""
    name = id_of_meeting(meeting)
    await _begin(store, name, Opened(time.time(), rules, digest(new_secret()), meeting=meeting), Seating(names))
    if (await load(store, name)).rules != rules:
        await change_rules(store, name, new_secret(), rules, "")
    return name


async def withdraw_link(store: Logs, name: str, key: str, proof: str) -> str:
    """Replace the writers' token, on the sheets of the matches before and after this one too. Returns the new one."""
    token = derive_token(key, "sheet", "relinked")
    sheet = await _relink(store, name, digest(token), lambda sheet: require_writer(sheet, proof))
    # A repeated request gets past the check by its key, and so finishes what a crash left undone.
    require_writer(sheet, digest(token))
    earlier, later = sheet.opened.previous, sheet.rematch
    while earlier:
        earlier = (await _relink(store, earlier, digest(token))).opened.previous
    while later:
        later = (await _relink(store, later, digest(token))).rematch
    return token


async def load(store: Logs, name: str) -> Sheet:
    stored = await store.load(log_id(name))
    sheet = SNAPSHOT.validate_json(stored.snapshot) if stored.snapshot else None
    for event in map(EVENT.validate_json, stored.events):
        sheet = Sheet(event) if isinstance(event, Opened) else sheet and sheet.after(event)
    if sheet is None:
        raise NoSuchSheet("no_such_sheet")
    return sheet


async def is_at(store: Logs, name: str, version: int) -> bool:
    """Whether the sheet is exactly at this version. It may also be behind it, after a backup was restored."""
    return len(await store.events_after(log_id(name), version - 1)) == 1


def require_writer(sheet: Sheet, proof: str) -> None:
    """`proof` must be the digest of the writers' token."""
    if not hmac.compare_digest(proof, sheet.link.token):
        raise NotAWriter("not_a_writer")


async def change_heading(store: Logs, name: str, key: str, seating: Seating) -> Sheet:
    """Change only what is given, so that two writers can each mend a name."""
    return await _append_once(store, name, key, Headed, lambda sheet: seating.over(sheet, time.time()))


async def change_rules(store: Logs, name: str, key: str, rules: Rules, rules_name: str) -> Sheet:
    return await _append_once(store, name, key, Ruled, lambda _: Ruled(time.time(), rules, rules_name))


async def write(
    store: Logs, name: str, change: Change, most_lines: int, check: Callable[[Sheet], Awaitable[None]]
) -> Sheet:
    """Make the change, unless its key shows that it was made already. `check` may first refuse the writer."""
    sheet = await load(store, name)
    await check(sheet)
    key = digest(change.key)
    while True:
        event = Written(time.time(), change.line or change.key, change.entry, change.writer)
        if earlier := await store.event_with_key(log_id(name), key):
            done = EVENT.validate_json(earlier)
            if not isinstance(done, Written) or (done.line, done.entry) != (event.line, event.entry):
                raise KeyReused("key_reused")
            return await load(store, name)
        if change.entry:
            change.entry.check(sheet.rules)
        if change.line:
            _check_correction(sheet, change)
        else:
            _check_new_line(sheet, change, event.at, most_lines)
        with suppress(Conflict):
            return await _append(store, name, sheet, event, key)
        sheet = await load(store, name)


def _check_new_line(sheet: Sheet, change: Change, now: float, most_lines: int) -> None:
    if not change.insist:
        unseen = [place for place, line in enumerate(sheet.lines) if line.added > change.seen]
        if len(unseen) > change.ahead:
            raise _clash("already_entered", sheet, unseen[change.ahead])
        for last in sheet.lines[-1:]:
            if last.entry == change.entry and last.writer != change.writer and now < last.at + _ECHO_SECONDS:
                raise _clash("already_entered", sheet, len(sheet.lines) - 1)
    if len(sheet.lines) >= most_lines:
        raise SheetFull("sheet_full", limit=most_lines)


def _check_correction(sheet: Sheet, change: Change) -> None:
    for place, line in enumerate(sheet.lines):
        if line.id == change.line:
            if line.changed > change.seen and line.writer != change.writer and not change.insist:
                raise _clash("line_changed", sheet, place)
            return
    raise Clash("line_removed")


def _clash(code: str, sheet: Sheet, place: int) -> Clash:
    return Clash(code, deal=turns_of(sheet, sheet.rules)[place].deal, line=sheet.lines[place].id)


async def _relink(store: Logs, name: str, token: str, check: Callable[[Sheet], None] = lambda _: None) -> Sheet:
    def relinked(sheet: Sheet) -> Relinked:
        check(sheet)
        # Players' rights end by this time, so it must be later than the old link's even if the clock has gone back.
        return Relinked(max(time.time(), sheet.link.at + 1), token)

    return await _append_once(store, name, token, Relinked, relinked)


async def _begin(store: Logs, name: str, opened: Opened, seating: Seating) -> None:
    """Start the sheet's log, unless an earlier request did."""
    events = (_stored(opened), _stored(seating.over(Sheet(opened), opened.at)))
    with suppress(Conflict):
        await store.append(Append(log_id(name), 0, events, opened.at))


async def _append_once(store: Logs, name: str, key: str, kind: type[Event], event: Callable[[Sheet], Event]) -> Sheet:
    """A repeated request does nothing, since it would undo whatever another writer has changed in between."""
    while True:
        sheet = await load(store, name)
        if earlier := await store.event_with_key(log_id(name), digest(key)):
            if not isinstance(EVENT.validate_json(earlier), kind):
                raise KeyReused("key_reused")
            return await load(store, name)
        with suppress(Conflict):
            return await _append(store, name, sheet, event(sheet), digest(key))


async def _append(store: Logs, name: str, sheet: Sheet, event: Event, key: str | None = None) -> Sheet:
    after = sheet.after(event)
    snapshot = None if after.version % _SNAPSHOT_EVERY else SNAPSHOT.dump_json(after).decode()
    await store.append(Append(log_id(name), sheet.version, (_stored(event),), event.at, key=key, snapshot=snapshot))
    return after


def _id_from(*parts: str, local: bool = False) -> str:
    """An id that is the same each time, so that a repeated request cannot open a second sheet."""
    name = digest(*parts)[:24]
    return as_local(name) if local else name


def _stored(event: Event) -> str:
    return EVENT.dump_json(event).decode()


def log_id(name: str) -> str:
    if not is_id(name):
        raise NoSuchSheet("no_such_sheet")
    return f"sheet:{name}"
