"""The site with no server, in Chromium on a slowed processor: its size, its starts, and its bots' time a move."""

from __future__ import annotations

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks import chromium, probe
from benchmarks.parts import FIRST_SEED
from benchmarks.slowing import slowed

CHOICE = ":is([data-action=pass], [data-action=ready]):enabled, .playable[aria-disabled=false]"
_WATCH = """
localStorage["coinche.settings"] ??= JSON.stringify({ level: "seasoned", pace: "fast", sound: false });
window.longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({ type: "longtask" });
window.firstCard = new Promise((resolve) => {
  let tapped = false;
  const watcher = new MutationObserver(() => {
    const play = !tapped && document.querySelector("button.play:enabled");
    if (play) requestAnimationFrame(() => setTimeout(() => play.click()));
    tapped ||= Boolean(play);
    if (!document.querySelector("[data-card]")) return;
    watcher.disconnect();
    // A timer that a frame sets runs once that frame is drawn.
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now() / 1000)));
  });
  watcher.observe(document, { childList: true, subtree: true });
});"""


@contextmanager
def browser(playwright: Playwright, profile: Path) -> Iterator[tuple[Page, int]]:
    """A newly started browser's page and process id. Only the profile on disk is left of any earlier visit."""
    arguments = ["--disable-background-networking", "--no-proxy-server"]
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium.program(), args=arguments, viewport={"width": 360, "height": 640}, locale="en"
    ) as context:
        assert context.browser
        context.set_default_timeout(180_000)
        context.add_init_script(_WATCH)
        processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        yield context.pages[0], os.getpgid(next(each["id"] for each in processes if each["type"] == "browser"))


def report_size(site: Path) -> None:
    files = {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}
    sizes = {path: min(len(data), len(gzip.compress(data, 6))) for path, data in files.items()}
    engine = sum(size for path, size in sizes.items() if path.parent.name == "engine")
    print(
        f"size: {sum(sizes.values()) / 1e6:.2f} MB with gzip, of which the engine {engine / 1e6:.2f}; "
        f"{sum(map(len, files.values())) / 1e6:.2f} MB from a host that compresses nothing"
    )


def to_first_card(page: Page, url: str) -> float:
    """The page's own script taps Play as soon as it is drawn, since Playwright's polling would take the processor."""
    start = time.time()
    page.goto(url, wait_until="commit")
    return float(page.evaluate("firstCard")) - start


def report_starts(playwright: Playwright, folder: Path, factor: float, runs: int) -> None:
    profile = folder / "profile"
    with probe.serving(folder / "site") as url, browser(playwright, profile) as (page, pid), slowed(pid, factor):
        print(f"first visit, from this machine, to the first card: {to_first_card(page, url):.1f} s")
        table = page.url
    # The file server has stopped.
    for title, address in (("Play at once", url), ("a match's own address", table)):
        seconds = []
        for _ in range(runs):
            with browser(playwright, profile) as (page, pid), slowed(pid, factor):
                seconds.append(to_first_card(page, address))
        print(f"later start, {title}: median {median(seconds):.1f} s, slowest of {runs} {max(seconds):.1f} s")
    with browser(playwright, profile) as (page, pid), slowed(pid, factor):
        to_first_card(page, table)
        report_tasks(page)


def report_tasks(page: Page) -> None:
    """Plays one deal. A task counts if it begins after the first choice, and the bots' turns are among them."""
    page.wait_for_selector(CHOICE)
    page.evaluate("longTasks.length = 0")
    cards = 0
    while cards < 7:
        choice = page.wait_for_selector(CHOICE)
        assert choice
        is_card = bool(choice.get_attribute("data-card"))
        cards += is_card
        choice.click(position={"x": 14, "y": 30} if is_card else None)
        choice.wait_for_element_state("hidden")
    tasks = page.evaluate("longTasks.map((task) => task.duration)")
    longest = f"the longest {max(tasks):.0f} ms" if tasks else "none"
    print(f"tasks of over 50 ms on the page's thread, in seven tricks: {len(tasks)}, {longest}")


def loop_seconds() -> float:
    import time

    start = time.perf_counter()
    sum(number * number % 7 for number in range(1_000_000))
    return time.perf_counter() - start


def move_seconds(first_seed: int, deals: int) -> dict[str, list[float]]:
    from time import perf_counter

    from coinche import Match, Rules
    from coinche.bots import create
    from coinche.coach.seasoned_hints import hint

    seconds: dict[str, list[float]] = {"move": [], "hint": []}
    for seed in range(first_seed, first_seed + deals):
        match = Match.new(Rules.preset("belote" if seed % 2 else "standard")).next_deal(seed=seed)
        while match.turn:
            view, start = match.view(match.turn), perf_counter()
            # One seat follows the hints, so that neither finds what the other has just worked out.
            if match.turn == "S":
                action = str(hint(view).suggestions[0].action)
            else:
                action = str(create("seasoned", seed).choose(view))
            seconds["hint" if match.turn == "S" else "move"].append(perf_counter() - start)
            match = match.act(match.turn, action)
    return seconds


def report_moves(playwright: Playwright, folder: Path, factor: float, deals: int) -> None:
    probe.write_probe(folder / "probe")
    with probe.serving(folder / "probe") as url, browser(playwright, folder / "probe-profile") as (page, pid):
        page.goto(url)

        def loop() -> float:
            return float(median(probe.call(page, loop_seconds) for _ in range(3)))

        loop()
        usual = loop()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": factor})
        throttled = loop()
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        with slowed(pid, factor):
            print(f"a loop in the worker: {loop() / usual:.1f} times slower; by DevTools, {throttled / usual:.1f}")
            page.reload()  # A page's first moves are its slowest, since the browser has yet to optimise Python.
            here = probe.call(page, move_seconds, FIRST_SEED, deals)
    for name, native in move_seconds(FIRST_SEED, deals).items():
        mean, slowest = 1000 * fmean(here[name]), 1000 * max(here[name])
        print(
            f"seasoned {name}: {len(native)} of them, mean {mean:.0f} ms, slowest {slowest:.0f} ms; "
            f"{fmean(here[name]) / fmean(native):.0f} times CPython's at full speed"
        )


def main() -> None:
    parts = ("size", "starts", "moves")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--slower", type=float, default=4, help="how many times slower the browser runs")
    parser.add_argument("--runs", type=int, default=5, help="of each later start")
    parser.add_argument("--deals", type=int, default=20)
    args = parser.parse_args()
    if unknown := [name for name in args.parts if name not in parts]:
        parser.error(f"there is no part {unknown[0]}: choose from {', '.join(parts)}")
    if min(args.slower, args.runs, args.deals) < 1:
        parser.error("--slower, --runs and --deals must be at least 1")
    if sys.platform == "win32":
        parser.error("slowing the browser needs signals, which Windows lacks")
    chosen = args.parts or parts
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        subprocess.run(
            [sys.executable, "-m", "coinche.cli", "site", folder / "site"], check=True, stdout=subprocess.PIPE
        )
        if "size" in chosen:
            report_size(folder / "site")
        if "starts" in chosen:
            report_starts(playwright, folder, args.slower, args.runs)
        if "moves" in chosen:
            report_moves(playwright, folder, args.slower, args.deals)


if __name__ == "__main__":
    main()
