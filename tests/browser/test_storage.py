"""What a static site keeps in the browser: through two tabs, a kill, a full disk, an upgrade and an erasure."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone, dump, stored_events
from tests.browser.test_sheet import expect_totals
from tests.browser.visitor import CHOICE, STRIP, button, choose, hand, play_until
from tests.releases.kept import each_release, kept, read
from tests.serving import wait_until
from tests.static_host import StaticHost, edition

PASS = "[data-action=pass]:enabled"
FIRST_START_MS = 180_000


@pytest.fixture(scope="module")
def visited(browser, packed_engine, tmp_path_factory):
    """One profile for all these tests, since the engine's first start takes seconds."""
    with StaticHost(tmp_path_factory.mktemp("host")) as host:
        host.publish("/", edition(packed_engine, "first"))
        phone = Phone(browser, host, tmp_path_factory.mktemp("profile"))
        phone.visitor.home().wait_for_selector("[data-offline=ready][data-engine=ready]", timeout=FIRST_START_MS)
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


def test_two_tabs_follow_each_other_and_one_turn_is_played_once(phone):
    page, table = start_match(phone)
    before = own_actions(page, table)
    with phone.visitor.new_tab() as other:
        other.goto(page.url)
        other.wait_for_selector(PASS)
        # While this transaction lasts neither tab can store, so both act on the same turn.
        page.evaluate("""() => new Promise((held) => {
          indexedDB.open("coinche-logs /").onsuccess = ({ target: { result: database } }) => {
            const store = database.transaction("logs", "readwrite").objectStore("logs");
            const hold = () => { held(); window.released ? database.close() : store.count().onsuccess = hold };
            store.count().onsuccess = hold;
          };
        })""")
        for tab in (page, other):
            tab.click(PASS)
        page.evaluate("window.released = true")
        wait_until(lambda: page.evaluate("JSON.parse(localStorage['coinche.errands']).errands") == [])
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
    page.goto(f"{phone.visitor.origin}/?page=sheet/{expected['sheet']}")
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
    page.click(".home-tools button")
    button(page, "Erase all my data").click()
    page.click("dialog .danger")
    expect(page.get_by_text("Your data has been erased")).to_be_visible()
    assert [store["rows"] for store in dump(page)["stores"].values()] == [[]] * 5


# Chromium remembers for half a minute that there was room, so only a new browser can be full at once. This comes last,
# since a full device gives up the snapshot that makes a start quick.
def test_nothing_is_lost_when_the_browser_is_killed_and_then_the_device_is_full(phone):
    page, table = start_match(phone)
    play_a_card(page)
    cards, stored = hand(page), dump(page)
    phone.kill_and_start()
    page, origin = phone.visitor.page, {"origin": phone.visitor.origin}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    # A kill may lose the last seconds of localStorage, where the seat's token is. This makes sure that it has.
    page.add_init_script("localStorage.removeItem('coinche.tables')")
    phone.visitor.home("tables").click(f"dialog a[href*='{table}']")
    page.wait_for_selector(CHOICE)
    assert (hand(page), dump(page)) == (cards, stored)

    page.locator(CHOICE).first.click(position=STRIP)
    expect(page.locator(".toast")).to_contain_text("storage is full")
    assert (hand(page), dump(page)) == (cards, stored)
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    choose(page)
    expect(page.locator("[data-card]")).to_have_count(6)
