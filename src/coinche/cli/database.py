"""`coinche backup` and `coinche move`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from coinche.cli.console import one_line, write
from coinche.cli.errors import UNREADABLE, fail

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="COINCHE_DATABASE",
        metavar="FILE|URL",
        help="An SQLite file, or postgresql://… By default, a file in your data folder.",
    ),
]


def database_url(given: str | None) -> str:
    from platformdirs import user_data_path

    given = given or str(user_data_path("coinche", appauthor=False) / "coinche.db")
    # A mistyped URL must be refused, and not taken for the name of a new, empty file.
    is_url = "://" in given or given.lower().startswith(("sqlite:", "postgres:", "postgresql:"))
    return given if is_url else f"sqlite:///{given}"


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy, which must not exist yet.")],
    database: DatabaseOption = None,
) -> None:
    """Copy an SQLite database, even while it is in use."""
    from coinche.store.copies import back_up
    from coinche.store.database import BadDatabase

    try:
        back_up(database_url(database), file)
    except BadDatabase as error:
        fail(str(error), UNREADABLE)
    write(sys.stdout, f"Backed up to {one_line(str(file))}. It holds live hands, so keep it private.\n")


def move(
    target: Annotated[str, typer.Argument(metavar="URL", help="An empty database: postgresql://USER@HOST/NAME")],
    database: DatabaseOption = None,
) -> None:
    """Copy everything from SQLite to PostgreSQL. Stop the server first."""
    from coinche.store.copies import copy_to_postgres
    from coinche.store.database import BadDatabase

    try:
        count = copy_to_postgres(database_url(database), target)
    except BadDatabase as error:
        fail(str(error), UNREADABLE)
    write(sys.stdout, f"Moved {count:,} events. Serve with the new --database; the SQLite file still has them too.\n")
