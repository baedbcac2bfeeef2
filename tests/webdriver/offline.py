"""A player on a static site, in Firefox or Chromium. Their taps are made by a script in the page, which is quick."""

import json
from contextlib import contextmanager

from playwright.sync_api import Error, sync_playwright
from selenium.common import JavascriptException

from tests.browser.conftest import launch
from tests.webdriver.browsers import firefox
from tests.webdriver.page import SETTINGS, WINDOW, Page
from tests.webdriver.proxy import Proxy

# It opens every auction that nobody else has, so that the deal is played, and otherwise takes the first choice.
_PLAY = """
const until = arguments[0];
const tap = (selector) => {
  const target = document.querySelector(`:is(${selector}):not(:disabled, [inert] *)`);
  target?.click();
  return target;
};
const timer = setInterval(() => {
  if (document.querySelector(until)) return clearInterval(timer);
  if (!document.querySelector(".contract.paper")) {
    if (tap("[data-action=bid]") || tap(".take-pad .primary")) return;
    if (tap("[data-height='80']")) return void tap("[data-strain=H]");
  }
  tap(".card-question .primary") || tap("[data-action=pass], [data-action=ready], [data-action=finish]");
  tap(".playable[aria-disabled=false]");
}, 50);"""
_CATCH_DOWNLOAD = """
URL.createObjectURL = (blob) => void blob.text().then((text) => { window.downloaded = text; });
HTMLAnchorElement.prototype.click = () => {};"""


class Player(Page):
    # One wait may hold Python's first start, or a whole match.
    patience_seconds = 300

    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def go_home(self):
        self.driver.get(self.address)
        self.wait_for(".home")

    def tap(self, selector):
        script = "const target = document.querySelector(arguments[0]); setTimeout(() => target.click())"
        self.wait_for(selector := f":is({selector}):not(:disabled, [inert] *)")
        self.run(script, selector)

    def reload(self):
        """WebDriver's own reload is the forced kind in Firefox, which passes over the service worker."""
        self.run("document.body.dataset.old = true; setTimeout(() => location.reload())")
        self.wait_for("body:not([data-old]) #app > *")

    def start_match(self, preset, target):
        # Leaving the home page would make the engine begin its start again.
        if not self.read(".home"):
            self.go_home()
        rules = {"current": {"name": "", "preset": preset, "options": {"target": target}}}
        for name, value in (("settings", SETTINGS), ("rules", rules)):
            self.run("localStorage[arguments[0]] = arguments[1]", f"coinche.{name}", json.dumps(value))
        self.tap(".play")
        self.wait_for("[data-card]")

    def play_until(self, selector):
        self.run(_PLAY, selector)
        self.wait_for(selector)

    def download(self, selector):
        self.run(_CATCH_DOWNLOAD)
        self.tap(selector)
        return self.wait_until(lambda: self.run("return window.downloaded"), "a download")

    def expect_edition(self, name):
        self.wait_for(f"[data-edition={name}] #app > *")


@contextmanager
def in_firefox(host, folder):
    # Firefox counts this machine's address as secure only if it is reached with no proxy.
    preferences = {"network.proxy.allow_hijacking_localhost": False, "ui.prefersReducedMotion": 1}
    # As in Chromium, optimising the engine's WebAssembly would cost more than it saves.
    preferences["javascript.options.wasm_optimizingjit"] = False
    with Proxy(host) as proxy, firefox(proxy, folder, preferences) as driver:
        driver.set_window_rect(**WINDOW)
        yield driver


@contextmanager
def in_chromium(*_):
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield _AsWebDriver(browser.new_page(viewport=WINDOW, reduced_motion="reduce"))
        browser.close()


class _AsWebDriver:
    """Playwright's page, with the few methods of WebDriver's that a player needs."""

    def __init__(self, page):
        self.get, self._page = page.goto, page

    def execute_script(self, script, *arguments):
        try:
            return self._page.evaluate(f"(given) => (function () {{ {script} }})(...given)", [*arguments])
        except Error as error:
            raise JavascriptException(error.message) from error
