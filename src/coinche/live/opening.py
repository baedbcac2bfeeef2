"""The first append of a table's log."""

from __future__ import annotations

import time
from collections.abc import Mapping

from coinche.access import codes, tokens
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.live import journal
from coinche.store.appends import Append
from coinche.tables.events import Opened, Seated
from coinche.tables.formats import StoredFormat
from coinche.tables.sitters import Bot, Person
from coinche.tables.state import Settings


def opening(
    table_id: str,
    host_token: str,
    rules: Rules,
    settings: Settings,
    sitters: Mapping[Seat, Person | Bot],
    format: StoredFormat,
    rules_name: str | None = None,
) -> Append:
    """The append that opens a table. The store refuses it if the code that is drawn here is in use."""
    now = time.time()
    opened = Opened(
        at=now,
        id=table_id,
        rules=rules,
        settings=settings,
        code=codes.new_code(codes.TABLE_CODE_LENGTH),
        code_expires=now + codes.TABLE_CODE_LIFE,
        host_token=tokens.digest(host_token),
        secret=tokens.new_secret(),
        format=format,
        rules_name=rules_name,
    )
    seated = [Seated(at=now, seat=seat, sitter=sitter) for seat, sitter in sitters.items()]
    return journal.prepare(None, [opened, *seated], now)[1]
