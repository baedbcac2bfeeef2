"""The commands, put together. Each imports what is heavy only when it runs, so that all start quickly."""

import io
import sys
from typing import Annotated

import typer

from coinche.cli import advise, arena, database, files, review, score, serve, site, upkeep
from coinche.cli.console import write
from coinche.cli.errors import UNREADABLE, fail

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serve.serve)
app.command()(site.site)
app.command()(files.rules)
app.command()(files.replay)
app.command()(files.verify)
app.command()(score.score)
app.command()(review.review)
app.command()(advise.advise)
app.command()(arena.arena)
app.command()(database.backup)
app.command()(database.move)
app.command()(upkeep.prune)
app.command()(upkeep.player)


@app.callback(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
def coinche(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Coinche, by your own house rules. With no command, opens a table in your browser."""
    if version:
        from importlib import metadata

        write(sys.stdout, f"coinche {metadata.version('coinche')}\n")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.play()


def run() -> None:
    # The help and the server's log do not go through `write`, and must not fail on a character that the console lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        code = app(prog_name="coinche", standalone_mode=False)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "coinche"
        fail(f"{error.format_message()} (see {command} --help)", UNREADABLE)
    except OSError as error:
        fail(str(error), UNREADABLE)
    sys.exit(code)
