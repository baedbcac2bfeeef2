"""`coinche prune`. It works in short transactions, between which a running server can commit."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, Engine

from coinche.access.tokens import is_id
from coinche.store.database import writing
from coinche.store.queries import pruning
from coinche.store.queries.pruning import Idle

_AT_ONCE = 20
_UPLOAD = "record:"


class Pruned(NamedTuple):
    tables: int
    uploads: int
    players: int


def prune(engine: Engine, before: float, dry_run: bool) -> Pruned:
    """Delete the abandoned tables, the uploads and the empty players that nobody has touched since `before`."""
    logs: set[str] = set()
    for found in _old_logs(engine, before):
        if dry_run:
            logs.update(each.id for each in found)
        else:
            with _briefly(engine) as connection:
                logs.update(pruning.delete_logs(connection, found))
    players = 0
    for ids in _empty_players(engine, before, logs):
        if dry_run:
            players += len(ids)
        else:
            with _briefly(engine) as connection:
                players += pruning.delete_players(connection, ids, before)
    tables = sum(map(is_id, logs))
    return Pruned(tables, len(logs) - tables, players)


@contextmanager
def _briefly(engine: Engine) -> Iterator[Connection]:
    """A transaction, and a pause as long. SQLite's lock has no queue, so a server gets it only while it is free."""
    start = time.monotonic()
    with writing(engine) as connection:
        yield connection
    time.sleep(time.monotonic() - start)


def _old_logs(engine: Engine, before: float) -> Iterator[list[Idle]]:
    after = ""
    while True:
        with engine.connect() as connection:
            found = pruning.idle_logs(connection, after, _AT_ONCE)
        if not found:
            return
        after = found[-1].id
        if old := [each for each in found if _is_old(each, before)]:
            yield old


def _is_old(log: Idle, before: float) -> bool:
    """Other logs, such as sheets and shared deals, are never old. Nor is one that is too damaged to tell."""
    try:
        return (is_id(log.id) or log.id.startswith(_UPLOAD)) and bool(json.loads(log.last_event)["at"] < before)
    except (ValueError, LookupError, TypeError):
        return False


def _empty_players(engine: Engine, before: float, pruned: set[str]) -> Iterator[list[str]]:
    after = ""
    while True:
        with engine.connect() as connection:
            found = pruning.empty_players(connection, before, after, _AT_ONCE)
        if not found:
            return
        after = [*found][-1]
        if empty := [player_id for player_id, tables in found.items() if tables <= pruned]:
            yield empty
