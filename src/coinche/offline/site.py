"""The game as static files, and the writing of them into a folder that may hold an older site or anything else."""

from __future__ import annotations

import json
import os
import re
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from coinche.offline import version
from coinche.offline.version import LISTING, PAGE, SERVICE_WORKER, Files, digest

_RECEIPT = "written.json"
"""In each version's folder: the digest of every file that was written with it. No other file is ever touched."""
# A home screen remembers the manifest's address and its icons', so these are the same in every version.
_INSTALLED = re.compile(r"app\.webmanifest|icon-\d+\.png")
_OUR_PATH = re.compile(r"\w[\w.-]*(/\w[\w.-]*)*")


class FolderInUse(Exception):
    """Writing the site there would overwrite, or mix with, someone's own files."""


def site_files(contents: Files) -> dict[str, bytes]:
    """The site made of these pages' and engine's files, in an order that is safe to publish in: the page is last."""
    service_worker = (version.BUILT / SERVICE_WORKER).read_bytes()
    build = version.build_of({**contents, SERVICE_WORKER: service_worker, PAGE: _page("", contents).encode()})
    page = _page(build, contents)
    kept = {_place(name, build): content for name, content in contents.items()}
    files = kept | {
        SERVICE_WORKER: service_worker,
        LISTING: version.listing(build, page, r"(index\.html)?", kept),
        PAGE: page.encode(),
    }
    receipt = json.dumps({name: digest(content) for name, content in files.items()}).encode()
    return {_place(_RECEIPT, build): receipt} | files


def _place(name: str, build: str) -> str:
    # Each version has a folder of its own, so that no cache on the way can mix two.
    return f"static/{name}" if _INSTALLED.fullmatch(name) else f"static/{build}/{name}"


def _page(build: str, contents: Files) -> str:
    page = version.stamped_page(build, "static")
    for name in contents:
        page = page.replace(f'"/static/{name}"', f'"{_place(name, build)}"')
    # A static host sends none of our headers, so the page carries them.
    headers = (
        f'<meta http-equiv="Content-Security-Policy" content="{version.content_policy()}" />',
        '<meta name="referrer" content="same-origin" />',
    )
    return page.replace("<title>", "\n    ".join([*headers, "<title>"]), 1)


def require_usable(folder: Path) -> None:
    """A folder may be new, hold an older site, or hold only what a host asks for, such as `.git` and `CNAME`."""
    if not os.path.lexists(folder):
        return
    if not folder.is_dir():
        raise FolderInUse(f"{folder} is not a folder")
    others = sorted(path.name for path in folder.iterdir() if not path.name.startswith(".") and path.name != "CNAME")
    if others and not _written(folder):
        raise FolderInUse(f"{folder} holds no Coinche site, but other files, such as {others[0]}. Give a new folder")


def write_site(folder: Path, files: Files) -> None:
    """The older site stays whole until the new one is. Whatever else is in the folder is left alone."""
    require_usable(folder)
    written = _written(folder)
    for name, content in files.items():
        if os.path.lexists(folder / name) and not _is_among(folder / name, {digest(content), *written[name]}):
            raise FolderInUse(f"{folder / name} is not as Coinche wrote it, and would be lost. Move it away first")
    folder.mkdir(parents=True, exist_ok=True)
    # Everything is on the same disk before anything is moved into place, so a full disk changes nothing.
    with tempfile.TemporaryDirectory(prefix=".coinche-", dir=folder) as waiting:
        for number, content in enumerate(files.values()):
            Path(waiting, str(number)).write_bytes(content)
        for number, name in enumerate(files):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Path(waiting, str(number)).replace(folder / name)
    # The receipts go last, so that the next run can finish what an interrupted one leaves.
    for name in sorted(written.keys() - files.keys(), key=lambda name: name.endswith(_RECEIPT)):
        if _is_among(folder / name, written[name]):
            (folder / name).unlink()
            with suppress(OSError):  # A folder that holds anything else stays.
                for parent in Path(name).parents[:-1]:
                    (folder / parent).rmdir()


def _written(folder: Path) -> defaultdict[str, set[str]]:
    """The digests that each path has had from us."""
    written = defaultdict[str, set[str]](set)
    for receipt in folder.glob(f"static/*/{_RECEIPT}"):
        with suppress(ValueError):  # It is someone else's file of the same name.
            digests = json.loads(content := receipt.read_bytes())
            if isinstance(digests, dict) and LISTING in digests:
                for name in filter(_OUR_PATH.fullmatch, digests):
                    written[name].add(str(digests[name]))
                written[receipt.relative_to(folder).as_posix()].add(digest(content))
    return written


def _is_among(path: Path, digests: set[str]) -> bool:
    return path.is_file() and not path.is_symlink() and digest(path.read_bytes()) in digests
