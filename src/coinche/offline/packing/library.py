"""The standard library and the wheels, less what a game never uses."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping

# fmt: off
UNUSED = (
    # Tools for people who write Python
    "__hello__", "__phello__", "_pyrepl", "antigravity", "bdb", "cProfile", "cmd", "compileall", "doctest",
    "modulefinder", "optparse", "pdb", "pickletools", "profile", "pstats", "py_compile", "pyclbr", "pydoc",
    "rlcompleter", "tabnanny", "this", "timeit", "trace", "unittest", "zipapp",
    # Networks, processes and files, which a worker does not have
    "ftplib", "http/cookiejar", "http/server", "imaplib", "logging/config", "logging/handlers", "mailbox",
    "multiprocessing", "poplib", "shelve", "smtplib", "socketserver", "sqlite3", "wsgiref", "xmlrpc",
    # Other formats
    "_pydatetime", "_pyio", "configparser", "html", "plistlib", "tarfile", "wave", "xml",
    "pydantic/mypy", "pydantic/v1",
)
# fmt: on
_ENCODINGS = (
    "__init__",
    "aliases",
    "ascii",
    "cp437",
    "cp125",
    "latin_1",
    "raw_unicode_escape",
    "unicode_escape",
    "utf_",
)

EXTENSION = "pydantic_core/_pydantic_core.cpython-314-wasm32-emscripten.so"
EXTENSION_PATH = "/lib/_pydantic_core.so"
EXTENSION_LOADER = f"""\
# Python imports no compiled module from a zip, so this one takes its place and loads it from outside.
import importlib.util, sys
spec = importlib.util.spec_from_file_location(__name__, {EXTENSION_PATH!r})
sys.modules[__name__] = module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
""".encode()


def unzipped(archive: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes on any machine. Nothing in it is compressed, since compressing the whole saves much more."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            opened.writestr(entry, files[name])
    return archive.getvalue()


def is_used(name: str) -> bool:
    if name.startswith("encodings/"):
        return name.removeprefix("encodings/").startswith(_ENCODINGS)
    return name.endswith(".py") and not any(name.startswith((f"{unused}/", f"{unused}.py")) for unused in UNUSED)
