"""The real engine in a bare page, which runs whatever Python it is sent. The tests use it too."""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Page

import hatch_build
from coinche.offline.packing import write_engine

FILES = "static/probe"
# With no service worker, the worker fetches the engine's files itself.
_PAGE = f"""<!doctype html><html data-site="static" data-build="probe"><link rel="icon" href="data:,">
<script>delete Navigator.prototype.serviceWorker</script><script type="module" src="{FILES}/probe.js"></script>"""


def write_probe(folder: Path) -> None:
    write_engine(folder / FILES / "engine")
    hatch_build.run("node", "tests/support/probe.mjs", str(folder / FILES))
    (folder / "index.html").write_text(_PAGE)


def run(page: Page, source: str) -> Any:
    """The value of the last line, which must be a string or a number."""
    answer = page.evaluate("source => probe.run(source)", source)
    if "error" in answer:
        raise RuntimeError(answer["error"])
    return answer["value"]


def call(page: Page, function: Callable[..., Any], *arguments: object) -> Any:
    """Run a function in the engine. It must import what it uses, and return what JSON can hold."""
    calling = f"import json; json.dumps({function.__name__}(*{arguments!r}))"
    return json.loads(run(page, f"from __future__ import annotations\n{inspect.getsource(function)}\n{calling}"))


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serving(folder: Path, handler: type[Quiet] = Quiet) -> Iterator[str]:
    """The address of a plain file server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
