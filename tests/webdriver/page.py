"""A page in a browser that WebDriver drives."""

import json
import math
import time

from selenium.common import JavascriptException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.webdriver.proxy import BLANK

# A browser makes this as wide as its toolbar needs, which is under 520 px and still gets the layout for phones.
WINDOW = {"width": 360, "height": 780}
SETTINGS = {"language": "en", "pace": "instant", "level": "club", "sound": False}
# The page ignores the second half of a double click, if another control has come under the pointer.
DOUBLE_CLICK_SECONDS, DOUBLE_CLICK_PX = 0.6, 40

# A card is tapped near its left edge, since its neighbour covers the rest. Any other target is tapped in the middle.
_AIM = """
const target = document.querySelector(arguments[0]);
const moving = document.getAnimations().some((animation) => animation.playState === "running");
if (!target || target.disabled || moving || document.fonts.status !== "loaded") return null;
target.scrollIntoView({ block: "nearest" });
const box = target.getBoundingClientRect();
const offset = target.dataset.card ? Math.round(14 - box.width / 2) : 0;
const point = [box.x + box.width / 2 + offset, box.y + box.height / 2];
return target.contains(document.elementFromPoint(...point)) ? [target, offset, point] : null;"""


class Page:
    patience_seconds = 60

    def __init__(self, driver, proxy):
        self.driver, self.proxy = driver, proxy
        self.origin = f"http://{proxy.host}"
        self._last_point, self._last_tap = (0, 0), -math.inf

    def arrive(self):
        """Starts a visit with nothing left of the last one."""
        self.driver.set_window_rect(**WINDOW)
        self.driver.get(self.origin + BLANK)
        self.driver.delete_all_cookies()
        self.run("localStorage.clear(); localStorage['coinche.settings'] = arguments[0]", json.dumps(SETTINGS))

    def leave(self):
        """Ends the visit, and returns what went wrong during it."""
        self.driver.get(self.origin + BLANK)
        troubles = self.troubles()
        self.run("sessionStorage.clear()")
        failed, self.proxy.failed = self.proxy.failed, []
        return troubles + failed

    def troubles(self):
        return self.run("return JSON.parse(sessionStorage.troubles ?? '[]')")

    def open(self, path):
        self.driver.get(self.origin + path)
        assert self.run("return isSecureContext") is False

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def read(self, selector, field="textContent"):
        """This field of every element that matches just now."""
        script = "return Array.from(document.querySelectorAll(arguments[0]), (element) => element[arguments[1]])"
        return self.run(script, selector, field)

    def wait_for(self, selector, field="textContent"):
        """This field of the first element that comes to match."""
        return self.wait_until(lambda: self.read(selector, field), selector)[0]

    def expect(self, selector, *texts):
        """Waits until the elements that match have exactly these texts."""
        self.wait_until(lambda: self.read(selector) == [*texts], f"{selector} to read {texts}")

    def expect_none(self, selector):
        self.wait_until(lambda: not self.read(selector), f"{selector} to go")

    def tap(self, selector):
        """Presses the pointer on an element, once it has stopped moving and nothing covers it."""
        target, offset, point = self.wait_until(lambda: self._aim(selector), f"a chance to tap {selector}")
        ActionChains(self.driver, duration=0).move_to_element_with_offset(target, offset, 0).click().perform()
        self._last_point, self._last_tap = point, time.monotonic()

    def _aim(self, selector):
        soon = time.monotonic() < self._last_tap + DOUBLE_CLICK_SECONDS
        aim = self.run(_AIM, selector)
        return None if aim and soon and math.dist(aim[2], self._last_point) < DOUBLE_CLICK_PX else aim

    def type(self, selector, text):
        self.tap(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(text)

    def wait_until(self, condition, what):
        # A script fails if the page is replaced while it runs, as it is after a tap on a link.
        wait = WebDriverWait(self.driver, self.patience_seconds, 0.05, ignored_exceptions=[JavascriptException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            shown = self.read("body", "innerText")
            raise AssertionError(f"Waited in vain for {what}. The page reads: {shown}") from None
