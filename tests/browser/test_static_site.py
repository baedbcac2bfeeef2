"""A static site on one phone: every control, and what it keeps through two tabs, a kill, a full disk and an upgrade."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import ROOT, Phone, dump, stored_events
from tests.browser.pressing import press_everything
from tests.browser.test_looks import misfits, serious_findings
from tests.browser.test_sheet import SAVE, begin, expect_totals
from tests.browser.visitor import CHOICE, ENGINE_MS, LANDSCAPE, MENU, PHONE, STRIP, button, choose, hand, play_until
from tests.releases.kept import each_release, kept, read
from tests.serving import wait_until
from tests.static_host import StaticHost, edition

PASS = "[data-action=pass]:enabled"
ONE_DEAL = {"current": {"name": "", "preset": "standard", "options": {"deals": 1}}}
SETTINGS = ".home-tools button"
FILL_LOGS = """(count) => new Promise((done) => {
  indexedDB.open(`coinche-logs ${location.pathname}`).onsuccess = ({ target: { result: database } }) => {
    const store = database.transaction("logs", "readwrite").objectStore("logs");
    store.clear();
    for (let log = 0; log < count; log++) store.add({ log });
    store.transaction.oncomplete = () => done(database.close());
  };
})"""


@pytest.fixture(scope="module")
def visited(browser, packed_engine, tmp_path_factory):
    """One profile for all these tests, since the engine's first start takes seconds. Its first download fails."""
    with StaticHost(tmp_path_factory.mktemp("host")) as host:
        host.publish(ROOT, edition(packed_engine, "first"))
        phone = Phone(browser, host, tmp_path_factory.mktemp("profile"))
        host.trouble = lambda request: request.path.endswith(".bin")
        page = phone.visitor.home()
        expect(page.locator(".offline-status")).to_contain_text("The download failed")
        host.trouble = None
        button(page, "Try again").click()
        page.wait_for_selector("[data-offline=ready][data-engine=ready]", timeout=ENGINE_MS)
        phone.visitor.troubles = [text for text in phone.visitor.troubles if "net::ERR_" not in text]
        yield phone
        phone.visitor.leave()


@pytest.fixture
def phone(visited):
    yield visited
    troubles, visited.visitor.troubles = visited.visitor.troubles, []
    assert troubles == []


def start_match(phone):
    """A match in which the player must speak. Returns its page and its id."""
    page = phone.visitor.home()
    page.click(".play")
    play_until(page, PASS)
    return page, re.search(r"t/(\w+)", page.url)[1]


def play_a_card(page):
    """Plays until it is the player's turn in the second trick."""
    while page.wait_for_selector(CHOICE) and len(hand(page)) != 7:
        choose(page)


def own_actions(page, table):
    return [event["action"] for event in stored_events(page, table) if "action" in event and event["seat"] == "S"]


def finish_match(page):
    play_until(page, "[data-action=finish]")
    page.click("[data-action=finish]")
    page.wait_for_selector(".match footer:not([inert])")


def abandon_match(page):
    page.click(MENU)
    button(page, "Abandon the match").click()
    page.click("dialog .danger")


def enter(page, takers, height, points):
    begin(page, takers, height, points)
    expect(page.locator(".saving b")).to_have_count(2)
    page.click(SAVE)


def test_nothing_is_dead(phone, size):
    ana, page, pressed, links = phone.visitor, phone.visitor.page, [], set()
    page.evaluate("rules => { localStorage['coinche.rules'] = rules }", json.dumps(ONE_DEAL))

    def tour():
        page.wait_for_selector("main:not(.notice-page)")
        found = press_everything(page, pressed, but=size([".option *", ".option-groups *"], []))
        assert found["dead"] == []
        pressed.extend(found["pressed"])
        links.update(found["links"])

    page.click(".play")
    page.wait_for_selector(CHOICE)
    tour()
    page.reload()
    size(abandon_match, finish_match)(page)
    expect(page.locator(".joining-note")).to_contain_text("Reviews need a server")
    tour()
    page.go_back()
    expect(page.locator(".offline-status")).to_have_text("Ready to play with no network")
    assert not [*misfits(page, (LANDSCAPE, PHONE), may_scroll=True), *serious_findings(page)]
    page.click("text=Keep score")
    tour()
    button(page, "Start the sheet").click()
    enter(page, "NS", 80, "90")
    expect_totals(page, 170, 70)
    tour()
    ana.home()
    tour()
    page.click("[data-open=learn]")
    page.click("text=The rules >> visible=true >> nth=-1")
    page.wait_for_selector("[data-do=lesson]")
    tour()
    page.click("[data-do=lesson]")
    page.wait_for_selector("[data-step]")
    # A single deal has no target to reach.
    expect(page.locator(".score .side")).to_have_count(2)
    for name in ("Menu", "Settings", "Remove from the list", "Share"):
        assert any(name in each for each in pressed), name
    # Every link is to a file that exists, or to a page that this tour has been on.
    routes = {link.partition("page=")[2].split("&")[0].split("/")[0] for link in links}
    assert routes == {"", "t", "sheet", "rules"}
    assert all(link.startswith(ana.origin) and page.request.get(link).ok for link in links)
    assert all(path.startswith(ROOT) for path in phone.host.asked)

    page.goto(f"{ana.origin}?page=me")
    expect(page.locator(".notice-page")).to_contain_text("This page needs a server")
    ana.home().click(SETTINGS)
    button(page, "Erase all my data").click()
    page.click("dialog .danger")
    expect(page.locator(".toast")).to_have_text("Your data has been erased.")
    expect(page.locator("[data-open=tables]")).to_contain_text("None on this device yet")
    # The next page gets the tests' own settings again.
    page.evaluate("localStorage.clear()")


def test_play_says_that_it_waits_for_the_engine_even_after_a_reload(phone, visit):
    visitor = visit(phone.host)
    # With no service worker nothing is downloaded, and a worker that is told nothing never starts.
    visitor.context.add_init_script("delete Navigator.prototype.serviceWorker; Worker.prototype.postMessage = () => {}")
    page = visitor.page
    page.goto(phone.visitor.origin)
    page.click(".play")
    expect(page.locator(".play:disabled")).to_have_text("Loading…")
    page.reload()
    expect(page.locator(".play:disabled")).to_have_text("Loading…")


def test_a_dead_button_would_be_found(visit):
    page = visit().page
    page.set_content("<button>Idle</button>")
    assert press_everything(page, patience_ms=0)["dead"] == ["nothing happens:  >  > Idle"]


def test_two_tabs_follow_each_other_and_one_turn_is_played_once(phone):
    page, table = start_match(phone)
    before = own_actions(page, table)
    with phone.visitor.new_tab() as other:
        other.goto(page.url)
        other.wait_for_selector(PASS)
        # While this transaction lasts neither tab can store, so both act on the same turn.
        page.evaluate("""() => new Promise((held) => {
          indexedDB.open(`coinche-logs ${location.pathname}`).onsuccess = ({ target: { result: database } }) => {
            const store = database.transaction("logs", "readwrite").objectStore("logs");
            const hold = () => { held(); window.released ? database.close() : store.count().onsuccess = hold };
            store.count().onsuccess = hold;
          };
        })""")
        for tab in (page, other):
            tab.click(PASS)
        page.evaluate("window.released = true")
        # A tab offers no choice until its action is answered.
        for tab in (page, other):
            tab.wait_for_selector(CHOICE)
        assert own_actions(page, table) == [*before, "pass"]
        play_a_card(other)
        wait_until(lambda: hand(page) == hand(other))

        other.goto(phone.visitor.origin)
        other.click("[data-open=tables]")
        other.locator(f"li:has([href*='{table}'])").get_by_role("button", name="Remove from the list").click()
        button(other, "Delete").click()
        expect(page.locator("main")).to_contain_text("There is no such table")
        assert [row for store in dump(page)["stores"].values() for row in store["rows"] if row["log"] == table] == []


@each_release("device.json")
def test_what_a_release_stored_opens(phone, release):
    expected, page = read(release / "device-expected.json"), phone.visitor.page
    phone.restore(read(release / "device.json"))
    phone.visitor.home("tables").wait_for_selector(f"dialog a[href*='{expected['over']}']")
    page.click(f"dialog a[href*='{expected['playing']}']")
    page.wait_for_selector(CHOICE)
    assert sorted(hand(page)) == sorted(expected["answers"][f"/api/tables/{expected['playing']}"]["hand"])
    choose(page)
    page.goto(f"{phone.visitor.origin}?page=sheet/{expected['sheet']}")
    expect_totals(page, *expected["answers"][f"/page/sheets/{expected['sheet']}"]["totals"].values())
    expect(page.locator("[data-do=pass]")).to_be_visible()


def test_a_newer_releases_storage_is_refused_and_left_alone_until_it_is_erased(phone):
    newer = read(kept("device.json")[-1]) | {"version": 1000}
    phone.restore(newer)
    page = phone.visitor.home()
    expect(page.locator(".offline-status")).to_contain_text("A newer version")
    page.click(".play")
    expect(page.locator(".toast")).to_contain_text("A newer version")
    assert dump(page) == newer
    page.click(SETTINGS)
    button(page, "Erase all my data").click()
    page.click("dialog .danger")
    expect(page.get_by_text("Your data has been erased")).to_be_visible()
    assert [store["rows"] for store in dump(page)["stores"].values()] == [[]] * 5


def test_a_device_with_all_the_tables_that_it_may_keep_opens_no_more(phone):
    page = phone.visitor.home()
    page.wait_for_selector(".play")
    page.evaluate(FILL_LOGS, 10_000)
    page.click(".play")
    expect(page.locator(".toast")).to_contain_text(re.compile(r"at most .?10,?000"))
    page.evaluate(FILL_LOGS, 0)


# Chromium remembers for half a minute that there was room, so only a new browser can be full at once. This comes last,
# since a full device gives up the snapshot that makes a start quick.
def test_nothing_is_lost_when_the_browser_is_killed_and_then_the_device_is_full(phone):
    page, table = start_match(phone)
    play_a_card(page)
    cards, stored = hand(page), dump(page)
    phone.kill_and_start()
    page, origin = phone.visitor.page, {"origin": phone.host.url}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    # A kill takes localStorage back some seconds, perhaps to when Play was pressed. This has it lose the whole match.
    page.add_init_script("Object.keys(localStorage).map((key) => /settings/.test(key) || delete localStorage[key])")
    phone.visitor.home("tables").click(f"dialog a[href*='{table}']", timeout=ENGINE_MS)
    page.wait_for_selector(CHOICE)
    assert (hand(page), dump(page)) == (cards, stored)

    page.locator(CHOICE).first.click(position=STRIP)
    if page.locator(".card-question").count():
        page.click(".card-question .primary")
    expect(page.locator(".banner")).to_contain_text("storage is full")
    wait_until(lambda: page.evaluate("JSON.parse(localStorage['coinche.errands']).errands") == [])
    page.evaluate("new Promise(requestAnimationFrame)")
    assert not page.locator(".toast").count()
    assert (hand(page), dump(page)) == (cards, stored)
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    choose(page)
    expect(page.locator("[data-card]")).to_have_count(6)
