"""`coinche prune` and `coinche player`. Both work beside a running server."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from coinche.cli.console import one_line, write
from coinche.cli.database import DatabaseOption, database_url
from coinche.cli.errors import CHECK_FAILED, UNREADABLE, fail

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

    from coinche.store.queries.moderation import Found

_DAY = 24 * 3600
_MOST_SHOWN = 50


def prune(
    older_than: Annotated[
        int, typer.Option(metavar="DAYS", min=0, max=36_500, help="Only what has been left alone for this many days.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would be deleted, and delete nothing.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Delete old abandoned tables, uploads and empty players."""
    from coinche.store import pruning

    with _opened(database, "prune") as engine:
        pruned = pruning.prune(engine, time.time() - older_than * _DAY, dry_run)
    tables, uploads, players = map(_counted, pruned, ("abandoned table", "upload", "empty player"))
    verb, age = "Would delete" if dry_run else "Deleted", _counted(older_than, "day")
    write(sys.stdout, f"{verb} {tables}, {uploads} and {players}, older than {age}.\n")


def player(
    who: Annotated[
        str,
        typer.Argument(metavar="WHO", help="Part of a name, a table's link, or a player's id. A change needs the id."),
    ],
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Give them this name.")] = None,
    ban: Annotated[
        bool | None, typer.Option("--ban/--unban", help="Keep them from strangers and from public lists, or lift that.")
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Find a player, and rename, ban or unban them."""
    from coinche.store.database import writing
    from coinche.store.queries import moderation

    who, name = who.strip(), None if rename is None else _clean(rename)
    with _opened(database, "use") as engine:
        if name is not None or ban is not None:
            with writing(engine) as connection:
                if not moderation.describe(connection, [one_line(who)]):
                    fail(f"No player has the id “{who}”. To find an id, give a name with no other option", CHECK_FAILED)
                if name is not None:
                    moderation.rename(connection, who, name, time.time())
                if ban is not None:
                    moderation.ban(connection, who, time.time() if ban else None)
        with engine.connect() as connection:
            ids = _search(connection, who)
            found = moderation.describe(connection, ids[:_MOST_SHOWN])
    if not found:
        fail(f"No player matches “{who}”", CHECK_FAILED)
    more = [f"and {len(ids) - _MOST_SHOWN:,} more: give more of the name\n"] if len(ids) > _MOST_SHOWN else []
    write(sys.stdout, "".join([*map(_line, found), *more]))


@contextmanager
def _opened(database: str | None, attempt: str) -> Iterator["Engine"]:
    """Unlike a server, these commands make no new file, since its name would be a mistyped one."""
    from coinche.store.copies import existing_file
    from coinche.store.database import BadDatabase, explaining, is_postgres, open_database

    try:
        if not is_postgres(url := database_url(database)):
            existing_file(url)
        engine = open_database(url)
        try:
            with explaining(url, attempt):
                yield engine
        finally:
            engine.dispose()
    except BadDatabase as error:
        fail(str(error), UNREADABLE)


def _search(connection: "Connection", who: str) -> list[str]:
    from coinche.store.queries import moderation

    if found := re.search(r"\b[0-9a-f]{24}\b", who):
        return [found[0], *moderation.seen_at_table(connection, found[0])]
    return moderation.named(connection, who)


def _clean(typed: str) -> str:
    from coinche.game.refusals import Refusal
    from coinche.server.runtime.limits import Limits
    from coinche.server.text import clean_name

    try:
        return clean_name(typed, Limits.from_environment(os.environ))
    except (Refusal, ValueError) as error:
        fail(str(error), UNREADABLE)


def _line(found: "Found") -> str:
    facts = [_counted(found.matches, "match", "es")]
    for word, when in (("last seen", found.seen_at), ("banned", found.banned_at)):
        facts += [f"{word} {time.strftime('%Y-%m-%d', time.localtime(when))}"] if when else []
    return f"{found.id}  {one_line(found.name or '(no name)')}  ({', '.join(facts)})\n"


def _counted(count: int, noun: str, plural: str = "s") -> str:
    return f"{count:,} {noun}{'' if count == 1 else plural}"
