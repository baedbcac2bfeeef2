"""Someone with a browser of their own."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.serving import new_player

PHONE = (360, 640)
LANDSCAPE = (640, 360)
DESKTOP = (1280, 800)
INSECURE_HOST = "coinche.test"
PATIENCE_MS = 30_000
# On a fresh machine the coach must first compile its solver.
COACH_MS = 240_000
# A server may have to download the engine first, and Python's first start in a browser takes seconds.
ENGINE_MS = 300_000
# The part of a card that its neighbour does not cover.
STRIP = {"x": 14, "y": 30}
MENU = ".tools button:last-child"
INVITE = "[data-way=friends]"
CHOICE = ":is([data-action=pass], .take-pad .primary, [data-action=ready]):enabled, .playable[aria-disabled=false]"

_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (e) => console.error(`CSP: ${e.violatedDirective} ${e.blockedURI}`))"""
# The pauses that let a person follow the cards are all under a second.
_HURRY = "{ const wait = setTimeout; setTimeout = (work, ms) => wait(work, ms < 1000 ? ms / 25 : ms) }"
# Loading all twelve court pictures in advance is slow. Those that are on show still load.
_NO_PRELOADING = "Image = class {}"
_SWITCH_LANGUAGE = """async (language) => {
  const key = "coinche.settings";
  localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), language });
  dispatchEvent(new StorageEvent("storage", { key }));
  await new Promise(requestAnimationFrame);
  document.body.getBoundingClientRect(); // A layout makes the browser ask for the language's font.
  await document.fonts.ready;
  return document.documentElement.lang;
}"""


class Visitor:
    def __init__(
        self, browser, server, size=PHONE, locale="en", host="127.0.0.1", hurried=True, settings=(), **options
    ):
        self.server, self.origin = server, f"http://{host}:{server.port}"
        options.setdefault("reduced_motion", "reduce" if hurried else "no-preference")
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, locale=locale, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_REPORT_VIOLATIONS)
        if hurried:
            self.context.add_init_script(f"{_HURRY}; {_NO_PRELOADING}")
        self.troubles, self.foreseen = [], []
        self.context.on("console", self._note_error)
        self.context.on("weberror", lambda error: self.troubles.append(f"Uncaught: {error.error}"))
        self.context.on("request", self._check_origin)
        self.keep("settings", {"pace": "instant", "level": "club", "sound": False, **dict(settings)})
        self.page = self.new_tab()

    def _note_error(self, message):
        if message.type == "error":
            self.troubles.append(f"{message.text} at {message.location['url']}")

    def _check_origin(self, request):
        if urlsplit(request.url).netloc != urlsplit(self.origin).netloc:
            self.troubles.append(f"Another origin: {request.url}")

    def new_tab(self):
        page = self.context.new_page()
        page.on("websocket", self._check_origin)
        return page

    def foresee(self, *failures):
        """Chromium logs every refused or failed request as an error. These ones the test brings about itself."""
        self.foreseen += failures

    def foresee_outage(self):
        self.foresee("net::ERR_", "WebSocket connection to")

    def leave(self):
        """What went wrong during the visit."""
        troubles = [text for text in self.troubles if not any(failure in text for failure in self.foreseen)]
        self.context.close()
        return troubles

    def keep(self, name, value):
        """As if an earlier visit had left this in the browser."""
        key, text = json.dumps(f"coinche.{name}"), json.dumps(json.dumps(value))
        self.context.add_init_script(f"if (location.host) localStorage[{key}] ??= {text}")
        return self

    def become(self, name):
        """As if this browser were a new player's device, with nothing but the cookie. Returns the player."""
        player = new_player(self.server, name)
        self.context.add_cookies([{"name": "coinche_player_0", "value": player.token, "url": self.origin}])
        return player

    def switch_language(self, language):
        """As if it had been chosen in another tab, so that the page stays as it is."""
        assert self.page.evaluate(_SWITCH_LANGUAGE, language) == language

    def home(self, dialog=None):
        """The home page, with one of its dialogs open if it is named: rules, learn, tables, sheets or public."""
        self.page.goto(self.origin)
        if dialog:
            self.page.click(f"[data-open={dialog}]")
        return self.page

    def open(self, client):
        """Opens a table as the holder of this token."""
        if client.token:
            mine = json.dumps({client.id: {"token": client.token, "visited": 0}})
            self.context.add_init_script(
                f"""if (location.host) localStorage["coinche.tables"] =
                JSON.stringify({{ ...{mine}, ...JSON.parse(localStorage["coinche.tables"] ?? "{{}}") }})"""
            )
        self.page.goto(f"{self.origin}/t/{client.id}")
        self.page.wait_for_selector("[data-phase]")
        return self.page

    def start_match(self, preset="standard", **options):
        """One click on Play, with these as the rules used last."""
        self.keep("rules", {"current": {"name": "", "preset": preset, "options": options}})
        self.home().click(".play")
        self.page.wait_for_selector(".felt")
        return self.page

    def sit(self, name, seat):
        self.page.get_by_label("Your name").fill(name)
        self.page.click(f"[data-chair={seat}] .face")
        expect(self.page.locator(f"[data-chair={seat}]")).to_contain_text("You")


def table_id(page):
    return re.search(r"/t/(\w+)", page.url)[1]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_players(page):
    page.click(MENU)
    button(page, "Players").click()


def tap(page, card):
    # Forced, since a card that may not be played is marked as disabled.
    page.click(f"[data-card='{card}']", position=STRIP, force=True)


def hand(page):
    return page.locator("[data-card]").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def choose(page):
    """Makes the choice that is on offer, by clicks. It opens the auction if nobody has, so that the deal is played."""
    choice = page.wait_for_selector(CHOICE)
    if choice.get_attribute("data-card"):
        choice.click(position=STRIP)
        if page.locator(".card-question").count():
            page.click(".card-question .primary")
    elif choice.get_attribute("data-action") == "pass" and not page.locator(".contract.paper").count():
        bid = ("[data-height='80']", "[data-strain=H]", "[data-action=bid]")
        for key in ("[data-action^=take]",) if page.locator(".take-pad").count() else bid:
            page.click(key)
    else:
        choice.click()
    choice.wait_for_element_state("hidden")


def play_until(page, selector):
    while page.wait_for_selector(f"{CHOICE}, {selector}") and not page.locator(selector).count():
        choose(page)
