"""The deals of the day, from the first tap to the line that is shared."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import INSECURE_HOST, MENU, button, play_until, table_id
from tests.daily.attempts import lay_attempt, lay_day
from tests.faults.leaks import CARD

MY_ID = "fetch('/page/me', { headers: { 'Coinche-Page': '1' } }).then((me) => me.json()).then((me) => me.id)"


def test_a_newcomer_begins_resumes_finishes_and_shares_over_plain_http(server, visit):
    lay_day(server.database.url)
    visitor = visit(host=INSECURE_HOST)
    page = visitor.page
    visitor.foresee_outage()
    page.goto(f"{visitor.origin}/daily")

    def lose_the_answer(route):
        route.fetch(url=f"{server.url}/page/daily", headers=route.request.all_headers())
        route.abort()

    page.wait_for_selector("[data-do=daily]")
    page.route("**/page/daily", lose_the_answer, times=1)
    page.click("[data-do=daily]")
    expect(page.locator(".score")).to_contain_text("1 of 4")
    player, begun = page.evaluate(MY_ID), table_id(page)
    assert server.database.query(f"SELECT log_id FROM daily_attempts WHERE player_id = '{player}'") == [(begun,)]
    page.click(MENU)
    expect(button(page, "Players")).to_have_count(0)

    # Belote's deals were begun on another device.
    lay_attempt(server.database.url, player, "belote", but=5)
    page.goto(f"{visitor.origin}/daily")
    page.click("[data-game=belote]")
    expect(page.locator(".verdict")).to_have_text("3 of 4 played")
    with page.expect_response("**/page/daily"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.click("[data-do=daily]")
    play_until(page, "[data-go=out]")
    page.click(".score")
    expect(page.locator(".scoreboard .fairness[title*=fixed]")).to_have_count(4)
    page.keyboard.press("Escape")
    ours, theirs = (int(page.inner_text(f"[data-total={team}]")) for team in ("NS", "EW"))
    page.click("[data-go=out]")
    expect(page.locator("[data-score=mine]")).to_have_text(f"{ours - theirs:+}".replace("-", "−"))
    expect(page.locator(".badge")).to_have_text("Streak: 1 day")
    page.click("[data-do=copy]")
    expect(page.locator(".toast")).to_have_text("Your result is copied.")
    line = page.evaluate("getSelection().toString()")
    assert sum(map(line.count, "▲■▼")) == 4 and f"{visitor.origin}/daily?game=belote" in line and not CARD.search(line)
    expect(page.locator(".deal-by-deal")).not_to_contain_text(re.compile("North|East|West"))

    # The coach is kept out of the review, to save the time.
    page.route("**/verdicts*", lambda route: route.fulfill(json={"state": "warming", "fraction": 0, "answer": None}))
    page.get_by_role("link", name="Review deal 4").click()
    page.wait_for_selector(".deal-review")
    page.evaluate("location.hash = '4.1'")
    page.wait_for_selector("[data-open=retry]")
    expect(page.locator("[data-open=share]")).to_have_count(0)
    page.get_by_role("link", name="Close the review").click()
    page.wait_for_selector("[data-score=mine]")

    outsider = visit()
    outsider.foresee("status of 403")
    outsider.page.goto(f"{outsider.origin}/t/{begun}")
    expect(outsider.page.get_by_role("status").first).to_contain_text("closed to visitors")
