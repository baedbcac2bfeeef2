"""The standard library and the wheels, less what a game never uses."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping

# fmt: off
UNUSED = (
    # Tools for people who write Python
    "__hello__", "__phello__", "_pyrepl", "antigravity", "argparse", "bdb", "cProfile", "cmd", "code", "compileall",
    "ctypes", "doctest", "getopt", "modulefinder", "optparse", "pdb", "pickletools", "profile", "pstats", "py_compile",
    "pyclbr", "pydoc", "rlcompleter", "symtable", "tabnanny", "this", "timeit", "trace", "unittest", "zipapp",
    # Networks, processes and files, which a worker does not have
    "concurrent/interpreters", "filecmp", "fileinput", "ftplib", "getpass", "http", "imaplib", "logging/config",
    "logging/handlers", "mailbox", "mimetypes", "multiprocessing", "netrc", "poplib", "shelve", "smtplib",
    "socketserver", "sqlite3", "urllib", "wsgiref", "xmlrpc",
    # Other formats
    "_markupbase", "_pydatetime", "_pyio", "configparser", "email", "encodings", "html", "plistlib", "tarfile", "wave",
    "xml",
    # Parts of the libraries
    "charset_normalizer/cli", "pydantic/mypy", "pydantic/v1", "pyodide/console", "pyodide/http",
)
USED_ALL_THE_SAME = (
    "email/__init__", "http/__init__", "urllib/__init__", "urllib/parse",
    "encodings/__init__", "encodings/aliases", "encodings/ascii", "encodings/cp437", "encodings/cp1252",
    "encodings/cp1256", "encodings/latin_1", "encodings/raw_unicode_escape", "encodings/unicode_escape",
    "encodings/utf_",
)
# fmt: on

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
    left_out = any(name.startswith((f"{unused}/", f"{unused}.py")) for unused in UNUSED)
    return name.endswith(".py") and (name.startswith(USED_ALL_THE_SAME) or not left_out)
