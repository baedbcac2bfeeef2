"""`coinche site`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from coinche.cli.console import one_line, write
from coinche.cli.errors import UNREADABLE, fail


def site(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="A new or empty folder, or one with an older site.")],
) -> None:
    """Write the game as static files, which play with no server."""
    from coinche.offline import version
    from coinche.offline.packing import PackingError
    from coinche.offline.site import FolderInUse, require_usable, site_files, write_site

    # An empty name would mean the current folder, which nobody should get from an unset shell variable.
    if not folder:
        fail("The folder's name is empty", UNREADABLE)
    try:
        require_usable(Path(folder))
        files = site_files(version.page_files() | version.engine_files())
        write_site(Path(folder), files)
    except (FolderInUse, PackingError) as error:
        fail(str(error), UNREADABLE)
    except OSError as error:
        fail(f"Cannot write the site to {folder}: {error.strerror}", UNREADABLE)
    size = f"{len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB"
    write(sys.stdout, f"Wrote the site to {one_line(folder)} ({size}). Publish it on any web host, over HTTPS.\n")
