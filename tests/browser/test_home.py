"""The home page, for a newcomer alone on a server, for a regular, and for a browser that refuses cookies."""

from urllib.parse import urlsplit

import httpx
from playwright.sync_api import expect

from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.visitor import button
from tests.daily.attempts import lay_attempt, today
from tests.progress.matches import with_a_puzzle
from tests.quick.waiters import Waiter

TALL_PHONE = (390, 844)
PLACES = """() => [...document.querySelectorAll(".games, .play, .terms, [data-way], .join, .directory > *")]
  .map((control) => control.getBoundingClientRect().toJSON())"""
ALL_FETCHED = "(paths) => paths.every((path) => performance.getEntriesByName(`${origin}/page/${path}`).length)"
LATER = "**/page/{me/places,daily,puzzles,tables,quick/waiting}"


def holding(*tables):
    """What a browser keeps of South's seat at these tables, visited in this order."""
    return {table.id: {"token": table["S"].token, "visited": 2e12 + turn} for turn, table in enumerate(tables)}


def test_a_newcomer_sees_nothing_empty_and_needs_no_scrolling(own_server, visit):
    visitor, asked = visit(own_server, size=TALL_PHONE), []
    visitor.page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    page = visitor.home()
    expected = ["listed-concours", "me", "quick/waiting", "setup", "tables"]
    # A slow page leaves the network idle before it has asked for everything.
    page.wait_for_function(ALL_FETCHED, arg=expected)
    page.wait_for_load_state("networkidle")
    expect(page.locator(".primary")).to_have_text(["Play"])
    expect(page.locator(".directory > *")).to_have_text(["My game", "Leaderboard", "Learn", "Keep score", "Concours"])
    assert "0" not in page.inner_text(".home-column")
    assert page.evaluate("document.documentElement.scrollHeight") == TALL_PHONE[1]
    fetched = sorted(path.removeprefix("/page/") for path in asked if path.startswith("/page/"))
    assert fetched == expected

    # Someone joins the queue just as the page asks, since a place in it lapses within seconds.
    page.route("**/quick/waiting", lambda route: (Waiter(own_server).enter().report(), route.continue_()), times=1)
    expect(visitor.home().locator("[data-way=quick]")).to_contain_text("1 player waiting")


def test_a_regular_finds_the_last_match_the_streak_and_the_puzzles_and_nothing_moves_as_they_come(visit, server):
    visitor, held_back = visit(size=TALL_PHONE), []
    page, player = visitor.page, visitor.become("Ana")
    with_a_puzzle(server.database, player.id)
    lay_attempt(server.database.url, player.id, day=today() - 1)
    daily = lay_attempt(server.database.url, player.id, played=1)
    earlier, last = Laid(server, names={"S": "Ana"}), Laid(server, SOUTH_TAKES, names={"S": "Ana", "N": "Chloé"})
    page.route(LATER, lambda route: held_back.append(route))
    with page.expect_request("**/places"):
        visitor.keep("tables", holding(earlier, last)).home()
    page.evaluate("document.fonts.ready")
    before = page.evaluate(PLACES)
    page.route(LATER, lambda route: route.continue_())
    for route in held_back:
        route.continue_()

    expect(page.locator(".primary")).to_have_attribute("href", f"/t/{last.id}")
    expect(page.locator(".awaiting")).to_contain_text("Chloé")
    expect(page.locator("[data-way=daily]")).to_contain_text("1 of 4 played")
    expect(page.locator("[data-way=daily]")).to_have_attribute("href", f"/t/{daily}")
    expect(page.get_by_role("img", name="Streak: 1 day")).to_be_visible()
    expect(page.get_by_role("link", name="My game")).to_contain_text("1 puzzle")
    assert page.evaluate(PLACES)[: len(before)] == before
    page.click("[data-game=belote]")
    expect(page.locator("[data-way=daily]")).to_have_attribute("href", "/daily?game=belote")
    button(page, "1 more").click()
    expect(page.locator("dialog li", has=page.locator(f"[href='/t/{daily}']"))).to_contain_text("The deals of the day")


def test_a_browser_that_refuses_cookies_still_reaches_its_table(visit, server):
    def without_cookies(route):
        asked = route.request
        answer = httpx.request(asked.method, asked.url, content=asked.post_data, headers=asked.headers, trust_env=False)
        route.fulfill(status=answer.status_code, body=answer.content, content_type="application/json")

    table, visitor = Laid(server, SOUTH_TAKES), visit()
    visitor.foresee("status of 401")
    visitor.page.route("**/page/me{,/**}", without_cookies)
    page = visitor.keep("tables", holding(table)).home("tables")
    page.get_by_role("link", name="Resume").click()
    expect(page.locator("[data-card]")).to_have_count(8)
    assert visitor.context.cookies() == []
