"""Python in the worker: how it starts, fails and starts again, and that it plays as CPython does."""

import ast
import gzip
import json
from itertools import groupby
from types import SimpleNamespace

import pytest

from benchmarks.probe import FILES, Quiet, call, run, serving, write_probe
from coinche.offline.packing import library
from coinche.offline.packing.sources import imports

READY = {"phase": "ready"}
SNAPSHOT = """async (damage) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result) });
  const database = await done(indexedDB.open("coinche-engine"));
  const store = database.transaction("snapshots", "readwrite").objectStore("snapshots");
  const [[key], [stored]] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  const spoil = (copy) => { copy.blob = new Blob([copy.blob.slice(0, 1e6), "oops", copy.blob.slice(1e6 + 4)]) };
  if (damage) {
    spoil(stored.files[damage] ?? stored[damage]);
    store.put(stored, key);
  }
  await new Promise((resolve) => { store.transaction.oncomplete = resolve });
  database.close();
  return Boolean(stored);
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """One browser for all these tests, since a first start takes seconds. `spoilt` replaces files, by their prefix."""
    site = SimpleNamespace(folder=tmp_path_factory.mktemp("site"), spoilt={})
    write_probe(site.folder)

    class Careless(Quiet):
        """It knows the types of pages and scripts alone, and lets a browser keep anything."""

        def guess_type(self, path):
            return super().guess_type(path) if path.endswith((".js", ".html")) else "text/plain"

        def end_headers(self):
            self.send_header("Cache-Control", "max-age=600")
            self.send_header("Content-Security-Policy", "script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'")
            super().end_headers()

        def do_GET(self):
            spoil = site.spoilt.get(self.path.rpartition("/")[2].partition("-")[0])
            if not spoil:
                return super().do_GET()
            self.send_response(200)
            self.end_headers()
            return self.wfile.write(spoil((site.folder / self.path[1:]).read_bytes()))

    with serving(site.folder, Careless) as site.url, browser.new_context() as site.context:
        yield site


@pytest.fixture
def page(site):
    with site.context.new_page() as page:
        page.goto(site.url)
        yield page
    site.spoilt.clear()


@pytest.fixture(scope="module")
def running(site):
    """One page for the tests that only run Python in it."""
    with site.context.new_page() as page:
        page.goto(site.url)
        assert start(page) == READY
        yield page


def start(page):
    return page.evaluate("probe.start()")[-1]


def birthmark(page):
    """Python salts its hashes when it starts from nothing, so this is the same only after the same snapshot."""
    return run(page, "str([hash(name) for name in ('coinche', 'belote')])")


def test_bad_downloads_fail_and_trying_again_starts_it(site, page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    for site.spoilt in (
        {"game": lambda data: data[:-10]},
        {"worker.js": lambda _: b"<p>Log in to use the Wi-Fi"},
        {"runtime": lambda _: b"<p>Log in to use the Wi-Fi"},
    ):
        assert start(page) == {"phase": "failed", "cause": "network"}
    site.spoilt = {}
    states = page.evaluate("probe.states.length = 0, probe.start()")
    assert [phase for phase, _ in groupby(state["phase"] for state in states)] == ["loading", "starting", "ready"]
    loading = [state for state in states if state["phase"] == "loading"]
    shares = [state["loaded"] / state["total"] for state in loading]
    assert shares == sorted(shares)
    assert shares[0] == 0 < shares[len(shares) // 2] < shares[-1] == 1
    assert loading[-1]["total"] == sum(path.stat().st_size for path in (site.folder / FILES).glob("engine/*-*"))
    assert 0.9 < states[-2]["done"] < 1


@pytest.mark.parametrize("lacking", ["WebAssembly", "WebAssembly.Tag", "DecompressionStream"])
def test_an_old_browser_is_told_so_and_downloads_nothing(page, lacking):
    page.evaluate(f"delete globalThis.{lacking}")
    assert page.evaluate("probe.start()") == [{"phase": "failed", "cause": "old_browser"}]
    assert not page.workers


def test_a_browser_that_cannot_compile_python_is_not_left_waiting(site, browser, monkeypatch):
    monkeypatch.setitem(site.spoilt, "python", lambda _: gzip.compress(b"\0asm\2\0\0\0"))
    with browser.new_page() as page:
        page.goto(site.url)
        assert start(page) == {"phase": "failed", "cause": "old_browser"}


def test_a_later_start_is_from_the_snapshot_with_fresh_chance_and_time(running, page):
    before = page.evaluate("Date.now()")
    assert birthmark(page) == birthmark(running)  # This is sent before the engine has started.
    chance = "import os, random, secrets, uuid; f'{random.random()} {secrets.token_hex()} {uuid.uuid4()}'"
    assert len({drawn for tab in (running, page) for drawn in run(tab, chance).split()}) == 6
    assert run(page, "import time; time.time()") * 1000 > before - 1
    assert run(page, "import asyncio; asyncio.ensure_future(asyncio.sleep(0.001, 'woken'))") == "woken"


def played(seeds):
    from coinche import Match, Rules
    from coinche.bots import create
    from coinche.coach.seasoned_hints import hint
    from coinche.game.rules import PRESETS

    bots = dict(zip("SENW", map(create, ("seasoned", "club", "seasoned", "beginner")), strict=True))
    deals = []
    for seed in seeds:
        match = Match.new(Rules.preset(sorted(PRESETS)[seed % len(PRESETS)]))
        while len(match.deals) < 2 and not match.winner:
            match = match.next_deal(seed=seed)
            deals.append([str(card) for seat in bots for card in match.view(seat).hand])
            while match.turn:
                view = match.view(match.turn)
                action = bots[match.turn].choose(view)
                deals[-1] += [str(action), hint(view).reason.code if match.turn == "W" else ""]
                match = match.act(match.turn, action)
            deals[-1] += match.totals.values()
    return deals


def test_a_seed_deals_and_the_bots_play_as_under_cpython(running, size, seed):
    seeds = [*range(seed, seed + size(4, 100))]
    assert call(running, played, seeds) == played(seeds)


def unimportable(names):
    from importlib import import_module

    failures = []
    for name in names:
        try:
            import_module(name)
        except ImportError as error:
            failures.append(f"{name}: {error}")
    return failures


def test_nothing_that_our_code_imports_was_trimmed(site, running):
    """Starting has imported each of our modules, so this is for what they import later, inside functions."""
    ours = library.unzipped(gzip.decompress(next(site.folder.rglob("game-*")).read_bytes()))
    trees = [ast.parse(source) for name, source in ours.items() if name.endswith(".py")]
    named = {
        alias.name for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names
    }
    named |= {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    run_time = {name for tree in trees for name, _ in imports(tree)}
    outside = sorted(name for name in named & run_time if not name.startswith("coinche"))
    assert {"pydantic", "asyncio"} <= {*outside}
    assert call(running, unimportable, [*outside, "sqlite3"]) == ["sqlite3: No module named 'sqlite3'"]


def rare_paths():
    import asyncio
    import logging
    import warnings

    from pydantic import TypeAdapter, ValidationError

    from coinche.records.text import decode

    texts = [
        ("Zoé a gagné", "cp1252"),
        ("سلام به شما دوست عزيز", "cp1256"),
        ("Zoé ♥", "utf_16"),
        ("Zoé ♥", "utf_8_sig"),
    ]
    said = [decode(text.encode(encoding), 99) for text, encoding in texts]
    try:
        TypeAdapter(dict[str, int]).validate_json('{"a": "b"}')
    except ValidationError as error:
        said += [error.errors()[0]["type"], "int_parsing" in str(error), repr(asyncio.Lock())[:8]]
        said.append("Traceback" in logging.Formatter().formatException((type(error), error, error.__traceback__)))
    return [*said, warnings.formatwarning("careful", UserWarning, "nowhere", 1)]


def test_files_in_other_encodings_and_errors_need_nothing_that_was_trimmed(running):
    assert call(running, rare_paths) == rare_paths()


def test_a_later_start_unpacks_only_a_file_whose_copy_is_damaged(running, page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    page.evaluate(SNAPSHOT, "python")
    assert birthmark(page) == birthmark(running)
    assert [name.partition("-")[0] for name in fetched if name.endswith(".bin")] == ["python"]


# The last two leave no sound snapshot, and a start without one takes seconds.
def test_a_damaged_or_older_snapshot_is_not_used(site, running, page, size):
    version = json.loads((site.folder / FILES / "engine/engine.json").read_bytes())["version"]
    usable = "async (version) => Boolean(await (await probe.keptSnapshot(version))?.memory())"
    assert (page.evaluate(usable, version), page.evaluate(usable, "newer")) == (True, False)
    page.evaluate(SNAPSHOT, "memory")
    assert not page.evaluate(usable, version)
    if size(False, True):
        new = birthmark(page)
        page.reload()
        assert birthmark(page) == new != birthmark(running)


def test_a_crash_is_reported_and_costs_the_snapshot(running):
    assert running.evaluate(SNAPSHOT)
    running.evaluate("() => { probe.run('import os; os.abort()') }")
    running.wait_for_function("() => probe.states.at(-1).cause === 'crashed'")
    assert not running.evaluate(SNAPSHOT)
