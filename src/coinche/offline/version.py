"""One version of the game as a browser keeps it: the page, the files and their listing. A site and a server agree."""

from __future__ import annotations

import hashlib
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

Files = Mapping[str, bytes]
"""Contents, by their paths with forward slashes."""

PACKAGE = Path(__file__).parents[1]
BUILT = PACKAGE / "server" / "static"
PAGE = "index.html"
SERVICE_WORKER = "service-worker.js"
LISTING = "offline.json"


def content_policy(scripts: str = "", connections: str = "") -> str:
    """Nothing may come from another site. Each argument adds sources, and starts with a space."""
    return (
        f"default-src 'none'; script-src 'self'{scripts}; style-src 'self'; img-src 'self'; font-src 'self'; "
        f"manifest-src 'self'; connect-src 'self'{connections}; base-uri 'none'; form-action 'none'"
    )


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def build_of(files: Files) -> str:
    """An id that changes whenever one of the files does."""
    return digest(json.dumps({name: digest(files[name]) for name in sorted(files)}).encode())[:16]


def read_files(folder: Path) -> dict[str, bytes]:
    # Bytecode differs between machines that run the same source.
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {name: path.read_bytes() for name, path in paths.items() if "__pycache__" not in name and path.is_file()}


def page_files() -> dict[str, bytes]:
    """The built files that the page loads."""
    return {name: content for name, content in read_files(BUILT).items() if name not in (PAGE, SERVICE_WORKER)}


def engine_files() -> dict[str, bytes]:
    """The engine, with the setup that lets a page show before it has loaded. It may raise `PackingError`."""
    from pydantic_core import to_json

    from coinche.offline.answering.setup import local_setup
    from coinche.offline.packing import write_engine

    with tempfile.TemporaryDirectory(prefix="coinche-") as folder:
        write_engine(Path(folder))
        files = read_files(Path(folder)) | {"setup.json": to_json(local_setup())}
    return {f"engine/{name}": content for name, content in files.items()}


def stamped_page(build: str, site: Literal["static", "offering", "served"]) -> str:
    """The page, saying what `web/src/offline/mode.ts` needs to know."""
    return (BUILT / PAGE).read_text("utf-8").replace("<html ", f'<html data-site="{site}" data-build="{build}" ', 1)


def listing(build: str, page: str, addresses: str, files: Files) -> bytes:
    """What a browser must keep. Pages of every earlier version read this to find the next, so only add to it.

    `addresses` is a pattern for the paths that show the page. They and the files' paths start from the site's root.
    The page is given whole, and not by its digest, since some hosts add to the HTML that they serve.
    """
    described = {name: {"sha256": digest(files[name]), "bytes": len(files[name])} for name in sorted(files)}
    return json.dumps({"build": build, "page": page, "addresses": addresses, "files": described}).encode()
