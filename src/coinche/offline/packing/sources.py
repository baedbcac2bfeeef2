"""Which of our own modules the browser needs, found by reading their import statements."""

from __future__ import annotations

import ast
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

ROOTS = ("coinche.offline.boot", "coinche.offline.answering")
_SOURCE = Path(__file__).parents[3]


class Sources(NamedTuple):
    modules: list[str]
    files: dict[str, bytes]


def _path(module: str) -> Path | None:
    stem = _SOURCE.joinpath(*module.split("."))
    # Names are compared as they are listed, or `from coinche.game import Deal` would find deal.py on a Mac.
    if not stem.parent.is_dir() or stem.name not in {path.stem for path in stem.parent.iterdir()}:
        return None
    return next(filter(Path.is_file, (stem / "__init__.py", stem.with_suffix(".py"))), None)


def imports(node: ast.AST, lazy: bool = False) -> Iterator[tuple[str, bool]]:
    """Each name that may be a module which this code imports, and whether it does so only inside a function."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, lazy) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield str(node.module), lazy
        yield from ((f"{node.module}.{alias.name}", lazy) for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        for child in node.orelse:
            yield from imports(child, lazy)
    elif not isinstance(node, ast.expr):
        for inner in ast.iter_child_nodes(node):
            yield from imports(inner, lazy or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))


class _Graph:
    def __init__(self, libraries: Collection[str]) -> None:
        self._present = {*sys.stdlib_module_names, *libraries, "coinche"}
        self._read: dict[str, set[tuple[str, bool]]] = {}

    def imports(self, module: str) -> set[tuple[str, bool]]:
        if module not in self._read:
            path = _path(module) if module.partition(".")[0] == "coinche" else None
            found = {*imports(ast.parse(path.read_bytes())), (module.rpartition(".")[0], False)} if path else set()
            self._read[module] = {
                (name, lazy) for name, lazy in found if name and (not name.startswith("coinche.") or _path(name))
            }
        return self._read[module]

    def loaded_with(self, module: str) -> set[str]:
        loaded, waiting = set(), [module]
        while waiting:
            if (name := waiting.pop()) not in loaded:
                loaded.add(name)
                waiting += (name for name, lazy in self.imports(name) if not lazy)
        return loaded

    def lacking(self, module: str) -> set[str]:
        return {name.partition(".")[0] for name in self.loaded_with(module)} - self._present


def own_sources(libraries: Collection[str]) -> Sources:
    """`ROOTS`, and all that they can import with only these libraries. The expert's parts need NumPy, so are out."""
    graph = _Graph(libraries)
    waiting = list(ROOTS)
    for root in ROOTS:
        for file in _SOURCE.joinpath(*root.split(".")).rglob("*.py"):
            waiting.append(".".join(file.relative_to(_SOURCE).with_suffix("").parts).removesuffix(".__init__"))
    for root in waiting:
        if lacking := graph.lacking(root):
            raise ImportError(f"{root} needs {', '.join(sorted(lacking))}, which a browser does not have")
    paths: dict[str, Path] = {}
    while waiting:
        module = waiting.pop()
        if module in paths or module.partition(".")[0] != "coinche" or graph.lacking(module):
            continue
        if path := _path(module):
            paths[module] = path
            waiting += (name for name, _ in graph.imports(module))
    data = {file for path in paths.values() for kind in ("json", "npz") for file in path.parent.glob(f"*.{kind}")}
    files = {path.relative_to(_SOURCE).as_posix(): _content(path) for path in {*paths.values(), *data}}
    return Sources(sorted(paths), files)


def _content(path: Path) -> bytes:
    """Git may check text out with Windows's line ends, which must not make another version."""
    content = path.read_bytes()
    return content if path.suffix == ".npz" else content.replace(b"\r\n", b"\n")
