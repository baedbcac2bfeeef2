"""Writes the engine: Pyodide, pydantic and our own code, as files that any web host can serve."""

from __future__ import annotations

import gzip
import io
import json
import tarfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from platformdirs import user_cache_path

from coinche.offline.packing import library, pins
from coinche.offline.packing.disk import unwritable, write_whole
from coinche.offline.packing.downloads import download
from coinche.offline.packing.errors import PackingError
from coinche.offline.packing.licences import licences
from coinche.offline.packing.sources import own_sources
from coinche.offline.version import digest

__all__ = ["MANIFEST", "Engine", "PackingError", "write_engine"]

MANIFEST = "engine.json"


class Engine(NamedTuple):
    version: str
    """A digest of all that the browser runs."""
    files: tuple[str, ...]
    """All but the manifest and the licences are named by their content."""


def cache_folder() -> Path:
    try:
        return user_cache_path("coinche", appauthor=False) / "engine"
    except RuntimeError:
        raise PackingError("This user has no home folder to keep downloads in: set XDG_CACHE_HOME") from None


def write_engine(folder: Path) -> Engine:
    """Write the engine's files into a new folder, or raise `PackingError`."""
    cache = cache_folder()
    try:
        cache.mkdir(parents=True, exist_ok=True)
        lock = FileLock(cache / "lock").acquire()
    except OSError as error:
        raise unwritable(cache, error) from error
    with lock:
        version, files = _pack(cache)
        for name, data in files.items():
            write_whole(folder / name, data)
    return Engine(version, tuple(files))


def _pack(cache: Path) -> tuple[str, dict[str, bytes]]:
    """The version and the files. The manifest comes last, so that it is not written before what it names."""
    pyodide = _untarred(download(pins.PYODIDE, cache))
    wheels = {pin: library.unzipped(download(pin, cache)) for pin in pins.WHEELS}
    modules = library.unzipped(pyodide["python_stdlib.zip"])
    for wheel in wheels.values():
        modules |= wheel
    modules["pydantic_core/_pydantic_core.py"] = library.EXTENSION_LOADER
    own = own_sources([pin.project.replace("-", "_") for pin in wheels])
    # Many hosts give .mjs and .wasm the wrong type, compress neither, or unpack .gz. All leave .js and .bin alone.
    contents = {
        "loader.js": pyodide["pyodide.mjs"],
        "runtime.js": pyodide["pyodide.asm.mjs"],
        "python.bin": pyodide["pyodide.asm.wasm"],
        "extension.bin": wheels[pins.PYDANTIC_CORE][library.EXTENSION],
        "library.bin": library.zipped({name: data for name, data in modules.items() if library.is_used(name)}),
        "game.bin": library.zipped(own.files),
    }
    files, parts = {}, {}
    for plain, content in contents.items():
        part, kind = plain.split(".")
        name = f"{part}-{_digest(content)}.{kind}"
        files[name] = _gzipped(content, cache / f"{part}.gz") if kind == "bin" else content
        parts[part] = {"name": name, "bytes": len(files[name])}
    version = _digest(" ".join(files).encode())
    manifest = {
        "version": version,
        "parts": parts,
        "lock": json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}},
        "extensionPath": library.EXTENSION_PATH,
        "modules": own.modules,
    }
    return version, files | {"licences.txt": licences(wheels), MANIFEST: json.dumps(manifest).encode()}


def _digest(content: bytes) -> str:
    return digest(content)[:16]


def _untarred(archive: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        files = ((member.name, opened.extractfile(member)) for member in opened)
        return {name.removeprefix("package/"): file.read() for name, file in files if file}


def _gzipped(content: bytes, kept: Path) -> bytes:
    """Compressing takes seconds, so the last result is kept."""
    with suppress(OSError, EOFError, zlib.error):
        if gzip.decompress(packed := kept.read_bytes()) == content:
            return packed
    packed = gzip.compress(content, mtime=0)
    write_whole(kept, packed)
    return packed
