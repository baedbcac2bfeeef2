"""The hand, the bidding pad on small screens, and playing out the rest of the tricks."""

import pytest
from playwright.sync_api import expect

from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.scenes import EVERYTHING
from tests.browser.visitor import MENU, button, hand
from tests.browser.wiretap import Wiretap

# South has lost the club and won a spade, and holds nothing but winners, the belote among them.
ALL_WINNERS = f"{SOUTH_TAKES} 7C AC 8C JC KS 8S 7S AS"
HIDDEN = """() => {
  const pad = document.querySelector(".pad").getBoundingClientRect();
  const box = (element) => element.getBoundingClientRect();
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const said = [...document.querySelectorAll(".felt :is(.bubble, .name, .contract, .score, .hand > button)")];
  const calls = [...document.querySelectorAll(".bubble")];
  const keys = [...document.querySelectorAll(".pad button")];
  return [
    ...said.filter((each) => overlap(box(each), pad)),
    ...calls.filter((call) => said.some((other) => other !== call && overlap(box(call), box(other)))),
    ...keys.filter((key) => box(key).left < pad.left || box(key).right > Math.min(pad.right, innerWidth)),
  ].map((each) => each.textContent);
}"""


def test_the_pad_hides_no_call_and_fits_on_small_screens(visit, server):
    visitor = visit(locale="fr")
    page = visitor.open(Laid(server, "S:80H E:90D N:100NT W:110C", rules=EVERYTHING, names={"S": "Ana"})["S"])
    page.click("[data-height=generale]")
    page.click("[data-strain=NT]")
    expect(page.locator(".bubble")).to_have_count(4)
    hidden = {}
    for language in ("fr", "fa"):
        visitor.switch_language(language)
        for width, height in ((360, 560), (640, 280), (320, 560)):
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(".key:not(.word, .strain)")).to_have_count(4 if width == 320 else 5)
            hidden[language, width] = page.evaluate(HIDDEN)
    assert not any(hidden.values()), hidden


def test_trumps_are_marked_and_the_preferences_change_the_hand(visit, server):
    page = visit().open(Laid(server, ALL_WINNERS, names={"S": "Ana"})["S"])
    assert hand(page) == ["JH", "9H", "AH", "KH", "QH", "10S"]
    expect(page.locator("[data-card$=H] .star")).to_have_count(5)
    expect(page.locator(".star")).to_have_count(5)
    expect(page.locator("[data-count]")).to_have_count(0)
    index = page.locator("[data-card=JH] text").first
    usual = index.bounding_box()["height"]
    page.click(MENU)
    for label in ("In sequence", "Large-print pack", "Count the points"):
        page.get_by_label(label).check()
    button(page, "Close").click()
    assert hand(page) == ["AH", "KH", "QH", "JH", "9H", "10S"]
    assert index.bounding_box()["height"] > 1.4 * usual
    expect(page.locator("[data-count]")).to_have_text(["15 pts", "13 pts"])


def test_the_rest_is_played_out_through_a_lost_answer_and_a_reload(visit, server):
    table, visitor = Laid(server, ALL_WINNERS, names={"S": "Ana"}), visit()
    visitor.foresee_outage()
    wiretap, page = Wiretap(visitor.page), visitor.open(table["S"])
    # The first card reaches the server. No answer comes back, and nothing else gets through.
    wiretap.on_action = lambda pass_on: len(wiretap.actions) == 1 and pass_on()
    wiretap.drops = lambda message: "key" in message
    page.route("**/actions", lambda route: route.abort())
    page.click("[data-do=play-out]")
    expect(page.locator("[data-card]")).to_have_count(5)
    page.reload()
    wiretap.on_action, wiretap.drops = lambda pass_on: pass_on(), lambda message: False
    page.unroute("**/actions")
    page.wait_for_selector(".result")
    view = table["S"].view()
    assert view["tricks_won"] == {"NS": 7, "EW": 1}
    assert view["result"]["counts"] == {"NS": 149 + 20, "EW": 13}


def test_playing_out_can_be_stopped(visit, server):
    table = Laid(server, ALL_WINNERS, hints=True)
    page = visit().open(table["S"])
    expect(page.locator(".contract")).to_contain_text("by you")
    offer = page.locator("[data-do=play-out]").bounding_box()
    page.click("[data-do=play-out]")
    expect(page.locator("[data-card]")).to_have_count(5)
    # Stop must not slide about as the turn comes and goes.
    stop = page.locator("[data-do=stop]").bounding_box()
    assert stop["x"] + stop["width"] == pytest.approx(offer["x"] + offer["width"], abs=0.1)
    page.click("[data-do=stop]")
    table.do("E:8H N:7H W:9D")
    expect(page.locator("[data-do=play-out]")).to_be_visible()
    assert len(table["S"].view()["hand"]) == 5
