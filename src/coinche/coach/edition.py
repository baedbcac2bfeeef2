"""Which coach this is. A cached answer is served only by the same code and weights that worked it out."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

_PARTS = ("game", "solver", "bots", "coach")


@cache
def edition(package: Path = Path(__file__).parents[1]) -> str:
    """A digest of every file that the coach's answers depend on, whatever its format."""
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(package) for part in _PARTS for path in (package / part).rglob("*")):
        # Bytecode differs between nodes that run the same source.
        if "__pycache__" not in name.parts and (package / name).is_file():
            digest.update(name.as_posix().encode() + hashlib.sha256((package / name).read_bytes()).digest())
    return digest.hexdigest()
